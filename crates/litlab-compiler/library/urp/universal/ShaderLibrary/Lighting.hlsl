// Lights, shadows and ambient light, and the whole lighting of the Lit, Simple Lit and Baked Lit shaders.
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED

#include "BRDF.hlsl"
#include "Debug/Debugging3D.hlsl"
#include "GlobalIllumination.hlsl"
#include "RealtimeLights.hlsl"
#include "AmbientOcclusion.hlsl"
#include "DBuffer.hlsl"

#ifdef LIGHTMAP_ON
    #define DECLARE_LIGHTMAP_OR_SH(lightmapName, shName, index) float2 lightmapName : TEXCOORD##index
    #define OUTPUT_LIGHTMAP_UV(uv, scaleOffset, OUT) OUT.xy = uv.xy * scaleOffset.xy + scaleOffset.zw;
    #define LITLAB_OUTPUT_SH(normalWS, OUT)
#else
    // Declares the interpolator for baked light: a lightmap coordinate under LIGHTMAP_ON, else ambient light.
    #define DECLARE_LIGHTMAP_OR_SH(lightmapName, shName, index) half3 shName : TEXCOORD##index
    // Under LIGHTMAP_ON, writes the vertex's place in the lightmap.
    #define OUTPUT_LIGHTMAP_UV(uv, scaleOffset, OUT)
    #define LITLAB_OUTPUT_SH(normalWS, OUT) OUT.xyz = SampleSHVertex(normalWS)
#endif
// Without a lightmap, writes the vertex's share of the ambient light, for SAMPLE_GI.
#define OUTPUT_SH(normalWS, OUT) LITLAB_OUTPUT_SH(normalWS, OUT)
#if LITLAB_NAMES_SINCE(1500)
    #define LITLAB_FIRST(first, ...) first
    // OUTPUT_SH for probe volumes: (position, normal, view direction, OUT), and from URP 17 a place for baked shadows.
    #define OUTPUT_SH4(positionWS, normalWS, viewDir, ...) LITLAB_OUTPUT_SH(normalWS, LITLAB_FIRST(__VA_ARGS__, 0))
#endif

// Whether a light shines on this object's layers. Without _LIGHT_LAYERS every light does.
bool litlab_ShinesOnObject(Light light)
{
#if !defined(_LIGHT_LAYERS)
    return true;
#elif LITLAB_URP_VERSION < 1400
    return (light.layerMask & GetMeshRenderingLightLayer()) != 0;
#else
    return (light.layerMask & asuint(unity_RenderingLayer.x)) != 0;
#endif
}

// ---- One light

// Diffuse light: the colour times N·L.
half3 LightingLambert(half3 lightColor, half3 lightDir, half3 normal)
{
    return saturate(dot(lightDir, normal)) * lightColor;
}

// A Blinn-Phong highlight. Here `smoothness` is the exponent of N·H.
half3 LightingSpecular(half3 lightColor, half3 lightDir, half3 normal, half3 viewDir, half4 specular, half smoothness)
{
    float nh = saturate(dot(normal, SafeNormalize(float3(lightDir) + float3(viewDir))));
    return specular.rgb * pow(nh, smoothness) * lightColor;
}

// What a Lit surface with a clear coat reflects of one light.
half3 LightingPhysicallyBased(BRDFData brdfData, BRDFData brdfDataClearCoat, half3 lightColor, half3 lightDirectionWS,
    float lightAttenuation, half3 normalWS, half3 viewDirectionWS, half clearCoatMask, bool specularHighlightsOff)
{
    bool matt = LITLAB_HIGHLIGHTS_OFF || specularHighlightsOff;
    half3 reflected = DirectBDRF(brdfData, normalWS, lightDirectionWS, viewDirectionWS, matt);
#ifdef LITLAB_CLEAR_COAT
    if (!matt)
    {
        half fresnel = 0.04 + 0.96 * Pow4(1 - saturate(dot(normalWS, viewDirectionWS)));
        half highlight = 0.04 * DirectBRDFSpecular(brdfDataClearCoat, normalWS, lightDirectionWS, viewDirectionWS);
        reflected = reflected * (1 - fresnel * clearCoatMask) + highlight * clearCoatMask;
    }
#endif
    return reflected * (lightColor * (lightAttenuation * saturate(dot(normalWS, lightDirectionWS))));
}

// What a Lit surface with a clear coat reflects of one light.
half3 LightingPhysicallyBased(BRDFData brdfData, BRDFData brdfDataClearCoat, Light light, half3 normalWS,
    half3 viewDirectionWS, half clearCoatMask, bool specularHighlightsOff)
{
    float attenuation = light.distanceAttenuation * light.shadowAttenuation;
    return LightingPhysicallyBased(brdfData, brdfDataClearCoat, light.color, light.direction, attenuation, normalWS,
        viewDirectionWS, clearCoatMask, specularHighlightsOff);
}

// What a Lit surface reflects of one light.
half3 LightingPhysicallyBased(BRDFData brdfData, Light light, half3 normalWS, half3 viewDirectionWS,
    bool specularHighlightsOff = false)
{
    return LightingPhysicallyBased(brdfData, (BRDFData)0, light, normalWS, viewDirectionWS, 0, specularHighlightsOff);
}

// What a Lit surface reflects of one light.
half3 LightingPhysicallyBased(BRDFData brdfData, half3 lightColor, half3 lightDirectionWS, float lightAttenuation,
    half3 normalWS, half3 viewDirectionWS)
{
    return LightingPhysicallyBased(brdfData, (BRDFData)0, lightColor, lightDirectionWS, lightAttenuation, normalWS,
        viewDirectionWS, 0, false);
}

// Avoid this overload. As in URP, it takes the view direction for the normal, and the flag for the view direction.
half3 LightingPhysicallyBased(BRDFData brdfData, half3 lightColor, half3 lightDirectionWS, float lightAttenuation,
    half3 normalWS, half3 viewDirectionWS, bool specularHighlightsOff)
{
    return LightingPhysicallyBased(brdfData, (BRDFData)0, lightColor, lightDirectionWS, lightAttenuation,
        viewDirectionWS, (half3)specularHighlightsOff, 0, specularHighlightsOff);
}

// What a Simple Lit surface reflects of one light. The highlight needs _SPECULAR_COLOR or _SPECGLOSSMAP.
half3 CalculateBlinnPhong(Light light, InputData inputData, SurfaceData surfaceData)
{
    half3 arriving = light.color * (light.distanceAttenuation * light.shadowAttenuation);
    half3 color = LightingLambert(arriving, light.direction, inputData.normalWS) * surfaceData.albedo;
#if defined(_ALPHAPREMULTIPLY_ON) && LITLAB_URP_VERSION >= 1400
    color *= surfaceData.alpha;
#endif
#if defined(_SPECULAR_COLOR) || defined(_SPECGLOSSMAP)
    color += LightingSpecular(arriving, light.direction, inputData.normalWS, inputData.viewDirectionWS,
        half4(surfaceData.specular, 1), exp2(1 + 10 * surfaceData.smoothness));
#endif
    return color;
}

// The additional lights' diffuse light at a vertex. It is black unless the variant has _ADDITIONAL_LIGHTS_VERTEX.
half3 VertexLighting(float3 positionWS, half3 normalWS)
{
    half3 sum = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    for (int i = 0; i < GetAdditionalLightsCount(); i++)
    {
        Light light = GetAdditionalLight(i, positionWS);
        if (LITLAB_URP_VERSION < 1400 || litlab_ShinesOnObject(light))
            sum += LightingLambert(light.color * light.distanceAttenuation, light.direction, normalWS);
    }
#endif
    return sum;
}

// ---- All the lights

// A pixel's light, by where it comes from.
struct LightingData
{
    half3 giColor, mainLightColor, additionalLightsColor, vertexLightingColor, emissionColor;
};

// A LightingData with only the baked light and the emission filled in.
LightingData CreateLightingData(InputData inputData, SurfaceData surfaceData)
{
    LightingData parts = (LightingData)0;
    parts.giColor = inputData.bakedGI;
    parts.emissionColor = surfaceData.emission;
    return parts;
}

// All the light times the albedo, plus the emission.
half3 CalculateLightingColor(LightingData lightingData, half3 albedo)
{
    return lightingData.emissionColor + albedo * (lightingData.giColor + lightingData.mainLightColor
        + lightingData.additionalLightsColor + lightingData.vertexLightingColor);
}

// The sum of all the parts, with an alpha.
half4 CalculateFinalColor(LightingData lightingData, half alpha)
{
    return half4(CalculateLightingColor(lightingData, 1), alpha);
}

// All the light times the albedo, plus the emission, in fog. Here `fogCoord` is z in view space.
half4 CalculateFinalColor(LightingData lightingData, half3 albedo, half alpha, float fogCoord)
{
    return half4(MixFog(CalculateLightingColor(lightingData, albedo), litlab_FogFactorAt(fogCoord)), alpha);
}

// How many additional lights the stock lighting visits for each pixel, directional ones included.
#if LITLAB_FORWARD_PLUS
    #define LITLAB_PIXEL_LIGHTS (URP_FP_DIRECTIONAL_LIGHTS_COUNT + URP_FP_PROBES_BEGIN)
#else
    #define LITLAB_PIXEL_LIGHTS uint(GetAdditionalLightsCount())
#endif

// The Lit shader's lighting: every light, ambient light, reflections and emission. Fog is left to MixFog.
half4 UniversalFragmentPBR(InputData inputData, SurfaceData surfaceData)
{
    BRDFData base;
    InitializeBRDFData(surfaceData, base);
    BRDFData coat = CreateClearCoatBRDFData(surfaceData, base);
    half coatMask = surfaceData.clearCoatMask;
    half3 n = inputData.normalWS, v = inputData.viewDirectionWS;
    half4 mask = CalculateShadowMask(inputData);
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData, surfaceData);

    Light sun = GetMainLight(inputData, mask, occlusion);
    MixRealtimeAndBakedGI(sun, n, inputData.bakedGI);
    half3 color = GlobalIllumination(base, coat, coatMask, inputData.bakedGI, occlusion.indirectAmbientOcclusion,
        inputData.positionWS, n, v, inputData.normalizedScreenSpaceUV);
    if (litlab_ShinesOnObject(sun)) color += LightingPhysicallyBased(base, coat, sun, n, v, coatMask, false);
#ifdef _ADDITIONAL_LIGHTS
    [loop] for (uint lightIndex = 0; lightIndex < LITLAB_PIXEL_LIGHTS; lightIndex++)
    {
        LITLAB_SKIP_BAKED_LIGHT
        Light lamp = GetAdditionalLight(lightIndex, inputData, mask, occlusion);
        if (litlab_ShinesOnObject(lamp)) color += LightingPhysicallyBased(base, coat, lamp, n, v, coatMask, false);
    }
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += base.diffuse * inputData.vertexLighting;
#endif
    return half4(color + surfaceData.emission, surfaceData.alpha);
}

// The Lit shader's lighting, from a material's separate values.
half4 UniversalFragmentPBR(InputData inputData, half3 albedo, half metallic, half3 specular, half smoothness,
    half occlusion, half3 emission, half alpha)
{
    SurfaceData surface = { albedo, specular, metallic, smoothness, half3(0, 0, 1), emission, occlusion, alpha, 0, 1 };
    return UniversalFragmentPBR(inputData, surface);
}

// The Simple Lit shader's lighting: every light, ambient light and emission. Fog is left to MixFog.
half4 UniversalFragmentBlinnPhong(InputData inputData, SurfaceData surfaceData)
{
    half4 mask = CalculateShadowMask(inputData);
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData, surfaceData);

    Light sun = GetMainLight(inputData, mask, occlusion);
    MixRealtimeAndBakedGI(sun, inputData.normalWS, inputData.bakedGI, occlusion);
    half3 color = surfaceData.albedo * inputData.bakedGI;
    if (litlab_ShinesOnObject(sun)) color += CalculateBlinnPhong(sun, inputData, surfaceData);
#ifdef _ADDITIONAL_LIGHTS
    [loop] for (uint lightIndex = 0; lightIndex < LITLAB_PIXEL_LIGHTS; lightIndex++)
    {
        LITLAB_SKIP_BAKED_LIGHT
        Light lamp = GetAdditionalLight(lightIndex, inputData, mask, occlusion);
        if (litlab_ShinesOnObject(lamp)) color += CalculateBlinnPhong(lamp, inputData, surfaceData);
    }
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += (LITLAB_URP_VERSION < 1300 ? 1 : surfaceData.albedo) * inputData.vertexLighting;
#endif
    return half4(color + surfaceData.emission, surfaceData.alpha);
}

// The Simple Lit shader's lighting, from a material's separate values.
half4 UniversalFragmentBlinnPhong(InputData inputData, half3 diffuse, half4 specularGloss, half smoothness,
    half3 emission, half alpha, half3 normalTS)
{
    SurfaceData surface = { diffuse, specularGloss.rgb, 0, smoothness, normalTS, emission, 1, alpha, 0, 1 };
    return UniversalFragmentBlinnPhong(inputData, surface);
}

#if LITLAB_NAMES_BEFORE(1300)
    // The Simple Lit shader's lighting as URP 11 and older had it: `shininess` is the exponent of N·H.
    extern half4 UniversalFragmentBlinnPhong(InputData inputData, half3 diffuse, half4 specularGloss, half shininess,
        half3 emission, half alpha)
    {
        half smoothness = (log2(shininess) - 1) / 10;
        return UniversalFragmentBlinnPhong(inputData, diffuse, specularGloss, smoothness, emission, alpha, 0);
    }

    // The names from when URP was the Lightweight pipeline.
    #define LightweightFragmentPBR UniversalFragmentPBR
    #define LightweightFragmentBlinnPhong UniversalFragmentBlinnPhong
#endif

// The Baked Lit shader's lighting: baked light and emission, in fog. inputData.fogCoord is z in view space.
half4 UniversalFragmentBakedLit(InputData inputData, SurfaceData surfaceData)
{
#if defined(_ALPHAPREMULTIPLY_ON) && LITLAB_URP_VERSION < 1400
    surfaceData.albedo *= surfaceData.alpha;
#endif
    LightingData parts = CreateLightingData(inputData, surfaceData);
    parts.giColor *= CreateAmbientOcclusionFactor(inputData, surfaceData).indirectAmbientOcclusion;
    return CalculateFinalColor(parts, surfaceData.albedo, surfaceData.alpha, inputData.fogCoord);
}

// The Baked Lit shader's lighting, from a colour.
half4 UniversalFragmentBakedLit(InputData inputData, half3 color, half alpha, half3 normalTS)
{
    return UniversalFragmentBakedLit(inputData, litlab_PlainSurface(color, alpha));
}

#endif
