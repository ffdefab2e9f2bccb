// The pass of Particles/Lit for a deferred renderer.
#ifndef UNIVERSAL_PARTICLES_GBUFFER_LIT_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_GBUFFER_LIT_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GBuffer.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleStages.hlsl"

VaryingsParticle ParticlesGBufferVertex(AttributesParticle input) { return litlab_ParticleVertex(input); }

LITLAB_GBUFFER_OUTPUT ParticlesGBufferFragment(VaryingsParticle input)
{
    ParticleParams particle = litlab_ParticleAt(input);
    SurfaceData surface;
    InitializeParticleLitSurfaceData(particle.uv, particle.blendUv, input.color, particle.projectedPosition, surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return litlab_PhysicalGBuffer(surface, data);
}

#endif
