// Reading shadow maps, and fading shadows with distance.
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

// The precision of shadow coordinates.
#define unityShadowCoord float
// Two shadow coordinates.
#define unityShadowCoord2 float2
// Three shadow coordinates.
#define unityShadowCoord3 float3
// Four shadow coordinates.
#define unityShadowCoord4 float4
// A matrix of shadow coordinates.
#define unityShadowCoord4x4 float4x4

#if defined(LIGHTMAP_ON) && defined(SHADOWS_SCREEN)
    // UnityGI_Base, not UNITY_SHADOW_ATTENUATION, mixes realtime and baked shadows.
    #define HANDLE_SHADOWS_BLENDING_IN_GI 1
#endif

#if defined(SPOT) && defined(SHADOWS_DEPTH)
    #ifndef SHADOWMAPSAMPLER_DEFINED
        // Says that _ShadowMapTexture is declared.
        #define SHADOWMAPSAMPLER_DEFINED
        // The spot light's shadow map.
        UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
    #endif
    #ifdef SHADOWS_SOFT
        // Says that _ShadowMapTexture and its texel size are declared, which the filters need.
        #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
        // The shadow map's (1/width, 1/height, width, height).
        float4 _ShadowMapTexture_TexelSize;
        // Tap offsets of the mobile soft filter.
        float4 _ShadowOffsets[4];
    #endif
#endif

#include "litlab/ShadowFilters.cginc"

#if defined(SPOT) && defined(SHADOWS_DEPTH)
    // A spot light's shadow at a position from unity_WorldToShadow[0]: 1 is lit.
    fixed UnitySampleShadowmap(float4 coord)
    {
        float3 onMap = coord.xyz / coord.w;
        #ifdef SHADOWS_SOFT
            half lit = UnitySampleShadowmap_PCF3x3(float4(onMap, 1), UnityGetReceiverPlaneDepthBias(onMap, 1));
        #else
            half lit = UNITY_SAMPLE_SHADOW(_ShadowMapTexture, onMap);
        #endif
        return lerp(_LightShadowData.x, 1, lit);
    }
#endif

#ifdef SHADOWS_CUBE
    #ifndef SHADOWS_CUBE_IN_DEPTH_TEX
        #error point light shadows need UnityCG.cginc to be included before AutoLight.cginc and UnityShadowLibrary.cginc
    #endif

    // The point light's shadow cube.
    UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

    // A point light's shadow at an offset from the light: 1 is lit.
    half UnitySampleShadowmap(float3 fromLight)
    {
        // A cube face stores projected depth along its own axis, which is the offset's longest.
        float3 extent = abs(fromLight);
        float along = max(max(extent.x, max(extent.y, extent.z)) - _LightProjectionParams.z, 1e-5) * _LightProjectionParams.w;
        float4 coord = float4(fromLight, 1 - (_LightProjectionParams.y / along - _LightProjectionParams.x));
        #ifdef SHADOWS_SOFT
            // Four taps at the corners of a small tetrahedron.
            const float3 corner = float3(1, -1, 0) / 128;
            half lit = 0.25 * (UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, coord + corner.xxxz)
                + UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, coord + corner.yyxz)
                + UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, coord + corner.yxyz)
                + UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, coord + corner.xyyz));
        #else
            half lit = UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, coord);
        #endif
        return lerp(_LightShadowData.x, 1, lit);
    }
#endif

#if UNITY_LIGHT_PROBE_PROXY_VOLUME
    // The baked shadows of four lights, from the probe volume.
    half4 LPPV_SampleProbeOcclusion(float3 worldPos) { return litlab_ReadProbeVolume(worldPos, 3); }
#endif

// The baked shadows of four lights, one per channel: 1 is lit.
fixed4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 worldPos)
{
    #if !defined(SHADOWS_SHADOWMASK)
        return 1;
    #elif defined(LIGHTMAP_ON)
        return UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV);
    #else
        return unity_ProbesOcclusion;
    #endif
}

// The current light's baked shadow: 1 is lit, as it always is without a shadow mask.
fixed UnitySampleBakedOcclusion(float2 lightmapUV, float3 worldPos)
{
    #ifdef SHADOWS_SHADOWMASK
        return saturate(dot(UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV), unity_OcclusionMaskSelector));
    #else
        return 1;
    #endif
}

// The distance by which shadows fade, from a world position and its view depth.
float UnityComputeShadowFadeDistance(float3 worldPos, float viewDepth)
{
    return lerp(viewDepth, distance(worldPos, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}

// How far shadows have faded at that distance: 0 not at all, 1 wholly.
half UnityComputeShadowFade(float fadeDistance) { return saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w); }

// Hands over from the realtime shadow to the baked one as `fade` goes from 0 to 1.
half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade)
{
    #if defined(SHADOWS_SCREEN) || defined(SHADOWS_DEPTH) || defined(SHADOWS_CUBE)
        #if SHADER_TARGET <= 20 || UNITY_STANDARD_SIMPLE
            return min(realtime, baked);
        #elif defined(LIGHTMAP_SHADOW_MIXING)
            return min(saturate(realtime + fade), baked);
        #else
            return lerp(realtime, baked, fade);
        #endif
    #elif defined(LIGHTMAP_ON) && defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
        // A subtractive lightmap already holds this light.
        return 0;
    #else
        return baked;
    #endif
}

// Applies the distance fade and the baked shadow to a realtime shadow.
half litlab_FadeShadow(half realtime, float2 lightmapUV, float3 worldPos)
{
    float viewDepth = dot(UNITY_MATRIX_V[2].xyz, _WorldSpaceCameraPos - worldPos);
    half fade = UnityComputeShadowFade(UnityComputeShadowFadeDistance(worldPos, viewDepth));
    return UnityMixRealtimeAndBakedShadows(realtime, UnitySampleBakedOcclusion(lightmapUV, worldPos), fade);
}

#endif
