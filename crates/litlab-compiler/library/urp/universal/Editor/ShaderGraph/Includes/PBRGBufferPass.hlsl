// The G-buffer pass of a Lit graph.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/GBufferOutput.hlsl"
#include "litlab/LitSurface.hlsl"

GBufferFragOutput frag(PackedVaryings packed)
{
    InputData data;
    SurfaceData surface = litlab_GraphSurface(packed, data);
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    Light sun = GetMainLight(data.shadowCoord, data.positionWS, data.shadowMask);
    MixRealtimeAndBakedGI(sun, data.normalWS, data.bakedGI);
    half3 indirect =
        GlobalIllumination(brdf, data.bakedGI, surface.occlusion, data.positionWS, data.normalWS, data.viewDirectionWS);
    return PackGBuffersBRDFData(brdf, data, surface.smoothness, indirect + surface.emission, surface.occlusion);
}
