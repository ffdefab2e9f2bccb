// Adaptive probe volumes. litlab has none, so these give the ambient light, as URP's do where none is baked.
#ifndef __PROBEVOLUME_HLSL__
#define __PROBEVOLUME_HLSL__

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/EntityLighting.hlsl"

// The light from probe volumes at a point.
void EvaluateAdaptiveProbeVolume(float3 posWS, float3 normalWS, float3 viewDir, float2 positionSS, out float3 light)
{
    light = SHEvalLinearL0L1(normalWS, unity_SHAr, unity_SHAg, unity_SHAb)
        + SHEvalLinearL2(normalWS, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}

// The light from probe volumes at a point, for some rendering layers.
void EvaluateAdaptiveProbeVolume(float3 posWS, float3 normalWS, float3 viewDir, float2 positionSS, uint layers,
    out float3 light)
{
    EvaluateAdaptiveProbeVolume(posWS, normalWS, viewDir, positionSS, light);
}

// The light from probe volumes at a point, and their baked shadows.
void EvaluateAdaptiveProbeVolume(float3 posWS, float3 normalWS, float3 viewDir, float2 positionSS, uint layers,
    out float3 light, out float4 probeOcclusion)
{
    EvaluateAdaptiveProbeVolume(posWS, normalWS, viewDir, positionSS, light);
    probeOcclusion = 1;
}

#endif
