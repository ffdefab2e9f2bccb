// What the passes of Shader Graph's generated code share.
#include "Common.hlsl"

#ifdef _SURFACE_TYPE_TRANSPARENT
    #define LITLAB_GRAPH_SURFACE 1
#else
    #define LITLAB_GRAPH_SURFACE 0
#endif

#if SHADERPASS != SHADERPASS_MOTION_VECTORS && SHADERPASS != SHADERPASS_XR_MOTION_VECTORS
    PackedVaryings vert(Attributes input) { return PackVaryings(BuildVaryings(input)); }
#endif

// Runs the graph for a pixel, and does the alpha test. `alpha` is 1 where the graph has none.
SurfaceDescription litlab_RunGraph(PackedVaryings packed, out Varyings pixel, out half alpha)
{
    pixel = UnpackVaryings(packed);
    LITLAB_BEGIN_FRAGMENT(pixel);
    SurfaceDescription graph = BuildSurfaceDescription(pixel);
    alpha = 1;
    #if defined(_ALPHATEST_ON) && (SHADERPASS == SHADERPASS_FORWARD || SHADERPASS == SHADERPASS_UNLIT)
        alpha = litlab_TestAlpha(graph.Alpha, graph.AlphaClipThreshold);
    #elif defined(_ALPHATEST_ON)
        alpha = graph.Alpha;
        clip(alpha - graph.AlphaClipThreshold);
    #elif defined(_SURFACE_TYPE_TRANSPARENT) && defined(LITLAB_GRAPH_BLENDS)
        alpha = graph.Alpha;
    #endif
    return graph;
}

#define LITLAB_RUN_GRAPH(packed) \
    Varyings pixel; half alpha; SurfaceDescription graph = litlab_RunGraph(packed, pixel, alpha)
