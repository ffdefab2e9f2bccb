// The lights near a pixel under Forward+. URP's clusters only cull, so here each holds every point and spot light.
#ifndef UNIVERSAL_CLUSTERING_INCLUDED
#define UNIVERSAL_CLUSTERING_INCLUDED

#include "Input.hlsl"

#if LITLAB_FORWARD_PLUS
    // For #if: whether clusters hold reflection probes. Here probes come per object, so walks through them are empty.
    #define CLUSTER_HAS_REFLECTION_PROBES 1

    // A walk through the lights of a cluster.
    struct ClusterIterator { uint next, end; };

    // Starts a walk through a pixel's lights (headerIndex 0) or its reflection probes (1), of which there are none.
    ClusterIterator ClusterInit(float2 normalizedScreenSpaceUV, float3 positionWS, int headerIndex)
    {
        ClusterIterator walk = { 0, headerIndex == 0 ? URP_FP_PROBES_BEGIN : 0 };
        return walk;
    }

    // Gives the next light, counted from the first that is not directional. False at the end.
    bool ClusterNext(inout ClusterIterator it, out uint entityIndex)
    {
        entityIndex = it.next++;
        return entityIndex < it.end;
    }
#endif

#endif
