// Unlit's pass for a deferred renderer.
#ifndef URP_UNLIT_GBUFFER_PASS_INCLUDED
#define URP_UNLIT_GBUFFER_PASS_INCLUDED

#include "litlab/stock/Unlit.hlsl"
#include "litlab/stock/GBuffer.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normalWS : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

void InitializeInputData(Varyings input, out InputData inputData)
{
    inputData = litlab_UnlitInputData();
    inputData.positionCS = input.positionCS;
    inputData.normalWS = normalize(input.normalWS);
}

Varyings UnlitPassVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    result.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    result.normalWS = TransformObjectToWorldNormal(input.normalOS);
    result.uv = TRANSFORM_TEX(input.uv, _BaseMap);
    return result;
}

LITLAB_GBUFFER_OUTPUT UnlitPassFragment(Varyings input)
{
    LITLAB_BEGIN_FRAGMENT(input);
    half4 color = litlab_BaseColor(input.uv);
    LITLAB_CROSS_FADE(input.positionCS);
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = color.rgb;
    surface.alpha = color.a;
    surface.occlusion =
        GetScreenSpaceAmbientOcclusion(GetNormalizedScreenSpaceUV(input.positionCS)).directAmbientOcclusion;
    InputData data;
    InitializeInputData(input, data);
    return LITLAB_PACK_SURFACE(surface, data, half3(0, 0, 0), kLightingInvalid);
}

#endif
