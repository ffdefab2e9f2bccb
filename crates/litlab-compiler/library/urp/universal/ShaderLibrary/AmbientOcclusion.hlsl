// Reading the SSAO feature's result. It needs `#pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION`.
#ifndef AMBIENT_OCCLUSION_INCLUDED
#define AMBIENT_OCCLUSION_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"

// Screen-space ambient occlusion, in red: 1 is open.
TEXTURE2D_X(_ScreenSpaceOcclusionTexture);
#if LITLAB_URP_VERSION >= 1700
    #define sampler_ScreenSpaceOcclusionTexture sampler_LinearClamp
#else
    SAMPLER(sampler_ScreenSpaceOcclusionTexture);
#endif

// What ambient occlusion leaves of the light: 1 is all of it.
struct AmbientOcclusionFactor
{
    // For ambient light and reflections.
    half indirectAmbientOcclusion;
    // For lights.
    half directAmbientOcclusion;
};

// The SSAO texture at a place on the screen: 1 is open.
half SampleAmbientOcclusion(float2 normalizedScreenSpaceUV)
{
    float2 uv = UnityStereoTransformScreenSpaceTex(normalizedScreenSpaceUV);
    return SAMPLE_TEXTURE2D_X(_ScreenSpaceOcclusionTexture, sampler_ScreenSpaceOcclusionTexture, uv).r;
}

// SSAO at a place on the screen. Transparent surfaces have none.
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 normalizedScreenSpaceUV)
{
    AmbientOcclusionFactor factor = { 1, 1 };
#if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
    half open = SampleAmbientOcclusion(normalizedScreenSpaceUV);
    #if LITLAB_URP_VERSION >= 1700
        open = saturate(open + (1 - _AmbientOcclusionParam.x));
    #endif
    factor.indirectAmbientOcclusion = open;
    factor.directAmbientOcclusion = lerp(1, open, _AmbientOcclusionParam.w);
#endif
    return factor;
}

// SSAO together with a material's own occlusion: for indirect light, the darker of the two.
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 normalizedScreenSpaceUV, half occlusion)
{
    AmbientOcclusionFactor factor = GetScreenSpaceAmbientOcclusion(normalizedScreenSpaceUV);
    factor.indirectAmbientOcclusion = min(occlusion, factor.indirectAmbientOcclusion);
    return factor;
}

// SSAO together with a material's own occlusion: for indirect light, the darker of the two.
AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData inputData, SurfaceData surfaceData)
{
    return CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, surfaceData.occlusion);
}

#endif
