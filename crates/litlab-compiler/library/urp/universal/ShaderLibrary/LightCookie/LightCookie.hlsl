// Cookies: pictures that lights project. A pass needs `#pragma multi_compile_fragment _ _LIGHT_COOKIES`.
#ifndef UNIVERSAL_LIGHT_COOKIE_INCLUDED
#define UNIVERSAL_LIGHT_COOKIE_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "../Input.hlsl"
#include "LightCookieInput.hlsl"

#if defined(_LIGHT_COOKIES) && !defined(REQUIRES_WORLD_SPACE_POS_INTERPOLATOR)
    #define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR 1
#endif

// Where a directional light's cookie falls on a point, repeated or clamped as uvWrap says.
float2 ComputeLightCookieUVDirectional(float4x4 worldToLight, float3 positionWS, float4 atlasUVRect, uint2 uvWrap)
{
    float2 uv = 0.5 + 0.5 * mul(worldToLight, float4(positionWS, 1)).xy;
    uv = uvWrap == URP_TEXTURE_WRAP_MODE_REPEAT ? frac(uv) : uvWrap == URP_TEXTURE_WRAP_MODE_CLAMP ? saturate(uv) : uv;
    return atlasUVRect.zw + atlasUVRect.xy * uv;
}

// Where in the atlas a spot light's cookie falls on a point.
float2 ComputeLightCookieUVSpot(float4x4 worldToLight, float3 positionWS, float4 atlasUVRect)
{
    float4 seen = mul(worldToLight, float4(positionWS, 1));
    return atlasUVRect.zw + atlasUVRect.xy * saturate(0.5 + 0.5 * (seen.xy / seen.w));
}

// Where in the atlas a point light's cookie falls on a point.
float2 ComputeLightCookieUVPoint(float4x4 worldToLight, float3 positionWS, float4 atlasUVRect)
{
    float4 seen = mul(worldToLight, float4(positionWS, 1));
    float2 folded = PackNormalOctQuadEncode(normalize(seen.xyz / seen.w));
    return atlasUVRect.zw + atlasUVRect.xy * saturate(0.5 + 0.5 * folded);
}

real3 litlab_CookieColor(real4 texel, float format)
{
    if (format == URP_LIGHT_COOKIE_FORMAT_RGB) return texel.rgb;
    return format == URP_LIGHT_COOKIE_FORMAT_ALPHA ? texel.a : texel.r;
}

// The colour of the main light's cookie at a point; white if it has none.
real3 SampleMainLightCookie(float3 positionWS)
{
    if (!IsMainLightCookieEnabled()) return 1;
    float2 uv = 0.5 + 0.5 * mul(_MainLightWorldToLight, float4(positionWS, 1)).xy;
    return litlab_CookieColor(SampleMainLightCookieTexture(uv), _MainLightCookieTextureFormat);
}

// The colour of an additional light's cookie at a point; white if it has none.
real3 SampleAdditionalLightCookie(int lightIndex, float3 positionWS)
{
    if (!IsLightCookieEnabled(lightIndex)) return 1;
    float4x4 toLight = _AdditionalLightsWorldToLights[lightIndex];
    float4 tile = _AdditionalLightsCookieAtlasUVRects[lightIndex];
    int type = GetLightCookieLightType(lightIndex);
    float2 uv = type == URP_LIGHT_TYPE_SPOT ? ComputeLightCookieUVSpot(toLight, positionWS, tile)
        : type == URP_LIGHT_TYPE_DIRECTIONAL ? ComputeLightCookieUVDirectional(toLight, positionWS, tile, 0)
        : ComputeLightCookieUVPoint(toLight, positionWS, tile);
    return litlab_CookieColor(SampleAdditionalLightsCookieAtlasTexture(uv), _AdditionalLightsCookieAtlasTextureFormat);
}

#endif
