// Writing and reading the G-buffer, under the names that URP had up to 17.0.
#ifndef UNIVERSAL_GBUFFERUTIL_INCLUDED
#define UNIVERSAL_GBUFFERUTIL_INCLUDED

#include "GBufferOutput.hlsl"

#define kLightingInvalid -1
#define kLightingLit 1
#define kLightingSimpleLit 2
#define kLightFlagSubtractiveMixedLighting 4

// What a G-buffer pass writes.
struct FragmentOutput
{
    // Albedo, and the material's flags.
    half4 GBuffer0 : SV_Target0;
    // Specular colour or reflectivity, and occlusion.
    half4 GBuffer1 : SV_Target1;
    // Normal, and smoothness.
    half4 GBuffer2 : SV_Target2;
    // Emission and baked light.
    half4 GBuffer3 : SV_Target3;
#ifdef GBUFFER_FEATURE_DEPTH
    float GBuffer4 : SV_Target4;
#endif
#ifdef GBUFFER_FEATURE_SHADOWMASK
    #define OUTPUT_SHADOWMASK 1
    #define GBUFFER_SHADOWMASK GBuffer5
    half4 GBuffer5 : SV_Target5;
#endif
#ifdef GBUFFER_FEATURE_RENDERING_LAYERS
    #define GBUFFER_LIGHT_LAYERS GBuffer6
    half4 GBuffer6 : SV_Target6;
#endif
};

// Eight flags as one channel.
float PackMaterialFlags(uint materialFlags) { return PackGBufferMaterialFlags(materialFlags); }
// Eight flags from one channel.
uint UnpackMaterialFlags(float packed) { return UnpackGBufferMaterialFlags(packed); }
// A normal as the G-buffer holds it.
half3 PackNormal(half3 n) { return PackGBufferNormal(n); }
// A normal from the G-buffer.
half3 UnpackNormal(half3 texel) { return UnpackGBufferNormal(texel); }

// A Simple Lit surface as G-buffer texels.
FragmentOutput SurfaceDataToGbuffer(SurfaceData surface, InputData inputData, half3 globalIllumination, int model)
{
    return (FragmentOutput)PackGBuffersSurfaceData(surface, inputData, globalIllumination);
}

// A Lit surface as G-buffer texels.
FragmentOutput BRDFDataToGbuffer(BRDFData brdfData, InputData inputData, half smoothness, half3 globalIllumination,
    half occlusion = 1)
{
    return (FragmentOutput)PackGBuffersBRDFData(brdfData, inputData, smoothness, globalIllumination, occlusion);
}

// A Simple Lit surface from G-buffer texels.
SurfaceData SurfaceDataFromGbuffer(half4 gbuffer0, half4 gbuffer1, half4 gbuffer2, int model)
{
    SurfaceData surface = litlab_PlainSurface(gbuffer0.rgb, 1);
    surface.specular = gbuffer1.rgb;
    surface.smoothness = gbuffer2.a;
    return surface;
}

// A Lit surface from G-buffer texels.
BRDFData BRDFDataFromGbuffer(half4 gbuffer0, half4 gbuffer1, half4 gbuffer2)
{
    bool isSpecular = UnpackMaterialFlags(gbuffer0.a) & kMaterialFlagSpecularSetup;
    half reflected = isSpecular ? ReflectivitySpecular(gbuffer1.rgb) : gbuffer1.r, entering = 1 - reflected, alpha = 1;
    half3 albedo = gbuffer0.rgb;
    half3 f0 = isSpecular ? gbuffer1.rgb : lerp(0.04, albedo, MetallicFromReflectivity(reflected));
    BRDFData brdf;
    InitializeBRDFDataDirect(albedo, albedo * entering, f0, reflected, entering, gbuffer2.a, alpha, brdf);
    return brdf;
}

// The position, normal and view direction of a pixel of the G-buffer.
InputData InputDataFromGbufferAndWorldPosition(half4 gbuffer2, float3 positionWS)
{
    InputData pixel = (InputData)0;
    pixel.positionWS = positionWS;
    pixel.viewDirectionWS = GetWorldSpaceNormalizeViewDir(positionWS);
    pixel.normalWS = normalize(UnpackGBufferNormal(gbuffer2.xyz));
    return pixel;
}

#endif
