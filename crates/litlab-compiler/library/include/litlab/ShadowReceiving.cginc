// Part of AutoLight.cginc: two families of macros that receive shadows.
//
// SHADOW_COORDS, TRANSFER_SHADOW and SHADOW_ATTENUATION are the older one. The UNITY_ family adds the
// fade at the shadow distance and baked shadows, and is what UNITY_LIGHT_ATTENUATION reads.

#if defined(SHADOWS_SCREEN)
    // The directional light's shadows, already worked out for each pixel of the screen.
    UNITY_DECLARE_SCREENSPACE_SHADOWMAP(_ShadowMapTexture);

    // The directional light's shadow at a ComputeScreenPos coordinate: 1 is lit.
    fixed unitySampleShadow(float4 screenPos) { return UNITY_SAMPLE_SCREEN_SHADOW(_ShadowMapTexture, screenPos); }
#endif

// SHADOWS_DEPTH without SPOT means a caster pass, and there the older family is not defined.
#if defined(SHADOWS_CUBE)
    // In a vertex output: the field `_ShadowCoord` in TEXCOORD`n`.
    #define SHADOW_COORDS(n) float3 _ShadowCoord : TEXCOORD##n;
    // In a vertex program: fills `o._ShadowCoord`. Needs `v.vertex`.
    #define TRANSFER_SHADOW(o) o._ShadowCoord.xyz = mul(unity_ObjectToWorld, v.vertex).xyz - _LightPositionRange.xyz;
    // The shadow at this pixel: 1 is lit.
    #define SHADOW_ATTENUATION(i) UnitySampleShadowmap(i._ShadowCoord)
    // `i._ShadowCoord` as a float4.
    #define READ_SHADOW_COORDS(i) float4(i._ShadowCoord.xyz, 1)
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    // In a vertex output: the field `_ShadowCoord` in TEXCOORD`n`.
    #define SHADOW_COORDS(n) float4 _ShadowCoord : TEXCOORD##n;
    // In a vertex program: fills `o._ShadowCoord`. Needs `v.vertex`.
    #define TRANSFER_SHADOW(o) o._ShadowCoord = mul(unity_WorldToShadow[0], mul(unity_ObjectToWorld, v.vertex));
    // The shadow at this pixel: 1 is lit.
    #define SHADOW_ATTENUATION(i) UnitySampleShadowmap(i._ShadowCoord)
#elif defined(SHADOWS_SCREEN)
    // In a vertex output: the field `_ShadowCoord` in TEXCOORD`n`.
    #define SHADOW_COORDS(n) float4 _ShadowCoord : TEXCOORD##n;
    // In a vertex program: fills `o._ShadowCoord`. Needs the clip-space position in `o.pos`.
    #define TRANSFER_SHADOW(o) o._ShadowCoord = ComputeScreenPos(o.pos);
    // The shadow at this pixel: 1 is lit.
    #define SHADOW_ATTENUATION(i) unitySampleShadow(i._ShadowCoord)
#elif !defined(SHADOWS_DEPTH)
    // In a vertex output: the field `_ShadowCoord` in TEXCOORD`n`, in variants with shadows.
    #define SHADOW_COORDS(n)
    // In a vertex program: fills `o._ShadowCoord`, in variants with shadows. Needs `v.vertex` and `o.pos`.
    #define TRANSFER_SHADOW(o)
    // The shadow at this pixel: 1 is lit, as it always is in variants without shadows.
    #define SHADOW_ATTENUATION(i) 1.0
    // `i._ShadowCoord` as a float4, in variants with shadows.
    #define READ_SHADOW_COORDS(i) 0
#endif
#ifndef READ_SHADOW_COORDS
    // `i._ShadowCoord` as a float4.
    #define READ_SHADOW_COORDS(i) i._ShadowCoord
#endif

// The light's shadow at a point, faded out towards the shadow distance: 1 is lit.
half UnityComputeForwardShadows(float2 lightmapUV, float3 worldPos, float4 screenPos)
{
    #if defined(SHADOWS_CUBE)
        half realtime = UnitySampleShadowmap(worldPos - _LightPositionRange.xyz);
    #elif defined(SHADOWS_DEPTH) && defined(SPOT)
        half realtime = UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(worldPos, 1)));
    #elif defined(SHADOWS_SCREEN)
        half realtime = unitySampleShadow(screenPos);
    #else
        half realtime = 1;
    #endif
    return litlab_FadeShadow(realtime, lightmapUV, worldPos);
}

// The clip-space w, from the w of SV_POSITION as a fragment program sees it.
#define UNITY_SHADOW_W(w) w
// The interpolated shadow coordinate, which only low-precision platforms need.
#define UNITY_READ_SHADOW_COORDS(i) 0

#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
    #define LITLAB_SEND_SHADOW(o, uv) TRANSFER_SHADOW(o)
    #define LITLAB_READ_SHADOW(i, worldPos) SHADOW_ATTENUATION(i)
#elif defined(SHADOWS_SCREEN) && defined(SHADOWS_SHADOWMASK)
    // One field holds both coordinates, so w has to come from `i.pos`. This form ends its statement, as Unity's does.
    #define LITLAB_SEND_SHADOW(o, uv) { o._ShadowCoord = float4((uv * unity_LightmapST.xy + unity_LightmapST.zw).xy, ComputeScreenPos(o.pos).xy); }
    #define LITLAB_READ_SHADOW(i, worldPos) UnityComputeForwardShadows(i._ShadowCoord.xy, worldPos, float4(i._ShadowCoord.zw, 0, i.pos.w));
#elif defined(SHADOWS_SCREEN)
    #define LITLAB_SEND_SHADOW(o, uv) TRANSFER_SHADOW(o)
    #define LITLAB_READ_SHADOW(i, worldPos) UnityComputeForwardShadows(0, worldPos, i._ShadowCoord)
#elif defined(SHADOWS_SHADOWMASK)
    #define LITLAB_SEND_SHADOW(o, uv) o._ShadowCoord.xy = uv.xy * unity_LightmapST.xy + unity_LightmapST.zw;
    #define LITLAB_READ_SHADOW(i, worldPos) UnityComputeForwardShadows(i._ShadowCoord.xy, worldPos, 0)
#else
    #define LITLAB_SEND_SHADOW(o, uv)
    #define LITLAB_READ_SHADOW(i, worldPos) UnityComputeForwardShadows(0, worldPos, 0)
#endif

// In a vertex output: the field `_ShadowCoord` in TEXCOORD`n`.
#define UNITY_SHADOW_COORDS(n) float4 _ShadowCoord : TEXCOORD##n;
// In a vertex program: fills `o._ShadowCoord`. Needs `o.pos`; pass the second UV set for baked shadows.
#define UNITY_TRANSFER_SHADOW(o, lightmapUV) LITLAB_SEND_SHADOW(o, lightmapUV)
// The shadow at this pixel, faded out towards the shadow distance: 1 is lit.
#define UNITY_SHADOW_ATTENUATION(i, worldPos) LITLAB_READ_SHADOW(i, worldPos)
