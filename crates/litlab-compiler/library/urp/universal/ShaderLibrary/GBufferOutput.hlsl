// Writing the G-buffer, under the names of URP 17.1.
#ifndef UNIVERSAL_GBUFFEROUTPUT_INCLUDED
#define UNIVERSAL_GBUFFEROUTPUT_INCLUDED

#include "GBufferCommon.hlsl"
#include "Lighting.hlsl"

// What a G-buffer pass writes.
struct GBufferFragOutput
{
    // Albedo, and the material's flags.
    half4 gBuffer0 : SV_Target0;
    // Specular colour or reflectivity, and occlusion.
    half4 gBuffer1 : SV_Target1;
    // Normal, and smoothness.
    half4 gBuffer2 : SV_Target2;
    // Emission and baked light.
    half4 color : SV_Target3;
#ifdef GBUFFER_FEATURE_DEPTH
    float depth : SV_Target4;
#endif
#ifdef GBUFFER_FEATURE_SHADOWMASK
    half4 shadowMask : SV_Target5;
#endif
#ifdef GBUFFER_FEATURE_RENDERING_LAYERS
    half4 meshRenderingLayers : SV_Target6;
#endif
};

GBufferFragOutput litlab_PackGBuffer(half3 albedo, uint flags, half4 specular, half smoothness, half3 light,
    InputData inputData)
{
#ifdef _RECEIVE_SHADOWS_OFF
    flags |= kMaterialFlagReceiveShadowsOff;
#endif
#if defined(LIGHTMAP_ON) && defined(_MIXED_LIGHTING_SUBTRACTIVE)
    flags |= kMaterialFlagSubtractiveMixedLighting;
#endif
    GBufferFragOutput texels;
    texels.gBuffer0 = half4(albedo, PackGBufferMaterialFlags(flags));
    texels.gBuffer1 = specular;
    texels.gBuffer2 = half4(PackGBufferNormal(inputData.normalWS), smoothness);
    texels.color = half4(light, 1);
#ifdef GBUFFER_FEATURE_DEPTH
    texels.depth = inputData.positionCS.z;
#endif
#ifdef GBUFFER_FEATURE_SHADOWMASK
    texels.shadowMask = inputData.shadowMask;
#endif
#ifdef GBUFFER_FEATURE_RENDERING_LAYERS
    texels.meshRenderingLayers = half4((asuint(unity_RenderingLayer.x) & 255) / 255.0, 0, 0, 0);
#endif
    return texels;
}

// A Simple Lit surface as G-buffer texels.
extern GBufferFragOutput PackGBuffersSurfaceData(SurfaceData surface, InputData inputData, half3 globalIllumination)
{
    half4 specular = half4(surface.specular, surface.occlusion);
    return litlab_PackGBuffer(surface.albedo, 0, specular, surface.smoothness, globalIllumination, inputData);
}

// A Lit surface as G-buffer texels.
extern GBufferFragOutput PackGBuffersBRDFData(BRDFData brdfData, InputData inputData, half smoothness,
    half3 globalIllumination, half occlusion = 1)
{
    uint flags = 0;
    half4 specular = half4(brdfData.reflectivity, 0, 0, occlusion);
#ifdef _SPECULAR_SETUP
    flags |= kMaterialFlagSpecularSetup;
    specular.rgb = brdfData.specular;
#endif
#ifdef _SPECULARHIGHLIGHTS_OFF
    flags |= kMaterialFlagSpecularHighlightsOff;
    specular.rgb = 0;
#endif
    return litlab_PackGBuffer(brdfData.albedo, flags, specular, smoothness, globalIllumination, inputData);
}

#endif
