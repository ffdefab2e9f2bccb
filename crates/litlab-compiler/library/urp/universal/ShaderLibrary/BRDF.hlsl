// How the Lit shader's surface reflects: Lambert, plus an approximation of GGX.
#ifndef UNIVERSAL_BRDF_INCLUDED
#define UNIVERSAL_BRDF_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/BSDF.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Deprecated.hlsl"
#include "SurfaceData.hlsl"

// What a non-metal reflects head-on (rgb), and what it lets in (a).
#define kDielectricSpec half4(0.04, 0.04, 0.04, 0.96)

// A surface in the terms of the lighting formulas; see InitializeBRDFData.
struct BRDFData
{
    half3 albedo;
    // The albedo, less what is reflected at the surface.
    half3 diffuse;
    // The colour reflected head-on: F0.
    half3 specular;
    half reflectivity;
    // 1 - smoothness.
    half perceptualRoughness;
    // perceptualRoughness², at least 1/128.
    half roughness;
    // roughness².
    half roughness2;
    // What is reflected at a grazing angle.
    half grazingTerm;
    // 4 roughness + 2.
    half normalizationTerm;
    half roughness2MinusOne;
};

// The largest channel of a specular colour.
half ReflectivitySpecular(half3 specular) { return max(max(specular.r, specular.g), specular.b); }
// The share of light that is left for diffuse reflection: 0.96 for a non-metal, 0 for a metal.
half OneMinusReflectivityMetallic(half metallic) { return 0.96 - 0.96 * metallic; }
// The metallic value that gives a reflectivity.
half MetallicFromReflectivity(half reflectivity) { return (reflectivity - 0.04) / 0.96; }

// Sets all the fields that follow from roughness.
void litlab_SetRoughness(inout BRDFData brdf, half perceptualRoughness)
{
    half a = max(perceptualRoughness * perceptualRoughness, HALF_MIN_SQRT);
    brdf.perceptualRoughness = perceptualRoughness;
    brdf.roughness = a;
    brdf.roughness2 = max(a * a, HALF_MIN);
    brdf.roughness2MinusOne = brdf.roughness2 - 1;
    brdf.normalizationTerm = 4 * a + 2;
}

// Fills a BRDFData from colours that are already split into diffuse and specular.
void InitializeBRDFDataDirect(half3 albedo, half3 diffuse, half3 specular, half reflectivity,
    half oneMinusReflectivity, half smoothness, inout half alpha, out BRDFData outBRDFData)
{
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
    #if LITLAB_URP_VERSION < 1400
        alpha = reflectivity + oneMinusReflectivity * alpha;
    #endif
#endif
    BRDFData brdf = { albedo, diffuse, specular, reflectivity, 0, 0, 0, saturate(smoothness + reflectivity), 0, 0 };
    litlab_SetRoughness(brdf, 1 - smoothness);
    outBRDFData = brdf;
}

// Fills a BRDFData from colours that are already split, leaving its albedo black.
void InitializeBRDFDataDirect(half3 diffuse, half3 specular, half reflectivity, half oneMinusReflectivity,
    half smoothness, inout half alpha, out BRDFData outBRDFData)
{
    InitializeBRDFDataDirect(0, diffuse, specular, reflectivity, oneMinusReflectivity, smoothness, alpha, outBRDFData);
}

// Fills a BRDFData from a material's values: `specular` under _SPECULAR_SETUP, else `metallic`.
void InitializeBRDFData(half3 albedo, half metallic, half3 specular, half smoothness, inout half alpha,
    out BRDFData outBRDFData)
{
#ifdef _SPECULAR_SETUP
    half reflected = ReflectivitySpecular(specular), entering = 1 - reflected;
#else
    half entering = OneMinusReflectivityMetallic(metallic), reflected = 1 - entering;
    specular = lerp(0.04, albedo, metallic);
#endif
#if defined(_SPECULAR_SETUP) && LITLAB_URP_VERSION < 1400
    half3 diffuse = albedo * (1 - specular);
#else
    half3 diffuse = albedo * entering;
#endif
    InitializeBRDFDataDirect(albedo, diffuse, specular, reflected, entering, smoothness, alpha, outBRDFData);
}

// Fills a BRDFData from a surface.
void InitializeBRDFData(inout SurfaceData surface, out BRDFData brdfData)
{
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdfData);
}

// What a surface reflects head-on under a coat of index 1.5, from what it reflects in air.
half3 ConvertF0ForClearCoat15(half3 f0)
{
#if LITLAB_URP_VERSION < 1400
    return ConvertF0ForAirInterfaceToF0ForClearCoat15(f0);
#else
    return ConvertF0ForAirInterfaceToF0ForClearCoat15Fast(f0);
#endif
}

// Describes a clear coat, and changes the roughness and F0 of the surface that is seen through it.
void InitializeBRDFDataClearCoat(half clearCoatMask, half clearCoatSmoothness, inout BRDFData baseBRDFData,
    out BRDFData outBRDFData)
{
    BRDFData coat = { 1, 1, 1, kDielectricSpec.aaa, kDielectricSpec.rgb, 0.04, 0, 0, 0, 0, 0, 0 };
    coat.grazingTerm = saturate(clearCoatSmoothness + 0.04);
    litlab_SetRoughness(coat, 1 - clearCoatSmoothness);
    outBRDFData = coat;

    half bend = lerp(1, CLEAR_COAT_IETA, clearCoatMask);
    half variance = RoughnessToVariance(Sq(baseBRDFData.perceptualRoughness)) * (bend * bend);
    litlab_SetRoughness(baseBRDFData, sqrt(VarianceToRoughness(variance)));
    baseBRDFData.specular = lerp(baseBRDFData.specular, ConvertF0ForClearCoat15(baseBRDFData.specular), clearCoatMask);
}

#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    #define LITLAB_CLEAR_COAT
#endif

// A surface's clear coat under _CLEARCOAT or _CLEARCOATMAP, else zeros.
BRDFData CreateClearCoatBRDFData(SurfaceData surfaceData, inout BRDFData brdfData)
{
    BRDFData coat = (BRDFData)0;
#ifdef LITLAB_CLEAR_COAT
    InitializeBRDFDataClearCoat(surfaceData.clearCoatMask, surfaceData.clearCoatSmoothness, brdfData, coat);
#endif
    return coat;
}

// How much of the environment a surface mirrors. The Fresnel term is (1 - N·V)⁴.
half3 EnvironmentBRDFSpecular(BRDFData brdfData, half fresnelTerm)
{
    return lerp(brdfData.specular, brdfData.grazingTerm, fresnelTerm) * (1 / (1 + brdfData.roughness2));
}

// What a surface reflects of ambient light and of the environment.
half3 EnvironmentBRDF(BRDFData brdfData, half3 indirectDiffuse, half3 indirectSpecular, half fresnelTerm)
{
    return brdfData.diffuse * indirectDiffuse + EnvironmentBRDFSpecular(brdfData, fresnelTerm) * indirectSpecular;
}

// What a clear coat reflects of the environment.
half3 EnvironmentBRDFClearCoat(BRDFData brdfData, half clearCoatMask, half3 indirectSpecular, half fresnelTerm)
{
    return EnvironmentBRDFSpecular(brdfData, fresnelTerm) * indirectSpecular * clearCoatMask;
}

// The strength of a light's highlight, to be multiplied by the specular colour and by N·L.
half DirectBRDFSpecular(BRDFData brdfData, half3 normalWS, half3 lightDirectionWS, half3 viewDirectionWS)
{
    float3 h = SafeNormalize(float3(lightDirectionWS) + float3(viewDirectionWS));
    float nh = saturate(dot(float3(normalWS), h)), lh = saturate(dot(float3(lightDirectionWS), h));
    float q = nh * nh * brdfData.roughness2MinusOne + 1.00001;
    return brdfData.roughness2 / (q * q * max(lh * lh, 0.1) * brdfData.normalizationTerm);
}

// Diffuse colour plus highlight, to be multiplied by the light's colour and by N·L.
half3 DirectBDRF(BRDFData brdfData, half3 normalWS, half3 lightDirectionWS, half3 viewDirectionWS,
    bool specularHighlightsOff)
{
    if (specularHighlightsOff) return brdfData.diffuse;
    half highlight = DirectBRDFSpecular(brdfData, normalWS, lightDirectionWS, viewDirectionWS);
    return brdfData.diffuse + highlight * brdfData.specular;
}

#ifdef _SPECULARHIGHLIGHTS_OFF
    #define LITLAB_HIGHLIGHTS_OFF true
#else
    #define LITLAB_HIGHLIGHTS_OFF false
#endif

// Diffuse colour plus highlight, to be multiplied by the light's colour and by N·L.
half3 DirectBRDF(BRDFData brdfData, half3 normalWS, half3 lightDirectionWS, half3 viewDirectionWS)
{
    return DirectBDRF(brdfData, normalWS, lightDirectionWS, viewDirectionWS, LITLAB_HIGHLIGHTS_OFF);
}

#endif
