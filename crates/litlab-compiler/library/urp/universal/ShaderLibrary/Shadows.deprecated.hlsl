// The samplers that each shadow texture had to itself in URP 12.
#ifndef UNIVERSAL_SHADOWS_DEPRECATED_INCLUDED
#define UNIVERSAL_SHADOWS_DEPRECATED_INCLUDED

#if LITLAB_URP_VERSION >= 1400
    #define sampler_MainLightShadowmapTexture sampler_LinearClampCompare
    #define sampler_AdditionalLightsShadowmapTexture sampler_LinearClampCompare
    #define sampler_ScreenSpaceShadowmapTexture sampler_PointClamp
#else
    SamplerComparisonState sampler_MainLightShadowmapTexture, sampler_AdditionalLightsShadowmapTexture;
    SAMPLER(sampler_ScreenSpaceShadowmapTexture);
#endif

#endif
