// What the stock G-buffer passes write, under the names of each version. They compile, and are never drawn.
#define LITLAB_GBUFFER

#if LITLAB_URP_VERSION >= 1701
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/GBufferOutput.hlsl"
    #define LITLAB_GBUFFER_OUTPUT GBufferFragOutput
    #define LITLAB_PACK_PHYSICAL PackGBuffersBRDFData
    #define LITLAB_PACK_SURFACE(surface, data, light, model) PackGBuffersSurfaceData(surface, data, light)
#else
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UnityGBuffer.hlsl"
    #define LITLAB_GBUFFER_OUTPUT FragmentOutput
    #define LITLAB_PACK_PHYSICAL BRDFDataToGbuffer
    #define LITLAB_PACK_SURFACE SurfaceDataToGbuffer
#endif

// The baked light, less the main light's shadow under subtractive lighting.
half3 litlab_ShadowedBakedLight(InputData data)
{
    Light sun = GetMainLight(data.shadowCoord, data.positionWS, data.shadowMask);
    MixRealtimeAndBakedGI(sun, data.normalWS, data.bakedGI, data.shadowMask);
    return data.bakedGI;
}

LITLAB_GBUFFER_OUTPUT litlab_PhysicalGBuffer(SurfaceData surface, InputData data)
{
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    half3 indirect = GlobalIllumination(brdf, litlab_ShadowedBakedLight(data), surface.occlusion, data.positionWS,
        data.normalWS, data.viewDirectionWS);
    return LITLAB_PACK_PHYSICAL(brdf, data, surface.smoothness, indirect + surface.emission, surface.occlusion);
}

LITLAB_GBUFFER_OUTPUT litlab_SimpleGBuffer(SurfaceData surface, InputData data)
{
    half3 indirect = surface.albedo * litlab_ShadowedBakedLight(data);
    return LITLAB_PACK_SURFACE(surface, data, indirect + surface.emission, kLightingSimpleLit);
}
