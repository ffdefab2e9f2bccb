// Simple Lit's pass for a deferred renderer.
#ifndef UNIVERSAL_SIMPLELIT_GBUFFER_PASS_INCLUDED
#define UNIVERSAL_SIMPLELIT_GBUFFER_PASS_INCLUDED

#include "litlab/stock/GBuffer.hlsl"
#include "litlab/stock/SimpleLitStages.hlsl"

LITLAB_GBUFFER_OUTPUT LitPassFragmentSimple(Varyings input)
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitPixel(input, surface, data);
    return litlab_SimpleGBuffer(surface, data);
}

#endif
