// The object's ambient light. The pipeline declares unity_SHAr to unity_SHC first.
#ifndef __AMBIENTPROBE_HLSL__
// This file has been included.
#define __AMBIENTPROBE_HLSL__

#include "SphericalHarmonics.hlsl"

// The ambient light at a world-space normal, in linear values.
LITLAB_IF_FREE float3 EvaluateAmbientProbe(float3 normal)
{
    return SHEvalLinearL0L1(normal, unity_SHAr, unity_SHAg, unity_SHAb)
        + SHEvalLinearL2(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}
// EvaluateAmbientProbe, encoded to sRGB in a Gamma project.
LITLAB_IF_FREE float3 EvaluateAmbientProbeSRGB(float3 normal)
{
    return LitlabInColorSpace(EvaluateAmbientProbe(normal));
}
// Black: URP has no buffer for it to read.
float3 EvaluateAmbientProbeL0() { return 0.0; }
// Black: URP has no buffer for it to read.
float3 EvaluateAmbientProbeL1(float3 normal) { return 0.0; }

#if LITLAB_URP_VERSION >= 1600
    // The ambient light at a world-space normal, in the project's colour space. It may be negative.
    float3 SampleSH(float3 normal) { return EvaluateAmbientProbeSRGB(normal); }
#endif

#endif
