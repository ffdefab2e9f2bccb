// The forward pass of Particles/Simple Lit.
#ifndef UNIVERSAL_PARTICLES_FORWARD_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_FORWARD_SIMPLE_LIT_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/SimpleParticle.hlsl"

VaryingsParticle ParticlesLitVertex(AttributesParticle input) { return litlab_ParticleVertex(input); }

half4 ParticlesLitFragment(VaryingsParticle input) : SV_Target
{
    SurfaceData surface;
    InitializeParticleSimpleLitSurfaceData(input, surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return litlab_Finish(UniversalFragmentBlinnPhong(data, surface), data.fogCoord, _Surface);
}

#endif
