// Lit's pass for a deferred renderer.
#ifndef UNIVERSAL_LIT_GBUFFER_PASS_INCLUDED
#define UNIVERSAL_LIT_GBUFFER_PASS_INCLUDED

#include "litlab/stock/GBuffer.hlsl"
#include "litlab/stock/LitStages.hlsl"

Varyings LitGBufferPassVertex(Attributes input) { return litlab_LitVertex(input); }

LITLAB_GBUFFER_OUTPUT LitGBufferPassFragment(Varyings input)
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitPixel(input, surface, data);
    return litlab_PhysicalGBuffer(surface, data);
}

#endif
