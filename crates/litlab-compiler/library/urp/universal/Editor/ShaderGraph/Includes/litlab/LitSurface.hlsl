// What a Lit graph's forward and G-buffer passes share.
#ifndef LITLAB_GRAPH_LIT_SURFACE_INCLUDED
#define LITLAB_GRAPH_LIT_SURFACE_INCLUDED

#include "Stages.hlsl"

// What lighting needs to know of a pixel, apart from its material.
void InitializeInputData(Varyings pixel, SurfaceDescription graph, out InputData data)
{
    data = (InputData)0;
    data.positionWS = pixel.positionWS;
    data.positionCS = pixel.positionCS;
    data.normalWS = litlab_GraphNormal(pixel, graph);
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(pixel.positionWS);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel.positionCS);
    data.fogCoord = InitializeInputDataFog(float4(pixel.positionWS, 1), 0);
    data.vertexLighting = pixel.fogFactorAndVertexLight.yzw;
    data.shadowMask = SAMPLE_SHADOWMASK(pixel.staticLightmapUV);
#if defined(VARYINGS_NEED_SHADOW_COORD) && defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    data.shadowCoord = pixel.shadowCoord;
#elif defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    data.shadowCoord = TransformWorldToShadowCoord(pixel.positionWS);
#endif
#if defined(DYNAMICLIGHTMAP_ON) && defined(LIGHTMAP_ON)
    data.bakedGI = SampleLightmap(pixel.staticLightmapUV, pixel.dynamicLightmapUV.xy, data.normalWS);
#elif defined(DYNAMICLIGHTMAP_ON)
    data.bakedGI = SampleLightmap(0, pixel.dynamicLightmapUV.xy, data.normalWS);
#elif defined(LIGHTMAP_ON)
    data.bakedGI = SampleLightmap(pixel.staticLightmapUV, data.normalWS);
#else
    data.bakedGI = SampleSHPixel(pixel.sh, data.normalWS);
#endif
}

// Runs the graph for a pixel, and gives its results as URP's lighting takes them.
SurfaceData litlab_GraphSurface(PackedVaryings packed, out InputData data)
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
    InitializeInputData(pixel, graph, data);
    SurfaceData surface = litlab_PlainSurface(graph.BaseColor, saturate(litlab_GraphAlpha(graph)));
    surface.smoothness = saturate(graph.Smoothness);
    surface.occlusion = graph.Occlusion;
    surface.emission = graph.Emission;
#ifdef _SPECULAR_SETUP
    surface.specular = graph.Specular;
#else
    surface.metallic = saturate(graph.Metallic);
#endif
#if defined(_CLEARCOAT) && LITLAB_GRAPH_PASS(FORWARD)
    surface.clearCoatMask = saturate(graph.CoatMask);
    surface.clearCoatSmoothness = saturate(graph.CoatSmoothness);
#endif
#if LITLAB_URP_VERSION >= 1400
    surface.albedo = AlphaModulate(surface.albedo, surface.alpha);
#endif
#ifdef _DBUFFER
    ApplyDecalToSurfaceData(pixel.positionCS, surface, data);
#endif
    return surface;
}

#endif
