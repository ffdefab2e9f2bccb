// Mikkelsen's surface gradients: bumps in a form that may simply be added up. N is the mesh's unit normal.
#ifndef NORMAL_SURFACE_GRADIENT_HLSL
// This file has been included.
#define NORMAL_SURFACE_GRADIENT_HLSL

// The normal that a gradient leaves.
float3 SurfaceGradientResolveNormal(float3 N, float3 gradient) { return SafeNormalize(N - gradient); }
// The gradient for a height map's slope along the tangent and the bitangent.
float3 SurfaceGradientFromTBN(float2 slope, float3 T, float3 B) { return mul(slope, float2x3(T, B)); }
// The gradient for a 3D height field's slope.
float3 SurfaceGradientFromVolumeGradient(float3 N, float3 slope) { return slope - N * dot(slope, N); }
// The gradient that gives the normal `bumped`, which is in the same space as N.
float3 SurfaceGradientFromPerturbedNormal(float3 N, float3 bumped)
{
    return -SurfaceGradientFromVolumeGradient(N, bumped) / max(abs(dot(bumped, N)), FLT_EPS);
}
// The gradient for the slopes of three height maps, projected along x, y and z.
float3 SurfaceGradientFromTriplanarProjection(float3 N, float3 weights, float2 alongX, float2 alongY, float2 alongZ)
{
    float3x3 slopes = float3x3(0.0, alongX.yx, alongY.x, 0.0, alongY.y, alongZ, 0.0);
    return SurfaceGradientFromVolumeGradient(N, mul(weights, slopes));
}
// The height map's slope for a tangent-space normal, given its xy and 1/z.
float2 ConvertTangentSpaceNormalToHeightMapGradient(float2 tilt, float perZ, float strength)
{
    return -strength * perZ * tilt;
}
// The gradient for a tangent-space normal.
float3 SurfaceGradientFromTangentSpaceNormalAndFromTBN(float3 normal, float3 T, float3 B, float strength = 1.0)
{
    return SurfaceGradientFromTBN(-strength / max(normal.z, FLT_EPS) * normal.xy, T, B);
}
// A tangent and a bitangent for any UV set, from the position's derivatives across the pixel.
void SurfaceGradientGenBasisTB(float3 N, float3 dx, float3 dy, float handedness, float2 uv, out float3 T, out float3 B)
{
    float2x2 change = float2x2(ddx_fine(uv), ddy_fine(uv));
    float area = determinant(change);
    float3 along = FastSign(area) * (dx * change[1].y - dy * change[0].y);
    T = area == 0.0 ? along : normalize(along);
    B = FastSign(area) * handedness * cross(N, T);
}

// The slope in a texel that holds a normal in its colour.
float2 UnpackDerivativeNormalRGB(float4 texel, float strength = 1.0)
{
    return strength * (1.0 - 2.0 * texel.xy) / max(2.0 * texel.z - 1.0, FLT_EPS);
}
// The slope in a texel that holds a normal's x in alpha and its y in green.
float2 UnpackDerivativeNormalAG(float4 texel, float strength = 1.0)
{
    float2 downhill = 1.0 - 2.0 * texel.wy;
    return strength * downhill * rsqrt(max(1.0 - dot(downhill, downhill), HALF_MIN_SQRT));
}
// The slope in a texel of a normal map.
float2 UnpackDerivativeNormalRGorAG(float4 texel, float strength = 1.0)
{
    return UnpackDerivativeNormalAG(float4(texel.xyz, texel.w * texel.x), strength);
}

#endif
