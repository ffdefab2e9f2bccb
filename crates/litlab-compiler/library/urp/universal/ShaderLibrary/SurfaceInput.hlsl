// The three textures that most materials have, and helpers that sample them.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#if LITLAB_NAMES_SINCE(1500)
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DebugMipmapStreamingMacros.hlsl"
#endif

// The base colour, with alpha.
TEXTURE2D(_BaseMap);
// The normal map.
TEXTURE2D(_BumpMap);
// The colour of emitted light.
TEXTURE2D(_EmissionMap);
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
// For Unity's Rendering Debugger.
extern float4 _BaseMap_MipInfo, _BaseMap_StreamInfo;
#if LITLAB_URP_VERSION < 1700
    // (1/width, 1/height, width, height) of _BaseMap. From URP 17 the shader declares it.
    LITLAB_VERSIONED float4 _BaseMap_TexelSize;
#elif LITLAB_URP_VERSION == 1700
    extern float4 _BaseMap_TexelSize;
#endif

// The texture's alpha times the colour's. Under _ALPHATEST_ON it discards the pixel if that is below the cutoff.
half Alpha(half albedoAlpha, half4 color, half cutoff)
{
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    albedoAlpha = 1;
#endif
    return AlphaDiscard(albedoAlpha * color.a, cutoff);
}

// Samples a base map; pass it with TEXTURE2D_ARGS.
half4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return SAMPLE_TEXTURE2D(map, state, uv); }

// A normal in tangent space from a normal map. Without _NORMALMAP it is (0, 0, 1).
half3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), half scale = 1)
{
#if !defined(_NORMALMAP)
    return half3(0, 0, 1);
#elif BUMP_SCALE_NOT_SUPPORTED
    return UnpackNormal(SAMPLE_TEXTURE2D(map, state, uv));
#else
    return UnpackNormalScale(SAMPLE_TEXTURE2D(map, state, uv), scale);
#endif
}

// An emission map times a colour. Without _EMISSION it is black.
half3 SampleEmission(float2 uv, half3 emissionColor, TEXTURE2D_PARAM(map, state))
{
#ifdef _EMISSION
    return emissionColor * SAMPLE_TEXTURE2D(map, state, uv).rgb;
#else
    return 0;
#endif
}

#endif
