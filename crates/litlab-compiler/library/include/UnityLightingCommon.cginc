// The light's colour, and the structs in which lighting functions receive light.
#ifndef UNITY_LIGHTING_COMMON_INCLUDED
#define UNITY_LIGHTING_COMMON_INCLUDED

// The colour of the pass's light, times its intensity.
fixed4 _LightColor0;
// The material's highlight colour, if it has a property of this name.
fixed4 _SpecColor;

// One light at a surface point.
struct UnityLight
{
    half3 color;
    // Unit vector towards the light.
    half3 dir;
    // No longer filled in.
    half ndotl;
};

// Light that arrives from the surroundings.
struct UnityIndirect
{
    half3 diffuse;
    half3 specular;
};

// All the light at a surface point in one pass.
struct UnityGI
{
    UnityLight light;
    UnityIndirect indirect;
};

// What UnityGlobalIllumination needs in order to make a UnityGI.
struct UnityGIInput
{
    UnityLight light;
    float3 worldPos;
    half3 worldViewDir;
    // Falloff and shadow of `light`.
    half atten;
    // Light gathered by the vertex program.
    half3 ambient;
    // xy for the baked lightmap, zw for the realtime one.
    float4 lightmapUV;
    #if defined(UNITY_SPECCUBE_BOX_PROJECTION) || defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_ENABLE_REFLECTION_BUFFERS)
        float4 boxMin[2];
    #endif
    #ifdef UNITY_SPECCUBE_BOX_PROJECTION
        float4 boxMax[2];
        float4 probePosition[2];
    #endif
    float4 probeHDR[2];
};

#endif
