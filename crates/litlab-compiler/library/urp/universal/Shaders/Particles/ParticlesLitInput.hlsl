// The properties of Particles/Lit, and the surface that they describe.
#ifndef UNIVERSAL_PARTICLES_LIT_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_LIT_INPUT_INCLUDED

#define LITLAB_PARTICLE_PROPERTIES half _Metallic, _Smoothness, _BumpScale;
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleSurface.hlsl"

TEXTURE2D(_MetallicGlossMap);
SAMPLER(sampler_MetallicGlossMap);

SurfaceData litlab_LitParticle(half4 albedo, float2 uv, float3 nextFrame, float4 projected)
{
    SurfaceData surface = litlab_ParticleSurface(albedo, uv, nextFrame, _BumpScale);
    litlab_Distort(surface, projected);
    surface.albedo = AlphaModulate(surface.albedo, surface.alpha);
    surface.metallic = _Metallic;
    surface.smoothness = _Smoothness;
    #ifdef _METALLICSPECGLOSSMAP
        half4 finish = BlendTexture(TEXTURE2D_ARGS(_MetallicGlossMap, sampler_MetallicGlossMap), uv, nextFrame);
        surface.metallic = finish.r;
        surface.smoothness *= finish.a;
    #endif
    return surface;
}

// Reads every map of a Particles/Lit material, and does the alpha test.
void InitializeParticleLitSurfaceData(ParticleParams params, out SurfaceData outSurfaceData)
{
    half4 albedo = SampleAlbedo(TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap), params);
    outSurfaceData = litlab_LitParticle(albedo, params.uv, params.blendUv, params.projectedPosition);
}

void InitializeParticleLitSurfaceData(float2 uv, float3 blendUv, float4 particleColor, float4 projectedPosition,
    out SurfaceData outSurfaceData)
{
    half4 albedo = SampleAlbedo(uv, blendUv, _BaseColor, particleColor, projectedPosition,
        TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap));
    outSurfaceData = litlab_LitParticle(albedo, uv, blendUv, projectedPosition);
}

#endif
