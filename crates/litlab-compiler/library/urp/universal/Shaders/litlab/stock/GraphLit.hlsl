// A lit graph's results, as the lighting functions take them.
#define LITLAB_GRAPH_BLENDS
#include "Graph.hlsl"
#include "GraphNormal.hlsl"
#define LITLAB_VERTEX_SH sh
#define LITLAB_VERTEX_LIGHT fogFactorAndVertexLight.yzw
#include "PixelLight.hlsl"

void InitializeInputData(Varyings input, SurfaceDescription surfaceDescription, out InputData inputData)
{
    float3 normal = litlab_GraphNormal(input, surfaceDescription);
    inputData = litlab_LitInputData(input, input.positionWS, normal, GetWorldSpaceNormalizeViewDir(input.positionWS));
}

void litlab_ReadLitGraph(PackedVaryings packed, out SurfaceData surface, out InputData data)
{
    LITLAB_RUN_GRAPH(packed);
    InitializeInputData(pixel, graph, data);
    litlab_ReadBakedLight(pixel, data);
    surface = (SurfaceData)0;
    surface.alpha = saturate(alpha);
    surface.albedo = litlab_FadeToWhite(graph.BaseColor, surface.alpha);
    surface.smoothness = saturate(graph.Smoothness);
    surface.occlusion = graph.Occlusion;
    surface.emission = graph.Emission;
    #ifdef _SPECULAR_SETUP
        surface.specular = graph.Specular;
        surface.metallic = 1;
    #else
        surface.metallic = saturate(graph.Metallic);
    #endif
    #ifdef _CLEARCOAT
        surface.clearCoatMask = saturate(graph.CoatMask);
        surface.clearCoatSmoothness = saturate(graph.CoatSmoothness);
    #endif
}
