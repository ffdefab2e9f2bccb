// The unlit pass that a lit graph offers the 2D renderer.
#define LITLAB_GRAPH_BLENDS
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    return half4(graph.BaseColor, alpha);
}
