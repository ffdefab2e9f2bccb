// The textures and uniforms of light cookies.
#ifndef UNIVERSAL_LIGHT_COOKIE_INPUT_INCLUDED
#define UNIVERSAL_LIGHT_COOKIE_INPUT_INCLUDED

#include "LightCookieTypes.hlsl"

// The main light's cookie.
TEXTURE2D(_MainLightCookieTexture);
SAMPLER(sampler_MainLightCookieTexture);
// The cookies of all additional lights. A point light's is an octahedral map.
TEXTURE2D(_AdditionalLightsCookieAtlasTexture);
#if LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"
    #define LITLAB_COOKIE_SAMPLER sampler_LinearClamp
#else
    SAMPLER(sampler_AdditionalLightsCookieAtlasTexture);
    #define LITLAB_COOKIE_SAMPLER sampler_AdditionalLightsCookieAtlasTexture
#endif

CBUFFER_START(LightCookies)
// World space to the main light's cookie, which spans -1 to 1.
float4x4 _MainLightWorldToLight;
// One of URP_LIGHT_COOKIE_FORMAT_NONE, _RGB, _ALPHA and _RED.
float _MainLightCookieTextureFormat, _AdditionalLightsCookieAtlasTextureFormat;
// A bit for each additional light that has a cookie; read them with asuint.
float _AdditionalLightsCookieEnableBits[(LITLAB_LIGHT_SLOTS + 31) / 32];
// For each additional light: world space to its cookie's space.
float4x4 _AdditionalLightsWorldToLights[LITLAB_LIGHT_SLOTS];
// For each additional light: its cookie's size (xy) and place (zw) in the atlas.
float4 _AdditionalLightsCookieAtlasUVRects[LITLAB_LIGHT_SLOTS];
// For each additional light: 0 spot, 1 directional, 2 point.
float _AdditionalLightsLightTypes[LITLAB_LIGHT_SLOTS];
CBUFFER_END

// World space to an additional light's cookie.
float4x4 GetLightCookieWorldToLightMatrix(int lightIndex) { return _AdditionalLightsWorldToLights[lightIndex]; }
// The size (xy) and place (zw) of an additional light's cookie in the atlas.
float4 GetLightCookieAtlasUVRect(int lightIndex) { return _AdditionalLightsCookieAtlasUVRects[lightIndex]; }
// 0 for a spot light, 1 for a directional one, 2 for a point light.
int GetLightCookieLightType(int lightIndex) { return (int)_AdditionalLightsLightTypes[lightIndex]; }
// Whether the main light has a cookie.
bool IsMainLightCookieEnabled() { return _MainLightCookieTextureFormat != URP_LIGHT_COOKIE_FORMAT_NONE; }
// Whether the main light's cookie is coloured.
bool IsMainLightCookieTextureRGBFormat() { return _MainLightCookieTextureFormat == 0; }
// Whether the main light's cookie is in alpha.
bool IsMainLightCookieTextureAlphaFormat() { return _MainLightCookieTextureFormat == 1; }
// Whether the atlas of cookies is coloured.
bool IsAdditionalLightsCookieAtlasTextureRGBFormat() { return _AdditionalLightsCookieAtlasTextureFormat == 0; }
// Whether the atlas of cookies is in alpha.
bool IsAdditionalLightsCookieAtlasTextureAlphaFormat() { return _AdditionalLightsCookieAtlasTextureFormat == 1; }

// Whether an additional light has a cookie.
bool IsLightCookieEnabled(int lightIndex)
{
    uint slot = lightIndex;
    return (asuint(_AdditionalLightsCookieEnableBits[slot >> 5]) >> (slot & 31) & 1) != 0;
}

// Samples the main light's cookie.
real4 SampleMainLightCookieTexture(float2 uv)
{
    return _MainLightCookieTexture.Sample(sampler_MainLightCookieTexture, uv);
}

// Samples the atlas of cookies.
real4 SampleAdditionalLightsCookieAtlasTexture(float2 uv)
{
    return _AdditionalLightsCookieAtlasTexture.SampleLevel(LITLAB_COOKIE_SAMPLER, uv, 0);
}

#endif
