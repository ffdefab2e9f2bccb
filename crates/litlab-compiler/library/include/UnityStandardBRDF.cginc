// The three reflection models behind Standard, from the best (BRDF1) to the cheapest (BRDF3).
//
// Each takes the diffuse and specular colours, the share left for diffuse light, smoothness, the unit
// normal, the unit vector to the camera, one light, and the light from the surroundings.
#ifndef UNITY_STANDARD_BRDF_INCLUDED
#define UNITY_STANDARD_BRDF_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"
#include "litlab/Microfacets.cginc"
#include "litlab/OlderTerms.cginc"

#ifdef _SPECULARHIGHLIGHTS_OFF
    #define LITLAB_HIGHLIGHT(strength) 0
#else
    #define LITLAB_HIGHLIGHT(strength) (strength)
#endif

// How much a surface mirrors at a grazing angle.
half litlab_GrazingReflectance(half smoothness, half oneMinusReflectivity) { return saturate(smoothness + 1 - oneMinusReflectivity); }

// The desktop model: Disney diffuse, a GGX highlight with Smith shadowing, and Schlick's Fresnel.
half4 BRDF1_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    float NdotV = abs(dot(normal, viewDir));
    float NdotL = saturate(dot(normal, light.dir));
    float NdotH = saturate(dot(normal, halfway));
    float LdotH = saturate(dot(light.dir, halfway));
    float perceptual = 1 - smoothness;

    // A light's colour leaves out the usual factor of 1/π, so the highlight is multiplied by π to match.
    #if UNITY_BRDF_GGX
        float roughness = max(perceptual * perceptual, 0.002);
        float lobe = UNITY_PI * GGXTerm(NdotH, roughness) * SmithJointGGXVisibilityTerm(NdotL, NdotV, roughness);
    #else
        float roughness = perceptual * perceptual;
        float lobe = UNITY_PI * NDFBlinnPhongNormalizedTerm(NdotH, PerceptualRoughnessToSpecPower(perceptual))
            * SmithBeckmannVisibilityTerm(NdotL, NdotV, roughness);
    #endif
    #ifdef UNITY_COLORSPACE_GAMMA
        lobe = sqrt(max(lobe, 1e-4));
        half mirrored = 1 - 0.28 * roughness * perceptual;
    #else
        half mirrored = 1 / (1 + roughness * roughness);
    #endif

    // A black specular colour turns the highlight off, Fresnel and all.
    float highlight = LITLAB_HIGHLIGHT(any(specular) ? max(lobe * NdotL, 0) : 0);
    half3 direct = diffuse * (DisneyDiffuse(NdotV, NdotL, LdotH, perceptual) * NdotL) + FresnelTerm(specular, LdotH) * highlight;
    half3 reflectance = mirrored * FresnelLerp(specular, litlab_GrazingReflectance(smoothness, oneMinusReflectivity), NdotV);
    return half4(light.color * direct + indirect.diffuse * diffuse + indirect.specular * reflectance, 1);
}

// The highlight of BRDF2: distribution, visibility and Fresnel folded into one fraction.
float litlab_CheapHighlight(float NdotH, float LdotH, half perceptual)
{
    #if UNITY_BRDF_GGX
        float roughness = perceptual * perceptual;
        float spread = 1.00001 + NdotH * NdotH * (roughness * roughness - 1);
        return LITLAB_BY_COLOR_SPACE(
            roughness / (spread * max(LdotH, 0.32) * (roughness + 1.5)),
            roughness * roughness / (4 * spread * spread * max(LdotH * LdotH, 0.1) * (roughness + 0.5)));
    #else
        half exponent = PerceptualRoughnessToSpecPower(perceptual);
        half hidden = LdotH * LdotH * (1 - perceptual) + perceptual * perceptual;
        half lobe = (exponent + 1) * pow(NdotH, exponent) / (8 * hidden * LdotH + 1e-4);
        return LITLAB_BY_COLOR_SPACE(sqrt(max(lobe, 1e-4)), lobe);
    #endif
}

// The mobile model: Lambert diffuse and a simplified GGX highlight.
half4 BRDF2_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    float3 halfway = Unity_SafeNormalize(light.dir + viewDir);
    half perceptual = 1 - smoothness;
    float highlight = LITLAB_HIGHLIGHT(litlab_CheapHighlight(saturate(dot(normal, halfway)), saturate(dot(light.dir, halfway)), perceptual));
    half3 direct = (diffuse + specular * highlight) * saturate(dot(normal, light.dir));

    half mirrored = 1 - perceptual * perceptual * perceptual * LITLAB_BY_COLOR_SPACE(0.28, (0.6 - 0.08 * perceptual));
    half3 reflectance = mirrored * FresnelLerpFast(specular, litlab_GrazingReflectance(smoothness, oneMinusReflectivity), saturate(dot(normal, viewDir)));
    return half4(light.color * direct + indirect.diffuse * diffuse + indirect.specular * reflectance, 1);
}

// The highlight of BRDF3 over 16, by the fourth power of R·L and by roughness.
sampler2D unity_NHxRoughness;

// The colour that BRDF3 gives to direct light. `RdotL4` is the fourth power of the cosine between mirror direction and light.
half3 BRDF3_Direct(half3 diffuse, half3 specular, half RdotL4, half smoothness)
{
    float entry = tex2D(unity_NHxRoughness, float2(RdotL4, 1 - smoothness)).r;
    return diffuse + specular * LITLAB_HIGHLIGHT(16 * entry);
}

// What BRDF3 reflects of the light from the surroundings.
half3 BRDF3_Indirect(half3 diffuse, half3 specular, UnityIndirect indirect, half grazing, half fresnel)
{
    return indirect.diffuse * diffuse + indirect.specular * lerp(specular, grazing, fresnel);
}

// The cheapest model, with a highlight around the mirror direction. Shaders below target 3.0 get it.
half4 BRDF3_Unity_PBS(half3 diffuse, half3 specular, half oneMinusReflectivity, half smoothness,
    float3 normal, float3 viewDir, UnityLight light, UnityIndirect indirect)
{
    half2 fourth = Pow4(float2(dot(reflect(viewDir, normal), light.dir), 1 - saturate(dot(normal, viewDir))));
    half3 direct = BRDF3_Direct(diffuse, specular, fourth.x, smoothness) * saturate(dot(normal, light.dir));
    half grazing = litlab_GrazingReflectance(smoothness, oneMinusReflectivity);
    return half4(light.color * direct + BRDF3_Indirect(diffuse, specular, indirect, grazing, fourth.y), 1);
}

#endif
