// A lit graph's pass for a deferred renderer.
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GBuffer.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/GraphLit.hlsl"

LITLAB_GBUFFER_OUTPUT frag(PackedVaryings packedInput)
{
    SurfaceData surface;
    InputData data;
    litlab_ReadLitGraph(packedInput, surface, data);
    return litlab_PhysicalGBuffer(surface, data);
}
