// The properties of Particles/Simple Lit.
#ifndef UNIVERSAL_PARTICLES_SIMPLE_LIT_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_SIMPLE_LIT_INPUT_INCLUDED

#define LITLAB_PARTICLE_PROPERTIES half4 _SpecColor; half _Smoothness;
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleMaterial.hlsl"

// This shader does not scale its normal map.
#define _BumpScale 1.0

TEXTURE2D(_SpecGlossMap);
SAMPLER(sampler_SpecGlossMap);

// The highlight's colour, with smoothness in alpha. Unlike Simple Lit's, a map is not tinted.
half4 SampleSpecularSmoothness(float2 uv, float3 blendUv, half alpha, half4 specColor,
    TEXTURE2D_PARAM(specGlossMap, sampler_specGlossMap))
{
    #if defined(_SPECGLOSSMAP)
        specColor = BlendTexture(TEXTURE2D_ARGS(specGlossMap, sampler_specGlossMap), uv, blendUv);
    #elif !defined(_SPECULAR_COLOR)
        specColor = half4(0, 0, 0, 1);
    #endif
    #ifdef _GLOSSINESS_FROM_BASE_ALPHA
        specColor.a = alpha;
    #endif
    return specColor;
}

#endif
