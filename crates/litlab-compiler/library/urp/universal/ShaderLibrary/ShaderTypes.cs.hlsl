// Layouts shared with URP's scripts.
#ifndef SHADERTYPES_CS_HLSL
#define SHADERTYPES_CS_HLSL

// An additional light as a structured buffer would hold it. URP uses arrays instead.
struct LightData
{
    float4 position, color, attenuation, spotDirection, occlusionProbeChannels;
    uint layerMask;
};

#endif
