// Unlit's pass: UnlitPassVertex and UnlitPassFragment.
#ifndef URP_UNLIT_FORWARD_PASS_INCLUDED
#define URP_UNLIT_FORWARD_PASS_INCLUDED

#include "litlab/stock/Unlit.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    #ifdef DEBUG_DISPLAY
        float3 normalOS : NORMAL;
        float4 tangentOS : TANGENT;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    // The view-space z, which is negative.
    float fogCoord : TEXCOORD1;
    #ifdef DEBUG_DISPLAY
        float3 positionWS : TEXCOORD2;
        float3 normalWS : TEXCOORD3;
        float3 viewDirWS : TEXCOORD4;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

void InitializeInputData(Varyings input, out InputData inputData) { inputData = litlab_UnlitInputData(); }

// Unlit's vertex program.
Varyings UnlitPassVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    VertexPositionInputs place = GetVertexPositionInputs(input.positionOS.xyz);
    result.positionCS = place.positionCS;
    result.fogCoord = place.positionVS.z;
    result.uv = TRANSFORM_TEX(input.uv, _BaseMap);
    return result;
}

half4 litlab_ShadeUnlit(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    half4 color = litlab_BaseColor(pixel.uv);
    LITLAB_CROSS_FADE(pixel.positionCS);
    color = UniversalFragmentUnlit(litlab_UnlitInputData(), color.rgb, color.a);
    #if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
        float2 screenUV = GetNormalizedScreenSpaceUV(pixel.positionCS);
        color.rgb *= GetScreenSpaceAmbientOcclusion(screenUV).directAmbientOcclusion;
    #endif
    half fog = ComputeFogFactorZ0ToFar(max(0, -pixel.fogCoord - _ProjectionParams.y));
    // URP 12 keeps an opaque material's alpha.
    #if LITLAB_URP_VERSION < 1300
        return litlab_Finish(color, fog, 1);
    #else
        return litlab_Finish(color, fog, _Surface);
    #endif
}

LITLAB_FRAGMENT(UnlitPassFragment, litlab_ShadeUnlit)

#endif
