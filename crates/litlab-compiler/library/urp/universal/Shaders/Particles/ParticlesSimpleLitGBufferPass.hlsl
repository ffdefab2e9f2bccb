// The pass of Particles/Simple Lit for a deferred renderer.
#ifndef UNIVERSAL_PARTICLES_GBUFFER_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_GBUFFER_SIMPLE_LIT_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GBuffer.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/SimpleParticle.hlsl"

VaryingsParticle ParticlesLitGBufferVertex(AttributesParticle input) { return litlab_ParticleVertex(input); }

LITLAB_GBUFFER_OUTPUT ParticlesLitGBufferFragment(VaryingsParticle input)
{
    SurfaceData surface;
    InitializeParticleSimpleLitSurfaceData(input, surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return litlab_SimpleGBuffer(surface, data);
}

#endif
