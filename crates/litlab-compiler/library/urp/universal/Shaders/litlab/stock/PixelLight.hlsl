// Reads the light that a struct `Varyings` carries. The including file names two of its fields, as LITLAB_VERTEX_SH
// and LITLAB_VERTEX_LIGHT.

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
        data.bakedGI = SampleSHPixel(pixel.LITLAB_VERTEX_SH, data.normalWS);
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
