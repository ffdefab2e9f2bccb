// Indirect light: ambient light, lightmaps and reflections.
#ifndef UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED
#define UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/EntityLighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/ImageBasedLighting.hlsl"
#include "BRDF.hlsl"
#include "RealtimeLights.hlsl"
#include "litlab/BakedLight.hlsl"
#include "litlab/Reflections.hlsl"

#if defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK) && !defined(_MIXED_LIGHTING_SUBTRACTIVE)
    #define _MIXED_LIGHTING_SUBTRACTIVE
#endif

// Takes the main light out of a lightmap where a moving object shadows it.
half3 SubtractDirectMainLightFromLightmap(Light mainLight, half3 normalWS, half3 bakedGI)
{
    half3 blocked = mainLight.color * saturate(dot(normalWS, mainLight.direction)) * (1 - mainLight.shadowAttenuation);
    half3 shadowed = max(bakedGI - blocked, _SubtractiveShadowColor.rgb);
    return min(lerp(bakedGI, shadowed, GetMainLightShadowStrength()), bakedGI);
}

// In subtractive mode, puts the main light's real-time shadows into the baked light.
void MixRealtimeAndBakedGI(inout Light light, half3 normalWS, inout half3 bakedGI)
{
#if defined(LIGHTMAP_ON) && defined(_MIXED_LIGHTING_SUBTRACTIVE)
    bakedGI = SubtractDirectMainLightFromLightmap(light, normalWS, bakedGI);
#endif
}

// In subtractive mode, puts the main light's real-time shadows into the baked light. The mask is ignored.
void MixRealtimeAndBakedGI(inout Light light, half3 normalWS, inout half3 bakedGI, half4 shadowMask)
{
    MixRealtimeAndBakedGI(light, normalWS, bakedGI);
}

// Darkens the baked light by ambient occlusion, and in subtractive mode by the main light's shadows.
void MixRealtimeAndBakedGI(inout Light light, half3 normalWS, inout half3 bakedGI, AmbientOcclusionFactor aoFactor)
{
    bakedGI *= aoFactor.indirectAmbientOcclusion;
    MixRealtimeAndBakedGI(light, normalWS, bakedGI);
}

// What a surface and its coat reflect of indirect light, given what each sees mirrored.
half3 litlab_IndirectLight(BRDFData base, BRDFData coat, half coatMask, half3 bakedGI, half3 mirrored,
    half3 mirroredByCoat, half facing)
{
    half fresnel = Pow4(1 - saturate(facing));
    half3 color = EnvironmentBRDF(base, bakedGI, mirrored, fresnel);
#ifdef LITLAB_CLEAR_COAT
    color *= 1 - coatMask * (0.04 + 0.96 * fresnel);
    color += EnvironmentBRDFClearCoat(coat, coatMask, mirroredByCoat, fresnel);
#endif
    return color;
}

// The ambient light and reflections of a surface with a clear coat.
half3 GlobalIllumination(BRDFData brdfData, BRDFData brdfDataClearCoat, float clearCoatMask, half3 bakedGI,
    half occlusion, float3 positionWS, half3 normalWS, half3 viewDirectionWS, float2 normalizedScreenSpaceUV)
{
    half3 ray = reflect(-viewDirectionWS, normalWS), byCoat = 0;
#ifdef LITLAB_CLEAR_COAT
    byCoat = litlab_Reflection(ray, positionWS, brdfDataClearCoat.perceptualRoughness);
#endif
    return occlusion * litlab_IndirectLight(brdfData, brdfDataClearCoat, clearCoatMask, bakedGI,
        litlab_Reflection(ray, positionWS, brdfData.perceptualRoughness), byCoat, dot(normalWS, viewDirectionWS));
}

#ifdef LITLAB_REFLECTS_WITHOUT_SCREEN_UV
    // The ambient light and reflections of a surface with a clear coat. Forward+ needs the screen position too.
    half3 GlobalIllumination(BRDFData brdfData, BRDFData brdfDataClearCoat, float clearCoatMask, half3 bakedGI,
        half occlusion, float3 positionWS, half3 normalWS, half3 viewDirectionWS)
    {
        return GlobalIllumination(brdfData, brdfDataClearCoat, clearCoatMask, bakedGI, occlusion, positionWS, normalWS,
            viewDirectionWS, 0);
    }
#endif

// The ambient light and reflections of a surface.
half3 GlobalIllumination(BRDFData brdfData, half3 bakedGI, half occlusion, float3 positionWS, half3 normalWS,
    half3 viewDirectionWS)
{
    return GlobalIllumination(brdfData, (BRDFData)0, 0, bakedGI, occlusion, positionWS, normalWS, viewDirectionWS, 0);
}

// The ambient light and reflections of a surface with a clear coat, from one probe and with no box projection.
half3 GlobalIllumination(BRDFData brdfData, BRDFData brdfDataClearCoat, float clearCoatMask, half3 bakedGI,
    half occlusion, half3 normalWS, half3 viewDirectionWS)
{
    half3 ray = reflect(-viewDirectionWS, normalWS), byCoat = 0;
#ifdef LITLAB_CLEAR_COAT
    byCoat = GlossyEnvironmentReflection(ray, brdfDataClearCoat.perceptualRoughness, 1);
#endif
    return occlusion * litlab_IndirectLight(brdfData, brdfDataClearCoat, clearCoatMask, bakedGI,
        GlossyEnvironmentReflection(ray, brdfData.perceptualRoughness, 1), byCoat, dot(normalWS, viewDirectionWS));
}

// The ambient light and reflections of a surface, from one probe and with no box projection.
half3 GlobalIllumination(BRDFData brdfData, half3 bakedGI, half occlusion, half3 normalWS, half3 viewDirectionWS)
{
    return GlobalIllumination(brdfData, (BRDFData)0, 0, bakedGI, occlusion, normalWS, viewDirectionWS);
}

#endif
