// The passes by which the editor outlines and picks an object with a graph.
#ifndef SG_SELECTION_PICKING_PASS_INCLUDED
#define SG_SELECTION_PICKING_PASS_INCLUDED

#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
#if defined(_ALPHATEST_ON) && ALPHA_CLIP_THRESHOLD
    clip(graph.Alpha - graph.AlphaClipThreshold);
#elif defined(_ALPHATEST_ON)
    clip(graph.Alpha - 0.01);
#endif
#ifdef SCENESELECTIONPASS
    return half4(_ObjectId, _PassValue, 1, 1);
#else
    return _SelectionID;
#endif
}

#endif
