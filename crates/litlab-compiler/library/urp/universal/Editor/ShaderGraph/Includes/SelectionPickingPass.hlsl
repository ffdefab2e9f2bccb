// The passes with which Unity's editor outlines and picks a graph's objects.
#ifndef SG_SELECTION_PICKING_PASS_INCLUDED
#define SG_SELECTION_PICKING_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    #ifdef SCENESELECTIONPASS
        return half4(_ObjectId, _PassValue, 1, 1);
    #else
        return _SelectionID;
    #endif
}

#endif
