// The Meta pass of a Lit graph.
#ifndef SG_LIT_META_INCLUDED
#define SG_LIT_META_INCLUDED

#include "litlab/Stages.hlsl"

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraphAndClip(packed, pixel);
    UnityMetaInput surface = (UnityMetaInput)0;
    surface.Albedo = graph.BaseColor;
    surface.Emission = graph.Emission;
    return UnityMetaFragment(surface);
}

#endif
