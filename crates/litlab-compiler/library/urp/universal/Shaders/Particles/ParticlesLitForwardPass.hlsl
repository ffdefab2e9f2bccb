// The forward pass of Particles/Lit.
#ifndef UNIVERSAL_PARTICLES_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_FORWARD_LIT_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleStages.hlsl"

VaryingsParticle ParticlesLitVertex(AttributesParticle input) { return litlab_ParticleVertex(input); }

half4 ParticlesLitFragment(VaryingsParticle input) : SV_Target
{
    SurfaceData surface;
    InitializeParticleLitSurfaceData(litlab_ParticleAt(input), surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return litlab_Finish(UniversalFragmentPBR(data, surface), data.fogCoord, _Surface);
}

#endif
