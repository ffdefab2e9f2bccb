// The world-space normal that a graph gives, in whichever space it was made.

float3 litlab_GraphNormal(Varyings pixel, SurfaceDescription graph)
{
    #if defined(_NORMALMAP) && _NORMAL_DROPOFF_TS
        half4 tangent = half4(pixel.tangentWS.xyz, (pixel.tangentWS.w > 0 ? 1 : -1) * GetOddNegativeScale());
        return mul(graph.NormalTS, litlab_TangentToWorld(pixel.normalWS, tangent));
    #elif defined(_NORMALMAP) && _NORMAL_DROPOFF_OS
        return TransformObjectToWorldNormal(graph.NormalOS);
    #elif defined(_NORMALMAP) && _NORMAL_DROPOFF_WS
        return graph.NormalWS;
    #else
        return pixel.normalWS;
    #endif
}
