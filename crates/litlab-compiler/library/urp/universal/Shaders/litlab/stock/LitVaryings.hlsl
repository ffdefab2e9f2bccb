// The mesh and the interpolators of Lit and Simple Lit, and the light that they carry. The including file supplies
// LITLAB_GEOMETRY_FIELDS, and defines LITLAB_GBUFFER for that pass.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Common.hlsl"

#ifdef LITLAB_GBUFFER
    #define LITLAB_VERTEX_LIGHT vertexLighting
#else
    #define LITLAB_VERTEX_LIGHT fogFactorAndVertexLight.yzw
#endif

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1;
    float2 dynamicLightmapUV : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    LITLAB_GEOMETRY_FIELDS
    #if defined(LITLAB_GBUFFER) && defined(_ADDITIONAL_LIGHTS_VERTEX)
        half3 vertexLighting : TEXCOORD5;
    #elif defined(_ADDITIONAL_LIGHTS_VERTEX)
        half4 fogFactorAndVertexLight : TEXCOORD5;
    #elif !defined(LITLAB_GBUFFER)
        half fogFactor : TEXCOORD5;
    #endif
    #ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
        float4 shadowCoord : TEXCOORD6;
    #endif
    DECLARE_LIGHTMAP_OR_SH(staticLightmapUV, vertexSH, 8);
    #ifdef DYNAMICLIGHTMAP_ON
        float2 dynamicLightmapUV : TEXCOORD9;
    #endif
    #ifdef USE_APV_PROBE_OCCLUSION
        float4 probeOcclusion : TEXCOORD10;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// All but the geometry fields. Fog is left to the pixel.
Varyings litlab_LitVaryings(Attributes mesh, VertexPositionInputs place, half3 normalWS)
{
    LITLAB_BEGIN_VERTEX(Varyings, mesh, result);
    result.positionCS = place.positionCS;
    result.uv = TRANSFORM_TEX(mesh.texcoord, _BaseMap);
    #ifdef _ADDITIONAL_LIGHTS_VERTEX
        result.LITLAB_VERTEX_LIGHT = VertexLighting(place.positionWS, normalWS);
    #endif
    #ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
        result.shadowCoord = GetShadowCoord(place);
    #endif
    #ifdef LIGHTMAP_ON
        OUTPUT_LIGHTMAP_UV(mesh.staticLightmapUV, unity_LightmapST, result.staticLightmapUV);
    #else
        result.vertexSH = SampleSHVertex(normalWS);
    #endif
    #ifdef DYNAMICLIGHTMAP_ON
        result.dynamicLightmapUV = mesh.dynamicLightmapUV * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
    #endif
    return result;
}

// The lightmaps or the light probe, and the shadow mask.
void litlab_ReadBakedLight(Varyings pixel, inout InputData data)
{
    float2 staticUV = 0, dynamicUV = 0;
    #ifdef LIGHTMAP_ON
        staticUV = pixel.staticLightmapUV;
    #endif
    #ifdef DYNAMICLIGHTMAP_ON
        dynamicUV = pixel.dynamicLightmapUV;
    #endif
    #if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)
        data.bakedGI = SampleLightmap(staticUV, dynamicUV, data.normalWS);
    #else
        data.bakedGI = SampleSHPixel(pixel.vertexSH, data.normalWS);
    #endif
    data.shadowMask = SAMPLE_SHADOWMASK(staticUV);
}

#if LITLAB_URP_VERSION >= 1700 || defined(LITLAB_URP_ANY_VERSION)
    // Sets `bakedGI` and `shadowMask`, which InitializeInputData leaves at zero from URP 17.
    void InitializeBakedGIData(Varyings input, inout InputData inputData) { litlab_ReadBakedLight(input, inputData); }
#endif

InputData litlab_LitInputData(Varyings pixel, float3 positionWS, float3 normalWS, half3 viewWS)
{
    InputData data = (InputData)0;
    data.positionWS = positionWS;
    data.normalWS = NormalizeNormalPerPixel(normalWS);
    data.viewDirectionWS = viewWS;
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel.positionCS);
    #if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
        data.shadowCoord = pixel.shadowCoord;
    #elif defined(MAIN_LIGHT_CALCULATE_SHADOWS)
        data.shadowCoord = TransformWorldToShadowCoord(positionWS);
    #endif
    #ifdef LITLAB_GBUFFER
        data.positionCS = pixel.positionCS;
    #else
        data.fogCoord = InitializeInputDataFog(float4(positionWS, 1), 0);
    #endif
    #ifdef _ADDITIONAL_LIGHTS_VERTEX
        data.vertexLighting = pixel.LITLAB_VERTEX_LIGHT;
    #endif
    #if LITLAB_URP_VERSION < 1700
        litlab_ReadBakedLight(pixel, data);
    #endif
    return data;
}
