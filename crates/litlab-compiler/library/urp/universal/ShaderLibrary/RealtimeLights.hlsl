// The main light and the additional lights, as a shader gets them.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

#include "AmbientOcclusion.hlsl"
#include "Input.hlsl"
#include "Shadows.hlsl"
#include "LightCookie/LightCookie.hlsl"
#include "Clustering.hlsl"

// One light, as it reaches one point.
struct Light
{
    // The unit direction from the point to the light.
    half3 direction;
    // The colour times the intensity.
    half3 color;
    // The falloff with distance and a spot's cone. It passes 1 within a metre of the light.
    float distanceAttenuation;
    // 1 where lit, 0 in full shadow.
    half shadowAttenuation;
    // The rendering layers that it shines on.
    uint layerMask;
};

#if LITLAB_FORWARD_PLUS && defined(LIGHTMAP_ON) && defined(LIGHTMAP_SHADOW_MIXING)
    #define LITLAB_SKIP_BAKED_LIGHT if (_AdditionalLightsColor[lightIndex].a > 0) continue;
#else
    #define LITLAB_SKIP_BAKED_LIGHT
#endif
#if LITLAB_NAMES_SINCE(1701)
    // In a loop over `lightIndex`, skips a light that is already in the lightmap.
    #define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK LITLAB_SKIP_BAKED_LIGHT
#endif
#ifdef USE_FORWARD_PLUS
    // In a loop over `lightIndex`, skips a light that is already in the lightmap.
    #define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK LITLAB_SKIP_BAKED_LIGHT
#endif

#if LITLAB_FORWARD_PLUS
    // Opens a loop over the point and spot lights, as `lightIndex`. Under Forward+ it ignores the count, and needs a
    // variable called `inputData` with positionWS and normalizedScreenSpaceUV.
    #define LIGHT_LOOP_BEGIN(lightCount) { \
        uint litlab_LightsEnd = URP_FP_DIRECTIONAL_LIGHTS_COUNT \
            + ClusterInit(inputData.normalizedScreenSpaceUV, inputData.positionWS, 0).end; \
        [loop] for (uint lightIndex = URP_FP_DIRECTIONAL_LIGHTS_COUNT; lightIndex < litlab_LightsEnd; ++lightIndex) { \
            LITLAB_SKIP_BAKED_LIGHT
    // Closes LIGHT_LOOP_BEGIN.
    #define LIGHT_LOOP_END } }
#else
    // Opens a loop over the additional lights, as `lightIndex`. Unlike a plain loop, it works under Forward+ too.
    #define LIGHT_LOOP_BEGIN(lightCount) for (uint lightIndex = 0u; lightIndex < lightCount; ++lightIndex) {
    // Closes LIGHT_LOOP_BEGIN.
    #define LIGHT_LOOP_END }
#endif

// Before URP 14, layers are all on unless the variant has _LIGHT_LAYERS.
#if LITLAB_URP_VERSION < 1400 && !defined(_LIGHT_LAYERS)
    #define LITLAB_LAYERS(mask) 255u
#else
    #define LITLAB_LAYERS(mask) mask
#endif

#if LITLAB_NAMES_BEFORE(1400)
    // The object's light layers, one bit each. From URP 14 it is GetMeshRenderingLayer.
    LITLAB_VERSIONED uint GetMeshRenderingLightLayer()
    {
    #ifdef _LIGHT_LAYERS
        return asuint(unity_RenderingLayer.x) & 255;
    #else
        return 255;
    #endif
    }
#endif

// The inverse square of the distance, faded to 0 at the light's range. distanceAttenuation.x is 1/range².
float DistanceAttenuation(float distanceSqr, half2 distanceAttenuation)
{
    float reach = distanceSqr * distanceAttenuation.x;
    return rcp(distanceSqr) * Sq(saturate(1 - reach * reach));
}

// A spot light's cone: 1 within the inner angle, 0 beyond the outer one.
half AngleAttenuation(half3 spotDirection, half3 lightDirection, half2 spotAttenuation)
{
    return Sq(saturate(spotAttenuation.x * dot(lightDirection, spotDirection) + spotAttenuation.y));
}

// Darkens a light by screen-space ambient occlusion, where the variant has that.
Light litlab_Occluded(Light light, AmbientOcclusionFactor aoFactor)
{
#if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
    light.color *= aoFactor.directAmbientOcclusion;
#endif
    return light;
}

// ---- The main light

// The main directional light, with no shadow: shadowAttenuation is 1.
Light GetMainLight()
{
#if !LITLAB_FORWARD_PLUS
    float reaches = unity_LightData.z;
#elif defined(LIGHTMAP_ON) && defined(LIGHTMAP_SHADOW_MIXING)
    float reaches = _MainLightColor.a;
#else
    float reaches = 1;
#endif
    Light light = { _MainLightPosition.xyz, _MainLightColor.rgb, reaches, 1, LITLAB_LAYERS(_MainLightLayerMask) };
    return light;
}

// The main light with its shadow, but no fade or cookie. The coordinate comes from TransformWorldToShadowCoord.
Light GetMainLight(float4 shadowCoord)
{
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}

// The main light with its shadow, fade and cookie. Without baked shadows, pass a mask of ones.
Light GetMainLight(float4 shadowCoord, float3 positionWS, half4 shadowMask)
{
    Light light = GetMainLight();
#ifdef _LIGHT_COOKIES
    light.color *= SampleMainLightCookie(positionWS);
#endif
    light.shadowAttenuation = MainLightShadow(shadowCoord, positionWS, shadowMask, _MainLightOcclusionProbes);
    return light;
}

// The main light with its shadow, fade, cookie and ambient occlusion.
Light GetMainLight(InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor)
{
    return litlab_Occluded(GetMainLight(inputData.shadowCoord, inputData.positionWS, shadowMask), aoFactor);
}

// ---- Additional lights

// How many additional lights this object has. Under Forward+ it is 0: use LIGHT_LOOP_BEGIN.
int GetAdditionalLightsCount()
{
#if LITLAB_FORWARD_PLUS
    return 0;
#else
    return (int)min(unity_LightData.y, _AdditionalLightsCount.x);
#endif
}

// Always 0; it is for lights in structured buffers.
uint GetPerObjectLightIndexOffset() { return 0; }

// Where one of this object's additional lights is in the arrays.
int GetPerObjectLightIndex(uint index)
{
    float4 four = unity_LightIndices[index >> 2];
    return (int)four[index & 3];
}

#if LITLAB_FORWARD_PLUS
    #define LITLAB_LIGHT_SLOT(i) int(i)
#else
    #define LITLAB_LIGHT_SLOT(i) GetPerObjectLightIndex(i)
#endif

// The light at a place in the arrays, with no shadow.
Light GetAdditionalPerObjectLight(int perObjectLightIndex, float3 positionWS)
{
    int slot = perObjectLightIndex;
    float4 source = _AdditionalLightsPosition[slot];
    half4 falloff = _AdditionalLightsAttenuation[slot];
    float3 toLight = source.xyz - source.w * positionWS;
    float squared = max(dot(toLight, toLight), HALF_MIN);

    Light light;
    light.direction = toLight * rsqrt(squared);
    light.color = _AdditionalLightsColor[slot].rgb;
    light.distanceAttenuation = DistanceAttenuation(squared, falloff.xy)
        * AngleAttenuation(_AdditionalLightsSpotDir[slot].xyz, light.direction, falloff.zw);
    light.shadowAttenuation = 1;
    light.layerMask = LITLAB_LAYERS(asuint(_AdditionalLightsLayerMasks[slot]));
    return light;
}

// This object's additional light number i, with no shadow: shadowAttenuation is 1.
Light GetAdditionalLight(uint i, float3 positionWS)
{
    return GetAdditionalPerObjectLight(LITLAB_LIGHT_SLOT(i), positionWS);
}

// An additional light with its shadow, fade and cookie. Without baked shadows, pass a mask of ones.
Light GetAdditionalLight(uint i, float3 positionWS, half4 shadowMask)
{
    int slot = LITLAB_LIGHT_SLOT(i);
    Light light = GetAdditionalPerObjectLight(slot, positionWS);
#ifdef _LIGHT_COOKIES
    light.color *= SampleAdditionalLightCookie(slot, positionWS);
#endif
    light.shadowAttenuation =
        AdditionalLightShadow(slot, positionWS, light.direction, shadowMask, _AdditionalLightsOcclusionProbes[slot]);
    return light;
}

// An additional light with its shadow, fade, cookie and ambient occlusion.
Light GetAdditionalLight(uint i, InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor)
{
    return litlab_Occluded(GetAdditionalLight(i, inputData.positionWS, shadowMask), aoFactor);
}

// The baked shadows that apply to a pixel: its own under a shadow mask, else the light probes'.
half4 CalculateShadowMask(InputData inputData)
{
#if defined(LIGHTMAP_ON) && !defined(SHADOWS_SHADOWMASK)
    return 1;
#elif defined(LIGHTMAP_ON) || defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2)
    return inputData.shadowMask;
#else
    return unity_ProbesOcclusion;
#endif
}

#endif
