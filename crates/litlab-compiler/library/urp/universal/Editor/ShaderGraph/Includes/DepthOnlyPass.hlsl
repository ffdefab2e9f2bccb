// The depth pass of a graph.
#ifndef SG_DEPTH_ONLY_PASS_INCLUDED
#define SG_DEPTH_ONLY_PASS_INCLUDED

#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    litlab_RunGraphAndClip(packed, pixel);
    return pixel.positionCS.z;
}

#endif
