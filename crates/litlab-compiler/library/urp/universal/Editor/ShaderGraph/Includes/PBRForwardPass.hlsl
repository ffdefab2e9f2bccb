// The forward pass of a Lit graph.

#include "litlab/LitSurface.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    InputData data;
    SurfaceData surface = litlab_GraphSurface(packed, data);
    half4 color = UniversalFragmentPBR(data, surface);
    return half4(MixFog(color.rgb, data.fogCoord), OutputAlpha(color.a, LITLAB_GRAPH_IS_TRANSPARENT));
}
