// Simple Lit's forward pass: LitPassVertexSimple and LitPassFragmentSimple.
#ifndef UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED

#include "litlab/stock/SimpleLitStages.hlsl"

half4 litlab_ShadeLit(Varyings pixel)
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitPixel(pixel, surface, data);
    return litlab_Finish(UniversalFragmentBlinnPhong(data, surface), data.fogCoord, _Surface);
}

LITLAB_FRAGMENT(LitPassFragmentSimple, litlab_ShadeLit)

#endif
