// What a graph tells the lightmapper.
#ifndef SG_LIT_META_INCLUDED
#define SG_LIT_META_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"

half4 frag(PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    MetaInput baked = (MetaInput)0;
    baked.Albedo = graph.BaseColor;
    baked.Emission = graph.Emission;
    return UnityMetaFragment(baked);
}

#endif
