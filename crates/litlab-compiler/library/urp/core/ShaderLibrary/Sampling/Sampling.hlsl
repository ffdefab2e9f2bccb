// Turns two numbers from 0 to 1 into a point of a shape. Hemispheres and cones open along +z.
#ifndef UNITY_SAMPLING_INCLUDED
#define UNITY_SAMPLING_INCLUDED

#include "Fibonacci.hlsl"
#include "Hammersley.hlsl"

float2 LitlabOnCircle(float turns) { return float2(cos(TWO_PI * turns), sin(TWO_PI * turns)); }

// The unit vector at a height, given the cosine and sine of its angle around z.
float3 SphericalToCartesian(float cosine, float sine, float z)
{
    return float3(SinFromCos(z) * float2(cosine, sine), z);
}
// The unit vector at a height and an angle around z.
float3 SphericalToCartesian(float angle, float z) { return SphericalToCartesian(cos(angle), sin(angle), z); }
// Exchanges y and z.
float3 TransformGLtoDX(float3 direction) { return direction.xzy; }
// The direction of a UV in an equal-area map of the sphere.
float3 ConvertEquiarealToCubemap(float u, float v) { return SphericalToCartesian(-TWO_PI * u, 1.0 - v - v).xzy; }
// A texel of a cubemap's face as a position from -1 to 1.
float2 CubemapTexelToNVC(uint2 texel, uint side) { return texel * (2.0 / max(side - 1u, 1u)) - 1.0; }
// The direction of a position, from -1 to 1, on a cubemap's face.
float3 CubemapTexelToDirection(float2 at, uint face)
{
    float side = face & 1u ? -1.0 : 1.0;
    return normalize(face < 2u ? float3(side, -at.y, -side * at.x)
        : face < 4u ? float3(at.x, side, side * at.y) : float3(side * at.x, -at.y, side));
}

// A point of the unit disc; all are equally likely.
float2 SampleDiskUniform(float u, float v) { return sqrt(u) * LitlabOnCircle(v); }
// A point of the unit disc; more likely near the centre.
float2 SampleDiskCubic(float u, float v) { return u * LitlabOnCircle(v); }
// A direction; all are equally likely.
float3 SampleSphereUniform(float u, float v) { return SphericalToCartesian(v * TWO_PI, 1.0 - u - u); }
// A direction of the hemisphere; all are equally likely.
float3 SampleHemisphereUniform(float u, float v) { return SphericalToCartesian(v * TWO_PI, 1.0 - u); }
// A direction of the hemisphere, as likely as its cosine.
float3 SampleHemisphereCosine(float u, float v) { return float3(SampleDiskUniform(u, v), sqrt(1.0 - u)); }
// A direction around a normal, as likely as its cosine.
float3 SampleHemisphereCosine(float u, float v, float3 N) { return SafeNormalize(SampleSphereUniform(u, v) + N); }
// A direction of the cone whose half angle has this cosine.
float3 SampleConeUniform(float u, float v, float cosine)
{
    return SphericalToCartesian(v * TWO_PI, lerp(cosine, 1.0, u));
}
// A direction of the cone whose half angle has this cosine, and the cone's solid angle.
void SampleCone(float2 uv, float cosine, out float3 direction, out float solidAngle)
{
    solidAngle = (1.0 - cosine) * TWO_PI;
    direction = SampleConeUniform(1.0 - uv.x, uv.y, cosine);
}
// One of a spiral of directions that fills a cone, given 1 / their number.
float3 SampleConeStrata(uint index, float share, float cosine)
{
    return SphericalToCartesian(GOLDEN_ANGLE * index, lerp(1.0, cosine, share * index));
}

#endif
