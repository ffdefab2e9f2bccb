// Part of UnityStandardBRDF.cginc: the terms of a microfacet model.
//
// N is the normal, L points to the light, V to the camera, and H lies halfway between L and V.
// Perceptual roughness is 1 - smoothness; roughness, as the formulas use it, is the square of that.

// 1 - smoothness.
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }

// The square of perceptual roughness.
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }

// The square root of roughness.
half RoughnessToPerceptualRoughness(half roughness) { return sqrt(roughness); }

// (1 - smoothness)².
half SmoothnessToRoughness(half smoothness) { return PerceptualRoughnessToRoughness(1 - smoothness); }

// The Blinn-Phong exponent whose highlight matches a perceptual roughness.
half PerceptualRoughnessToSpecPower(half perceptual)
{
    half roughness = perceptual * perceptual;
    return max(2 / max(roughness * roughness, 1e-4) - 2, 1e-4);
}

// The fourth power.
half Pow4(half base) { return (base * base) * (base * base); }
// The fourth power of each component.
float2 Pow4(float2 base) { return (base * base) * (base * base); }
// The fourth power of each component.
half3 Pow4(half3 base) { return (base * base) * (base * base); }
// The fourth power of each component.
half4 Pow4(half4 base) { return (base * base) * (base * base); }
// The fifth power.
half Pow5(half base) { return (base * base) * (base * base) * base; }
// The fifth power of each component.
half2 Pow5(half2 base) { return (base * base) * (base * base) * base; }
// The fifth power of each component.
half3 Pow5(half3 base) { return (base * base) * (base * base) * base; }
// The fifth power of each component.
half4 Pow5(half4 base) { return (base * base) * (base * base) * base; }

// Like normalize, but a zero vector stays zero and does not become NaN.
float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }

// Schlick's Fresnel curve, from the reflectance head-on to that at a grazing angle.
half3 FresnelLerp(half3 headOn, half3 grazing, half cosine) { return lerp(headOn, grazing, Pow5(1 - cosine)); }

// FresnelLerp with a fourth power in place of the fifth.
half3 FresnelLerpFast(half3 headOn, half3 grazing, half cosine) { return lerp(headOn, grazing, Pow4(1 - cosine)); }

// Schlick's Fresnel curve, rising to a full mirror at a grazing angle.
half3 FresnelTerm(half3 headOn, half cosine) { return FresnelLerp(headOn, 1, cosine); }

// Burley's diffuse factor, without the 1/π: rough surfaces brighten at grazing angles, smooth ones darken.
half DisneyDiffuse(half NdotV, half NdotL, half LdotH, half perceptual)
{
    half gain = 2 * perceptual * LdotH * LdotH - 0.5;
    return (1 + gain * Pow5(1 - NdotV)) * (1 + gain * Pow5(1 - NdotL));
}

// Schlick's form of Smith's shadowing and masking, divided by NdotL * NdotV.
half SmithVisibilityTerm(half NdotL, half NdotV, half k) { return 1 / (lerp(NdotL, 1, k) * lerp(NdotV, 1, k) + 1e-5); }

// Smith visibility for the Beckmann distribution. The constant is sqrt(2/π).
half SmithBeckmannVisibilityTerm(half NdotL, half NdotV, half roughness) { return SmithVisibilityTerm(NdotL, NdotV, 0.79788456 * roughness) / 4; }

// Height-correlated Smith visibility for GGX, approximated without square roots.
float SmithJointGGXVisibilityTerm(float NdotL, float NdotV, float roughness)
{
    return 0.5 / (NdotL * lerp(NdotV, 1, roughness) + NdotV * lerp(NdotL, 1, roughness) + 1e-5);
}

// The GGX distribution: how densely the microfacets face along H.
float GGXTerm(float NdotH, float roughness)
{
    float squared = roughness * roughness;
    float spread = 1 + NdotH * (NdotH * squared - NdotH);
    return UNITY_INV_PI * squared / (spread * spread + 1e-7);
}

// The Blinn-Phong distribution, scaled to keep its energy at any exponent.
half NDFBlinnPhongNormalizedTerm(half NdotH, half exponent) { return pow(NdotH, exponent) * (exponent + 2) * UNITY_INV_TWO_PI; }
