// The forward pass of a lit graph.
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GraphLit.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitGraph(packedInput, surface, data);
    return litlab_Finish(UniversalFragmentPBR(data, surface), data.fogCoord, LITLAB_GRAPH_SURFACE);
}
