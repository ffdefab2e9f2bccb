// The pass of an unlit graph, which has no fog.
#define LITLAB_GRAPH_BLENDS
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    half3 color = litlab_FadeToWhite(graph.BaseColor, alpha);
    #if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
        color *= GetScreenSpaceAmbientOcclusion(GetNormalizedScreenSpaceUV(pixel.positionCS)).directAmbientOcclusion;
    #endif
    return half4(color, OutputAlpha(alpha, LITLAB_GRAPH_SURFACE));
}
