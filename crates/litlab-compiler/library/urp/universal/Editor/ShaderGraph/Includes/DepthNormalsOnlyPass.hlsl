// The normals pass of a graph.
#ifndef SG_DEPTH_NORMALS_PASS_INCLUDED
#define SG_DEPTH_NORMALS_PASS_INCLUDED

#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraphAndClip(packed, pixel);
#ifdef _GBUFFER_NORMALS_OCT
    return half4(PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normalize(pixel.normalWS)))), 0);
#else
    return half4(litlab_GraphNormal(pixel, graph), 0);
#endif
}

#endif
