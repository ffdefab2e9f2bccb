// What Shader Graph's own package gives every pipeline's generated code.
#ifndef UNITY_GRAPHFUNCTIONS_INCLUDED
#define UNITY_GRAPHFUNCTIONS_INCLUDED

// The object's origin in world space.
#define SHADERGRAPH_OBJECT_POSITION GetAbsolutePositionWS(UNITY_MATRIX_M._m03_m13_m23)

// Whether the project's colour space is Gamma.
bool IsGammaSpace()
{
#ifdef UNITY_COLORSPACE_GAMMA
    return true;
#else
    return false;
#endif
}

// From a clip-space position, a value whose xy/w is the place on the screen. The sign is _ProjectionParams.x.
float4 ComputeScreenPos(float4 positionCS, float projectionSign)
{
    return float4(0.5 * positionCS.xy * float2(1, projectionSign) + 0.5 * positionCS.w, positionCS.zw);
}

// Up to eight keys of colour and eight of alpha, each ending in its place from 0 to 1.
struct Gradient
{
    // 0 blends, 1 steps, 2 blends perceptually.
    int type;
    int colorsLength, alphasLength;
    float4 colors[8];
    float2 alphas[8];
};

// A Gradient from its keys.
Gradient NewGradient(int type, int colorsLength, int alphasLength,
    float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5, float4 c6, float4 c7,
    float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7)
{
    Gradient all = { type, colorsLength, alphasLength, c0, c1, c2, c3, c4, c5, c6, c7, a0, a1, a2, a3, a4, a5, a6, a7 };
    return all;
}

// A linear colour in Björn Ottosson's Oklab, where blends look even.
extern float3 LinearToOklab(float3 rgb)
{
    float3 cones = mul(float3x3(0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566,
        0.0883024619, 0.2817188376, 0.6299787005), rgb);
    return mul(float3x3(0.2104542553, 0.7936177850, -0.0040720468, 1.9779984951, -2.4285922050, 0.4505937099,
        0.0259040371, 0.7827717662, -0.8086757660), pow(cones, 0.333333));
}

// An Oklab colour as a linear one.
extern float3 OklabToLinear(float3 lab)
{
    float3 roots = lab.x + mul(lab.yz, float2x3(0.3963377774, -0.1055613458, -0.0894841775, 0.2158037573,
        -0.0638541728, -1.2914855480));
    return mul(float3x3(4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011, -0.3413193965,
        -0.0041960863, -0.7034186147, 1.7076147010), roots * roots * roots);
}

#endif
