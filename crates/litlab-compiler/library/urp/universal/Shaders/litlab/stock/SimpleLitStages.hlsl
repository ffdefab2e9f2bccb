// What Simple Lit's forward and G-buffer passes share: everything up to the lighting. Their fields differ in name.

#ifdef LITLAB_GBUFFER
    #define LITLAB_P posWS
    #define LITLAB_N normal
    #define LITLAB_T tangent
    #define LITLAB_B bitangent
#else
    #define LITLAB_P positionWS
    #define LITLAB_N normalWS
    #define LITLAB_T tangentWS
    #define LITLAB_B bitangentWS
#endif

#ifdef _NORMALMAP
    #define LITLAB_GEOMETRY_FIELDS float3 LITLAB_P : TEXCOORD1; LITLAB_AXES_FIELDS(LITLAB_N, LITLAB_T, LITLAB_B);
#else
    #define LITLAB_GEOMETRY_FIELDS float3 LITLAB_P : TEXCOORD1; half3 LITLAB_N : TEXCOORD2;
#endif
#include "LitVaryings.hlsl"

// Simple Lit's vertex program.
Varyings LitPassVertexSimple(Attributes input)
{
    UNITY_SETUP_INSTANCE_ID(input);
    VertexPositionInputs place = GetVertexPositionInputs(input.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normalOS, input.tangentOS);
    Varyings result = litlab_LitVaryings(input, place, axes.normalWS);
    result.LITLAB_P = place.positionWS;
    #ifdef _NORMALMAP
        float3 view = GetWorldSpaceViewDir(place.positionWS);
        LITLAB_WRITE_AXES(result.LITLAB_N, result.LITLAB_T, result.LITLAB_B, axes, view);
    #else
        result.LITLAB_N = axes.normalWS;
    #endif
    return result;
}

// Where a pixel is, which way it faces, and the shadow, fog and vertex light there.
void InitializeInputData(Varyings input, half3 normalTS, out InputData inputData)
{
    #ifdef _NORMALMAP
        half3x3 toWorld = LITLAB_AXES(input.LITLAB_N, input.LITLAB_T, input.LITLAB_B);
        half3 view = LITLAB_AXES_VIEW(input.LITLAB_N, input.LITLAB_T, input.LITLAB_B);
        inputData = litlab_LitInputData(input, input.LITLAB_P, mul(normalTS, toWorld), view);
        inputData.tangentToWorld = toWorld;
    #else
        half3 view = GetWorldSpaceNormalizeViewDir(input.LITLAB_P);
        inputData = litlab_LitInputData(input, input.LITLAB_P, input.LITLAB_N, view);
    #endif
}

void litlab_ReadLitPixel(Varyings pixel, out SurfaceData surface, out InputData data)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    InitializeSimpleLitSurfaceData(pixel.uv, surface);
    LITLAB_CROSS_FADE(pixel.positionCS);
    InitializeInputData(pixel, surface.normalTS, data);
    #if LITLAB_URP_VERSION >= 1700
        InitializeBakedGIData(pixel, data);
    #endif
}
