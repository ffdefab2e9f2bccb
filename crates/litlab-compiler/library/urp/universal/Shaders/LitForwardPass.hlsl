// Lit's forward pass: LitPassVertex and LitPassFragment. It follows LitInput.hlsl, or a file with the same functions.
#ifndef UNIVERSAL_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_PASS_INCLUDED

#include "litlab/stock/LitStages.hlsl"

// Lit's vertex program.
Varyings LitPassVertex(Attributes input) { return litlab_LitVertex(input); }

half4 litlab_ShadeLit(Varyings pixel)
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitPixel(pixel, surface, data);
    return litlab_Finish(UniversalFragmentPBR(data, surface), data.fogCoord, _Surface);
}

LITLAB_FRAGMENT(LitPassFragment, litlab_ShadeLit)

#endif
