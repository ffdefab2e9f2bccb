// Baked Lit's pass, lit by a lightmap or probe alone: BakedLitForwardPassVertex and BakedLitForwardPassFragment.
#ifndef LITLAB_BAKED_LIT_FORWARD_PASS_INCLUDED
#define LITLAB_BAKED_LIT_FORWARD_PASS_INCLUDED

#include "litlab/stock/Unlit.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 uv : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    // The texture coordinates, and the view-space z.
    float3 uv0AndFogCoord : TEXCOORD0;
    DECLARE_LIGHTMAP_OR_SH(staticLightmapUV, vertexSH, 1);
    half3 normalWS : TEXCOORD2;
    #ifdef _NORMALMAP
        half4 tangentWS : TEXCOORD3;
    #endif
    #if defined(DEBUG_DISPLAY) || defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2)
        float3 positionWS : TEXCOORD4;
        float3 viewDirWS : TEXCOORD5;
    #endif
    #ifdef USE_APV_PROBE_OCCLUSION
        float4 probeOcclusion : TEXCOORD6;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// Sets `bakedGI`, which InitializeInputData leaves at zero from URP 17.
void InitializeBakedGIData(Varyings input, inout InputData inputData)
{
    #ifdef LIGHTMAP_ON
        inputData.bakedGI = SampleLightmap(input.staticLightmapUV, 0, inputData.normalWS);
    #else
        inputData.bakedGI = SampleSHPixel(input.vertexSH, inputData.normalWS);
    #endif
}

// As in Unity, the normal is not normalised.
void InitializeInputData(Varyings input, half3 normalTS, out InputData inputData)
{
    inputData = litlab_UnlitInputData();
    inputData.normalWS = input.normalWS;
    #ifdef _NORMALMAP
        inputData.tangentToWorld = litlab_TangentToWorld(input.normalWS, input.tangentWS);
        inputData.normalWS = mul(normalTS, inputData.tangentToWorld);
    #endif
    inputData.fogCoord = input.uv0AndFogCoord.z;
    inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    #if LITLAB_URP_VERSION < 1700
        InitializeBakedGIData(input, inputData);
    #endif
}

Varyings BakedLitForwardPassVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    VertexPositionInputs place = GetVertexPositionInputs(input.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normalOS, input.tangentOS);
    result.positionCS = place.positionCS;
    result.uv0AndFogCoord = float3(TRANSFORM_TEX(input.uv, _BaseMap), place.positionVS.z);
    result.normalWS = axes.normalWS;
    #ifdef _NORMALMAP
        result.tangentWS = litlab_SignedTangent(axes, input.tangentOS);
    #endif
    #ifdef LIGHTMAP_ON
        OUTPUT_LIGHTMAP_UV(input.staticLightmapUV, unity_LightmapST, result.staticLightmapUV);
    #else
        result.vertexSH = SampleSHVertex(axes.normalWS);
    #endif
    return result;
}

half4 litlab_ShadeBaked(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    half4 color = litlab_BaseColor(pixel.uv0AndFogCoord.xy);
    LITLAB_CROSS_FADE(pixel.positionCS);
    half3 bump = SampleNormal(pixel.uv0AndFogCoord.xy, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap));
    InputData data;
    InitializeInputData(pixel, bump, data);
    #if LITLAB_URP_VERSION >= 1700
        InitializeBakedGIData(pixel, data);
    #endif
    color = UniversalFragmentBakedLit(data, color.rgb, color.a, bump);
    return half4(color.rgb, OutputAlpha(color.a, _Surface == 1));
}

LITLAB_FRAGMENT(BakedLitForwardPassFragment, litlab_ShadeBaked)

#endif
