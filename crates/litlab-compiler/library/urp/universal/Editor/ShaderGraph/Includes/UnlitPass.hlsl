// The forward pass of an Unlit graph. As in URP, it has no fog.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"
#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
    half alpha = litlab_GraphAlpha(graph);
    half3 color = graph.BaseColor;
#if LITLAB_URP_VERSION >= 1400
    color = AlphaModulate(color, alpha);
#endif
#ifdef _DBUFFER
    ApplyDecalToBaseColor(pixel.positionCS, color);
#endif
#ifdef _SCREEN_SPACE_OCCLUSION
    color *= GetScreenSpaceAmbientOcclusion(GetNormalizedScreenSpaceUV(pixel.positionCS)).directAmbientOcclusion;
#endif
    return UniversalFragmentUnlit((InputData)0, color, OutputAlpha(alpha, LITLAB_GRAPH_IS_TRANSPARENT));
}
