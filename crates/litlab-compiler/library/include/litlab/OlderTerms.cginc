// Part of UnityStandardBRDF.cginc: terms that Standard no longer uses, but tutorials do.

// The dot product, never below 0. Below target 3.0 it is also never above 1.
half DotClamped(half3 first, half3 second) { return SHADER_TARGET < 30 ? saturate(dot(first, second)) : max(dot(first, second), 0); }

// DotClamped of the normal and the direction to the light.
half LambertTerm(half3 normal, half3 lightDir) { return DotClamped(normal, lightDir); }

// DotClamped of the normal and the halfway vector.
half BlinnTerm(half3 normal, half3 halfway) { return DotClamped(normal, halfway); }

// Older name of PerceptualRoughnessToSpecPower.
half RoughnessToSpecPower(half perceptual) { return PerceptualRoughnessToSpecPower(perceptual); }

// Older name of DecodeHDR.
half3 DecodeHDR_NoLinearSupportInSM2(half4 texel, half4 format) { return DecodeHDR(texel, format); }

// Lazarov's Fresnel curve for reflection probes.
half3 LazarovFresnelTerm(half3 headOn, half roughness, half cosine) { return headOn + (1 - headOn) * Pow5(1 - cosine) / (4 - 3 * roughness); }

// Lagarde's Fresnel curve for reflection probes.
half3 SebLagardeFresnelTerm(half3 headOn, half roughness, half cosine) { return FresnelLerp(headOn, max(headOn, roughness), cosine); }

// Cook and Torrance's shadowing and masking, divided by NdotL * NdotV.
half CookTorranceVisibilityTerm(half NdotL, half NdotV, half NdotH, half VdotH)
{
    return min(2 * NdotH * min(NdotL, NdotV) / (VdotH + 1e-5), 1) / (NdotL * NdotV + 1e-4);
}

// Kelemen's visibility.
half KelemenVisibilityTerm(half LdotH) { return 1 / (LdotH * LdotH); }

// Kelemen's visibility, softened by roughness.
half ModifiedKelemenVisibilityTerm(half LdotH, half perceptual) { return KelemenVisibilityTerm(lerp(LdotH, 1, 0.79788456 * perceptual * perceptual)); }

// Separable Smith visibility for GGX.
half SmithGGXVisibilityTerm(half NdotL, half NdotV, half perceptual) { return SmithVisibilityTerm(NdotL, NdotV, perceptual * perceptual / 2); }

// The visibility that plain Blinn-Phong implies: 1.
half ImplicitVisibilityTerm() { return 1; }

// A Blinn-Phong highlight normalised as a whole reflectance function.
half RDFBlinnPhongNormalizedTerm(half NdotH, half exponent) { return NDFBlinnPhongNormalizedTerm(NdotH, exponent) / 4; }

// π/4, squared in a Gamma project.
#define unity_LightGammaCorrectionConsts_PIDiv4 LITLAB_BY_COLOR_SPACE(0.61685028, 0.78539816)
// 1/(2π), squared in a Gamma project.
#define unity_LightGammaCorrectionConsts_HalfDivPI LITLAB_BY_COLOR_SPACE(0.0253303, 0.15915494)
// 8, squared in a Gamma project.
#define unity_LightGammaCorrectionConsts_8 LITLAB_BY_COLOR_SPACE(64, 8)
// sqrt(2/π), squared in a Gamma project.
#define unity_LightGammaCorrectionConsts_SqrtHalfPI LITLAB_BY_COLOR_SPACE(0.63661977, 0.79788)
