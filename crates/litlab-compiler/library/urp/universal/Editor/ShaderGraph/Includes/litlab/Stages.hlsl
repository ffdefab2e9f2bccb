// What all the passes of a generated shader share: the vertex function, and the start of the fragment function.
#ifndef LITLAB_GRAPH_STAGES_INCLUDED
#define LITLAB_GRAPH_STAGES_INCLUDED

PackedVaryings vert(Attributes mesh) { return PackVaryings(BuildVaryings(mesh)); }

#ifdef _SURFACE_TYPE_TRANSPARENT
    #define LITLAB_GRAPH_IS_TRANSPARENT true
#else
    #define LITLAB_GRAPH_IS_TRANSPARENT false
#endif

// Runs the graph for a pixel, which it discards if the level of detail has faded out there.
SurfaceDescription litlab_RunGraph(PackedVaryings packed, out Varyings pixel)
{
    pixel = UnpackVaryings(packed);
    UNITY_SETUP_INSTANCE_ID(pixel);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
#if defined(LOD_FADE_CROSSFADE) && USE_UNITY_CROSSFADE
    LODFadeCrossFade(pixel.positionCS);
#endif
    return BuildSurfaceDescription(pixel);
}

// Runs the graph for a pass that writes no colour, and cuts the holes that its alpha makes.
SurfaceDescription litlab_RunGraphAndClip(PackedVaryings packed, out Varyings pixel)
{
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
#ifdef _ALPHATEST_ON
    clip(graph.Alpha - graph.AlphaClipThreshold);
#endif
    return graph;
}

// The alpha of a pass that writes colour, after clipping.
half litlab_GraphAlpha(SurfaceDescription graph)
{
#if defined(_ALPHATEST_ON)
    return AlphaDiscard(graph.Alpha, graph.AlphaClipThreshold);
#elif defined(_SURFACE_TYPE_TRANSPARENT)
    return graph.Alpha;
#else
    return 1;
#endif
}

#include "Normal.hlsl"

#endif
