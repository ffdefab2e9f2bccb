// A graph's normals pass.
#ifndef SG_DEPTH_NORMALS_PASS_INCLUDED
#define SG_DEPTH_NORMALS_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GraphNormal.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    return litlab_EncodeNormal(litlab_GraphNormal(pixel, graph));
}

#endif
