// A Lit graph as the 2D renderer draws it: its base colour.

#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
    return half4(graph.BaseColor, litlab_GraphAlpha(graph));
}
