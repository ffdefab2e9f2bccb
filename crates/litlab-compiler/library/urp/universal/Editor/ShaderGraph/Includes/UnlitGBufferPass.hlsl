// An unlit graph's pass for a deferred renderer.
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GBuffer.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"

LITLAB_GBUFFER_OUTPUT frag(PackedVaryings packedInput)
{
    LITLAB_RUN_GRAPH(packedInput);
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = graph.BaseColor;
    surface.occlusion = 1;
    InputData data = (InputData)0;
    data.normalWS = normalize(pixel.normalWS);
    data.shadowMask = 1;
    return LITLAB_PACK_SURFACE(surface, data, half3(0, 0, 0), kLightingInvalid);
}
