// A graph's `DepthOnly` pass.
#ifndef SG_DEPTH_ONLY_PASS_INCLUDED
#define SG_DEPTH_ONLY_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    return pixel.positionCS.z;
}

#endif
