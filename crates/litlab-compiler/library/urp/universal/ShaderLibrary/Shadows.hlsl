// Receiving and casting shadows. To receive the main light's, a pass needs
// `#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN`;
// for the others', `_ADDITIONAL_LIGHT_SHADOWS`; and for soft edges, `_SHADOWS_SOFT`.
#ifndef UNIVERSAL_SHADOWS_INCLUDED
#define UNIVERSAL_SHADOWS_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Shadow/ShadowSamplingTent.hlsl"
#include "Core.hlsl"
#if LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"
#endif
#if LITLAB_URP_VERSION >= 1701
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#endif
#include "Shadows.deprecated.hlsl"
#include "litlab/ShadowFilters.hlsl"

#define MAX_SHADOW_CASCADES 4
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR

#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    #define LITLAB_SCREEN_SHADOWS
#endif
#ifndef _RECEIVE_SHADOWS_OFF
    #if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
        // Defined when this variant receives the main light's shadows.
        #define MAIN_LIGHT_CALCULATE_SHADOWS
    #endif
    #if defined(_MAIN_LIGHT_SHADOWS) || defined(LITLAB_SCREEN_SHADOWS)
        // Defined when the shadow coordinate can come from the vertex stage. With cascades it cannot.
        #define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
    #endif
    #ifdef _ADDITIONAL_LIGHT_SHADOWS
        // Defined when this variant receives the shadows of point and spot lights.
        #define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    #endif
#endif
#if defined(LIGHTMAP_ON) || defined(LIGHTMAP_SHADOW_MIXING) || defined(SHADOWS_SHADOWMASK)
    // Defined when this variant may have baked shadows.
    #define CALCULATE_BAKED_SHADOWS
#endif

#define SHADOWMASK_NAME unity_ShadowMask
#define SHADOWMASK_SAMPLER_NAME samplerunity_ShadowMask
#define SHADOWMASK_SAMPLE_EXTRA_ARGS
#if !defined(LIGHTMAP_ON)
    // The baked shadows at a lightmap coordinate. It brings its own semicolon, so it has to end a statement.
    #define SAMPLE_SHADOWMASK(uv) unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    #define SAMPLE_SHADOWMASK(uv) SAMPLE_TEXTURE2D(unity_ShadowMask, samplerunity_ShadowMask, uv);
#else
    #define SAMPLE_SHADOWMASK(uv) half4(1, 1, 1, 1);
#endif

// ---- Uniforms

// The main light's shadow map, with its cascades side by side.
TEXTURE2D_SHADOW(_MainLightShadowmapTexture);
// The shadow maps of all point and spot lights.
TEXTURE2D_SHADOW(_AdditionalLightsShadowmapTexture);
// The main light's shadows as the camera sees them, under the Screen Space Shadows feature.
TEXTURE2D_X(_ScreenSpaceShadowmapTexture);
#if LITLAB_URP_VERSION >= 1400
    // Compares with four texels of a shadow map, and blends the results.
    extern SAMPLER_CMP(sampler_LinearClampCompare);
#endif

CBUFFER_START(LightShadows)
// World space to each cascade's place in the shadow map. The last is for points beyond all cascades.
float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES + 1];
// The centre (xyz) of the sphere that a cascade covers.
float4 _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1, _CascadeShadowSplitSpheres2,
    _CascadeShadowSplitSpheres3;
// The squared radius of each cascade's sphere.
float4 _CascadeShadowSplitSphereRadii;
// (strength, soft quality or 0, and the scale and offset that make a squared distance into a fade).
float4 _MainLightShadowParams;
#define _MainLightShadowData _MainLightShadowParams
// The scale (x) and offset (y) that make a squared distance into the fade of additional shadows.
float4 _AdditionalShadowFadeParams;
// (1/width, 1/height, width, height) of a shadow map.
float4 _MainLightShadowmapSize, _AdditionalShadowmapSize;
// Offsets of half a texel, for the four-tap filter.
float4 _MainLightShadowOffset0, _MainLightShadowOffset1, _AdditionalShadowOffset0, _AdditionalShadowOffset1;
#if LITLAB_NAMES_BEFORE(1400)
    // Offsets of half a texel, for the four-tap filter.
    LITLAB_VERSIONED float4 _MainLightShadowOffset2, _MainLightShadowOffset3, _AdditionalShadowOffset2,
        _AdditionalShadowOffset3;
#endif
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS) || LITLAB_NAMES_BEFORE(1400)
    // For each additional light: (strength, soft quality or 0, 1 for a point light, its first map or -1).
    LITLAB_VERSIONED float4 _AdditionalShadowParams[LITLAB_LIGHT_SLOTS];
    // World space to each map's place in the atlas: one for a spot light, six for a point light.
    LITLAB_VERSIONED float4x4 _AdditionalLightsWorldToShadow[LITLAB_LIGHT_SLOTS];
#endif
CBUFFER_END

// While a shadow map is drawn: the depth bias (x) and normal bias (y) in world units, and the type of light (z).
float4 _ShadowBias;

// ---- The main light

// (strength, soft quality or 0, fade scale, fade offset) of the main light's shadows.
half4 GetMainLightShadowParams() { return _MainLightShadowParams; }
// How dark the main light's shadows are, from 0 to 1.
half GetMainLightShadowStrength() { return _MainLightShadowParams.x; }

// What SampleShadowmap needs to know of the main light's map.
ShadowSamplingData GetMainLightShadowSamplingData()
{
    return litlab_SamplingData(_MainLightShadowOffset0, _MainLightShadowOffset1, _MainLightShadowmapSize,
        _MainLightShadowParams.y);
}

// The first cascade whose sphere holds a point, or 4 if none does.
half ComputeCascadeIndex(float3 positionWS)
{
    float3 a = positionWS - _CascadeShadowSplitSpheres0.xyz, b = positionWS - _CascadeShadowSplitSpheres1.xyz;
    float3 c = positionWS - _CascadeShadowSplitSpheres2.xyz, d = positionWS - _CascadeShadowSplitSpheres3.xyz;
    half4 inside = float4(dot(a, a), dot(b, b), dot(c, c), dot(d, d)) < _CascadeShadowSplitSphereRadii;
    return 4 - dot(saturate(inside - half4(0, inside.xyz)), half4(4, 3, 2, 1));
}

// A point's place in the main light's shadow map. Call it per pixel: a triangle can span two cascades.
float4 TransformWorldToShadowCoord(float3 positionWS)
{
#if defined(LITLAB_SCREEN_SHADOWS) && LITLAB_URP_VERSION >= 1701
    return float4(ComputeNormalizedDeviceCoordinatesWithZ(positionWS, GetWorldToHClipMatrix()), 1);
#elif defined(_MAIN_LIGHT_SHADOWS_CASCADE)
    return float4(mul(_MainLightWorldToShadow[(int)ComputeCascadeIndex(positionWS)], float4(positionWS, 1)).xyz, 0);
#else
    return float4(mul(_MainLightWorldToShadow[0], float4(positionWS, 1)).xyz, 0);
#endif
}

// A vertex's coordinate for the main light's shadows.
float4 GetShadowCoord(VertexPositionInputs vertexInput)
{
#ifdef LITLAB_SCREEN_SHADOWS
    return ComputeScreenPos(vertexInput.positionCS);
#else
    return TransformWorldToShadowCoord(vertexInput.positionWS);
#endif
}

// The screen-space shadows at a result of ComputeScreenPos.
half SampleScreenSpaceShadowmap(float4 shadowCoord)
{
    float2 uv = UnityStereoTransformScreenSpaceTex(shadowCoord.xy / max(shadowCoord.w, 0.00001));
    return SAMPLE_TEXTURE2D_X(_ScreenSpaceShadowmapTexture, sampler_ScreenSpaceShadowmapTexture, uv).r;
}

// How much of the main light gets through, with the given strength and filter.
extern half MainLightRealtimeShadow(float4 shadowCoord, half4 shadowParams, ShadowSamplingData samplingData)
{
#if !defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    return 1;
#elif defined(LITLAB_SCREEN_SHADOWS)
    return SampleScreenSpaceShadowmap(shadowCoord);
#else
    return SampleShadowmap(_MainLightShadowmapTexture, sampler_MainLightShadowmapTexture, shadowCoord, samplingData,
        shadowParams, false);
#endif
}

// How much of the main light gets through: 1 is all. It does not fade with distance; MainLightShadow does.
half MainLightRealtimeShadow(float4 shadowCoord)
{
    return MainLightRealtimeShadow(shadowCoord, _MainLightShadowParams, GetMainLightShadowSamplingData());
}

// A ramp from 0 to 1 over the squared distance from the camera.
half litlab_ShadowFade(float3 positionWS, float2 ramp)
{
    float3 fromCamera = positionWS - _WorldSpaceCameraPos;
    return saturate(dot(fromCamera, fromCamera) * ramp.x + ramp.y);
}

// How far the main light's shadows have faded: 0 nearby, 1 at the shadow distance.
half GetMainLightShadowFade(float3 positionWS) { return litlab_ShadowFade(positionWS, _MainLightShadowParams.zw); }
// An older fade: the square of GetMainLightShadowFade.
float GetShadowFade(float3 positionWS) { return Sq(GetMainLightShadowFade(positionWS)); }

// An older way to fade a shadow, by the square of GetShadowFade.
float ApplyShadowFade(float shadowAttenuation, float3 positionWS)
{
    return lerp(shadowAttenuation, 1, Sq(GetShadowFade(positionWS)));
}

// ---- Additional lights. Their `lightIndex` is a place in the arrays; see GetPerObjectLightIndex.

// (strength, soft quality or 0, 1 for a point light, its first map or -1) of an additional light's shadows.
half4 GetAdditionalLightShadowParams(int lightIndex)
{
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS) || LITLAB_URP_VERSION < 1400
    return _AdditionalShadowParams[lightIndex];
#else
    return half4(0, 0, 0, -1);
#endif
}

// How dark an additional light's shadows are. The spelling is URP's.
half GetAdditionalLightShadowStrenth(int lightIndex)
{
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS) || LITLAB_URP_VERSION < 1400
    return _AdditionalShadowParams[lightIndex].x;
#else
    return 1;
#endif
}

// What SampleShadowmap needs to know of the additional lights' atlas. URP 12 takes no index.
#if LITLAB_NAMES_BEFORE(1400)
ShadowSamplingData GetAdditionalLightShadowSamplingData(int lightIndex = 0)
#else
ShadowSamplingData GetAdditionalLightShadowSamplingData(int lightIndex)
#endif
{
    return litlab_SamplingData(_AdditionalShadowOffset0, _AdditionalShadowOffset1, _AdditionalShadowmapSize,
        GetAdditionalLightShadowParams(lightIndex).y);
}

// How much of an additional light gets through, with the given strength and filter.
extern half AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS, half3 lightDirection, half4 shadowParams,
    ShadowSamplingData samplingData)
{
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    int map = shadowParams.w;
    if (map >= 0)
    {
        if (shadowParams.z != 0) map += (int)CubeMapFaceID(-lightDirection);
        float4 coord = mul(_AdditionalLightsWorldToShadow[map], float4(positionWS, 1));
        return SampleShadowmap(_AdditionalLightsShadowmapTexture, sampler_AdditionalLightsShadowmapTexture, coord,
            samplingData, shadowParams, true);
    }
#endif
    return 1;
}

// How much of an additional light gets through: 1 is all. The direction is from the point to the light.
half AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS, half3 lightDirection)
{
    return AdditionalLightRealtimeShadow(lightIndex, positionWS, lightDirection,
        GetAdditionalLightShadowParams(lightIndex), GetAdditionalLightShadowSamplingData(lightIndex));
}

// How much of a spot light gets through. A point light needs the overload with a direction.
half AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS)
{
    return AdditionalLightRealtimeShadow(lightIndex, positionWS, half3(1, 0, 0));
}

// How far additional lights' shadows have faded: 0 nearby, 1 at the shadow distance.
half GetAdditionalLightShadowFade(float3 positionWS)
{
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS) || LITLAB_URP_VERSION < 1400
    return litlab_ShadowFade(positionWS, _AdditionalShadowFadeParams.xy);
#else
    return 1;
#endif
}

// ---- Real-time and baked shadows together

// A light's channel of a shadow mask; 1 if it has none.
half BakedShadow(half4 shadowMask, half4 occlusionProbeChannels)
{
#if LITLAB_URP_VERSION >= 1701 && !defined(CALCULATE_BAKED_SHADOWS)
    return 1;
#else
    return 1 + dot(occlusionProbeChannels, shadowMask - 1);
#endif
}

// A light's channel of a shadow mask, weakened by the shadows' strength in shadowParams.x.
extern half BakedShadow(half4 shadowMask, half4 occlusionProbeChannels, half4 shadowParams)
{
    return 1 + dot(occlusionProbeChannels, shadowMask - 1) * shadowParams.x;
}

// Real-time shadows give way to baked ones as they fade; under LIGHTMAP_SHADOW_MIXING the darker counts.
half MixRealtimeAndBakedShadows(half realtimeShadow, half bakedShadow, half shadowFade)
{
#ifdef LIGHTMAP_SHADOW_MIXING
    return min(bakedShadow, lerp(realtimeShadow, 1, shadowFade));
#else
    return lerp(realtimeShadow, bakedShadow, shadowFade);
#endif
}

// A light's baked shadow in this variant. Only from URP 17.1 does the shadows' strength apply to it.
half litlab_BakedShadow(half4 shadowMask, half4 channels, half strength)
{
#if !defined(CALCULATE_BAKED_SHADOWS)
    return 1;
#elif LITLAB_URP_VERSION >= 1701
    return BakedShadow(shadowMask, channels, strength);
#else
    return BakedShadow(shadowMask, channels);
#endif
}

// How much of the main light gets through, with the fade and baked shadows.
half MainLightShadow(float4 shadowCoord, float3 positionWS, half4 shadowMask, half4 occlusionProbeChannels)
{
    half baked = litlab_BakedShadow(shadowMask, occlusionProbeChannels, _MainLightShadowParams.x);
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return MixRealtimeAndBakedShadows(MainLightRealtimeShadow(shadowCoord), baked, GetMainLightShadowFade(positionWS));
#else
    return baked;
#endif
}

// How much of an additional light gets through, with the fade and baked shadows.
half AdditionalLightShadow(int lightIndex, float3 positionWS, half3 lightDirection, half4 shadowMask,
    half4 occlusionProbeChannels)
{
    half baked = litlab_BakedShadow(shadowMask, occlusionProbeChannels, GetAdditionalLightShadowStrenth(lightIndex));
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    half realtime = AdditionalLightRealtimeShadow(lightIndex, positionWS, lightDirection);
    return MixRealtimeAndBakedShadows(realtime, baked, GetAdditionalLightShadowFade(positionWS));
#else
    return baked;
#endif
}

// ---- Casting

// Moves a caster's vertex away from the light and inwards along its normal, so that it does not shadow itself.
float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 lightDirection)
{
    float slant = 1 - saturate(dot(normalWS, lightDirection));
    return positionWS + _ShadowBias.x * lightDirection + slant * _ShadowBias.y * normalWS;
}

#if LITLAB_NAMES_SINCE(1500)
    // 1 while a spot light's shadow map is drawn.
    LITLAB_VERSIONED half IsSpotLight() { return round(_ShadowBias.z) == 0; }
    // 1 while a directional light's shadow map is drawn.
    LITLAB_VERSIONED half IsDirectionalLight() { return round(_ShadowBias.z) == 1; }
    // 1 while a point light's shadow map is drawn.
    LITLAB_VERSIONED half IsPointLight() { return round(_ShadowBias.z) == 2; }

    // Flattens a caster that is before a directional light's near plane onto it, so that it is not clipped.
    LITLAB_VERSIONED float4 ApplyShadowClamping(float4 positionCS)
    {
        if (round(_ShadowBias.z) == 1) positionCS.z = min(positionCS.z, positionCS.w);
        return positionCS;
    }
#endif

#endif
