// Helpers for the deferred path's light shaders, which litlab checks but does not run. Include UnityCG.cginc first.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED

// Neighbouring pixels may belong to different surfaces, so their derivatives mean nothing.
#undef UNITY_USE_RECEIVER_PLANE_BIAS
#include "UnityShadowLibrary.cginc"

// The scene's depth.
UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
// The light's colour, times its intensity.
float4 _LightColor;
// The way that a directional light shines.
float4 _LightDir;
// The light's (position, 1/range²).
float4 _LightPos;
// 1 when the light is drawn as a full-screen quad, 0 as a volume.
float _LightAsQuad;
// Terms of the fade to lightmaps.
float4 unity_LightmapFade;
// World space to the cookie's space.
float4x4 unity_WorldToLight;
// The distance falloff, indexed by (distance/range)².
sampler2D _LightTextureB0;
#ifdef POINT_COOKIE
    // The cookie, in alpha.
    samplerCUBE _LightTexture0;
#else
    // The cookie, in alpha.
    sampler2D _LightTexture0;
#endif
#ifdef SHADOWS_SCREEN
    // The directional light's shadows for each pixel of the screen.
    sampler2D _ShadowMapTexture;
#endif
#ifdef SHADOWS_SHADOWMASK
    // The G-buffer's baked shadows.
    sampler2D _CameraGBufferTexture4;
#endif

// The output of vert_deferred.
struct unity_v2f_deferred
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// The vertex program of a light's volume. A full-screen quad brings its view rays in its normals.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 quadRay : NORMAL)
{
    float4 clipPos = UnityObjectToClipPos(vertex);
    unity_v2f_deferred o = { clipPos, ComputeScreenPos(clipPos), lerp(float3(-1, -1, 1) * UnityObjectToViewPos(vertex), quadRay, _LightAsQuad) };
    return o;
}

// The light's baked shadow at a screen UV.
half UnityDeferredSampleShadowMask(float2 uv)
{
    #ifdef SHADOWS_SHADOWMASK
        return saturate(dot(unity_OcclusionMaskSelector, tex2D(_CameraGBufferTexture4, uv)));
    #else
        return 1;
    #endif
}

// The light's realtime shadow. `position` is relative to a point light, and in world space for the others.
half UnityDeferredSampleRealtimeShadow(half fade, float3 position, float2 uv)
{
    #if defined(SHADOWS_CUBE)
        return UnitySampleShadowmap(position);
    #elif defined(SHADOWS_DEPTH) && defined(SPOT)
        return UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(position, 1)));
    #elif defined(SHADOWS_SCREEN)
        return tex2D(_ShadowMapTexture, uv).r;
    #else
        return 1;
    #endif
}

// The light's realtime and baked shadows together.
half UnityDeferredComputeShadow(float3 position, float fadeDistance, float2 uv)
{
    half fade = UnityComputeShadowFade(fadeDistance);
    return UnityMixRealtimeAndBakedShadows(UnityDeferredSampleRealtimeShadow(fade, position, uv), UnityDeferredSampleShadowMask(uv), fade);
}

// Finds the surface behind a pixel of the light's volume, and how much light reaches it from where.
void UnityDeferredCalculateLightParams(unity_v2f_deferred i,
    out float3 worldPos, out float2 uv, out half3 toLight, out float attenuation, out float fadeDistance)
{
    uv = i.uv.xy / i.uv.w;
    float depth = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, uv));
    worldPos = mul(unity_CameraToWorld, float4(i.ray * (depth / i.ray.z), 1)).xyz;
    fadeDistance = UnityComputeShadowFadeDistance(worldPos, depth);

    float3 fromLight = worldPos - _LightPos.xyz;
    #ifdef SHADOWS_CUBE
        attenuation = UnityDeferredComputeShadow(fromLight, fadeDistance, uv);
    #else
        attenuation = UnityDeferredComputeShadow(worldPos, fadeDistance, uv);
    #endif
    #if defined(POINT) || defined(POINT_COOKIE) || defined(SPOT)
        toLight = normalize(-fromLight);
        attenuation *= tex2D(_LightTextureB0, (dot(fromLight, fromLight) * _LightPos.w).xx).r;
    #else
        toLight = -_LightDir.xyz;
    #endif

    float4 cookie = mul(unity_WorldToLight, float4(worldPos, 1));
    #if defined(SPOT)
        attenuation *= (cookie.w < 0) * tex2Dlod(_LightTexture0, float4(cookie.xy / cookie.w, 0, 0)).a;
    #elif defined(POINT_COOKIE)
        attenuation *= texCUBElod(_LightTexture0, float4(cookie.xyz, 0)).a;
    #elif defined(DIRECTIONAL_COOKIE)
        attenuation *= tex2Dlod(_LightTexture0, float4(cookie.xy, 0, 0)).a;
    #endif
}

#endif
