// The normal that a graph gives its surface.

#ifdef VARYINGS_NEED_NORMAL_WS
    // The unit normal in world space, from whichever space the graph gives it in.
    float3 litlab_GraphNormal(Varyings pixel, SurfaceDescription graph)
    {
        float3 normal = pixel.normalWS;
    #if defined(_NORMALMAP) && _NORMAL_DROPOFF_TS
        float handedness = (pixel.tangentWS.w > 0 ? 1 : -1) * GetOddNegativeScale();
        float3 bitangent = handedness * cross(normal, pixel.tangentWS.xyz);
        normal = mul(graph.NormalTS, float3x3(pixel.tangentWS.xyz, bitangent, normal));
    #elif defined(_NORMALMAP) && _NORMAL_DROPOFF_OS
        normal = TransformObjectToWorldNormal(graph.NormalOS);
    #elif defined(_NORMALMAP) && _NORMAL_DROPOFF_WS
        normal = graph.NormalWS;
    #endif
        return normalize(normal);
    }
#endif
