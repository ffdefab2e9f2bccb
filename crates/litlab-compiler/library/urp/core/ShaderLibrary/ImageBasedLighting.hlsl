// Reading reflection probes, and sampling the lobes of a surface.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "CommonLighting.hlsl"
#include "CommonMaterial.hlsl"
#include "BSDF.hlsl"
#include "Sampling/Sampling.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
    // The mip level of a reflection probe that is fully rough.
    #define UNITY_SPECCUBE_LOD_STEPS 6
#endif

// The mip level for a perceptual roughness, in a probe whose roughest level is given.
float PerceptualRoughnessToMipmapLevel(float rough, uint roughest) { return (1.7 - 0.7 * rough) * rough * roughest; }
// The mip level of a reflection probe for a perceptual roughness.
float PerceptualRoughnessToMipmapLevel(float rough)
{
    return PerceptualRoughnessToMipmapLevel(rough, (uint)UNITY_SPECCUBE_LOD_STEPS);
}
// The mip level for a perceptual roughness, allowing for the cosine between the normal and the reflection.
float PerceptualRoughnessToMipmapLevel(float rough, float NdotR)
{
    float exponent = (rcp(max(Pow4(rough), FLT_EPS)) - 1.0) / (2.0 * max(NdotR, FLT_EPS));
    return UNITY_SPECCUBE_LOD_STEPS * sqrt(VarianceToRoughness(exponent));
}
// Undoes PerceptualRoughnessToMipmapLevel.
float MipmapLevelToPerceptualRoughness(float level)
{
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

// The normal of a strand that faces the camera most.
float3 ComputeViewFacingNormal(float3 V, float3 strand) { return Orthonormalize(V, strand); }
// Bends a normal so that reflections stretch across a grain.
float3 GetAnisotropicModifiedNormal(float3 grain, float3 N, float3 V, float amount)
{
    return NLerp(N, Orthonormalize(V, grain), amount);
}
// The normal and the perceptual roughness with which a probe imitates anisotropic GGX.
void GetGGXAnisotropicModifiedNormalAndRoughness(
    float3 B, float3 T, float3 N, float3 V, float anisotropy, float rough, out float3 probeNormal, out float probeRough)
{
    float amount = abs(anisotropy);
    probeRough = saturate(1.2 - amount) * rough;
    probeNormal = GetAnisotropicModifiedNormal(anisotropy < 0.0 ? T : B, N, V, amount * saturate(sqrt(rough) * 1.5));
}
// The direction, not of unit length, from which a rough surface reflects most: between the normal and the mirror's.
float3 GetSpecularDominantDir(float3 N, float3 mirrored, float rough, float NdotV)
{
    float gloss = 1.0 - Sq(rough);
    return lerp(N, mirrored, (sqrt(gloss) + Sq(rough)) * saturate(gloss * (gloss + Sq(NdotV))));
}
// Fades a probe out on surfaces that face away from its centre.
float InfluenceFadeNormalWeight(float3 N, float3 fromCentre) { return saturate(1.5 - 2.5 * dot(N, fromCentre)); }

// ---- Importance sampling. `uv` is two numbers from 0 to 1, and the last row of `frame` is the normal

// A direction to the light, as likely as GGX makes its half vector. With `headOn`, V is taken to be the normal.
void SampleGGXDir(float2 uv, float3 V, float3x3 frame, float alpha,
    out float3 L, out float NdotL, out float NdotH, out float VdotH, bool headOn = false)
{
    NdotH = sqrt(SafeDiv(1.0 - uv.x, lerp(1.0, Sq(alpha), uv.x)));
    float3 facet = SphericalToCartesian(uv.y * TWO_PI, NdotH), view = headOn ? float3(0, 0, 1) : mul(frame, V);
    VdotH = saturate(dot(facet, view));
    float3 light = 2.0 * VdotH * facet - view;
    NdotL = light.z;
    L = mul(light, frame);
}
// A half vector, as likely as anisotropic GGX makes it, and the direction to the light that goes with it.
void SampleAnisoGGXDir(
    float2 uv, float3 V, float3 N, float3 T, float3 B, float alphaT, float alphaB, out float3 H, out float3 L)
{
    float2 slope = sqrt(uv.x / (1.0 - uv.x)) * LitlabOnCircle(uv.y) * float2(alphaT, alphaB);
    H = normalize(N + slope.x * T + slope.y * B);
    L = H * (2.0 * saturate(dot(H, V))) - V;
}
// A direction to the light for a matte surface, and its weight, which is 1.
void ImportanceSampleLambert(float2 uv, float3x3 frame, out float3 L, out float NdotL, out float weight)
{
    weight = 1.0;
    L = SampleHemisphereCosine(uv.x, uv.y, frame[2]);
    NdotL = saturate(dot(L, frame[2]));
}
// A direction to the light for GGX, and its weight without Fresnel's term.
void ImportanceSampleGGX(float2 uv, float3 V, float3x3 frame, float alpha, float NdotV,
    out float3 L, out float VdotH, out float NdotL, out float weight)
{
    float facing;
    SampleGGXDir(uv, V, frame, alpha, L, NdotL, facing, VdotH);
    weight = V_SmithJointGGX(NdotL, NdotV, alpha) * NdotL * (4.0 * VdotH / facing);
}
// A texel of the split-sum table: GGX weighted by Schlick's fifth power, GGX alone, and Disney's diffuse less 0.5.
float4 IntegrateGGXAndDisneyDiffuseFGD(float NdotV, float alpha, uint count = 4096)
{
    float3 V = SphericalToCartesian(1.0, 0.0, max(NdotV, FLT_EPS)), sum = 0.0;
    for (uint index = 0u; index < count; index++)
    {
        float3 L;
        float VdotH, NdotL, weight;
        ImportanceSampleGGX(Hammersley2d(index, count), V, k_identity3x3, alpha, V.z, L, VdotH, NdotL, weight);
        sum.xy += NdotL > 0.0 ? weight * float2(F_Schlick(0.0, VdotH), 1.0) : 0.0;
        ImportanceSampleLambert(Hammersley2d(index, count), k_identity3x3, L, NdotL, weight);
        sum.z += NdotL > 0.0 ? DisneyDiffuseNoPI(V.z, NdotL, dot(V, L), sqrt(alpha)) : 0.0;
    }
    return float4(sum / count - float3(0.0, 0.0, 0.5), 0.0);
}

#endif
