// How much of the pass's light reaches a point: distance falloff, cookie and shadow, for each kind of light.
// The pass needs `#pragma multi_compile_fwdbase`, `multi_compile_fwdadd` or `multi_compile_fwdadd_fullshadows`.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "HLSLSupport.cginc"
#include "UnityShadowLibrary.cginc"
#include "litlab/ShadowReceiving.cginc"

#if !(defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT))
    // Without a light keyword the light counts as directional, and does not fall off.
    #define DIRECTIONAL
#endif

#if defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT)
    // World space to the light's space, in which its range (or a directional cookie's size) is 1.
    float4x4 unity_WorldToLight;
#endif
#if defined(POINT_COOKIE) || defined(SPOT)
    // The distance falloff, indexed by (distance/range)².
    sampler2D _LightTextureB0;
#endif

// Each kind of light gives the type of its light-space coordinate, and its falloff there.
#if defined(POINT)
    // The distance falloff, indexed by (distance/range)².
    sampler2D _LightTexture0;
    #define LITLAB_LIGHT_COORD float3
    #define LITLAB_FALLOFF(coord) tex2D(_LightTexture0, dot(coord, coord).xx).r
#elif defined(POINT_COOKIE)
    // The cookie, in alpha.
    samplerCUBE _LightTexture0;
    #define LITLAB_LIGHT_COORD float3
    #define LITLAB_FALLOFF(coord) tex2D(_LightTextureB0, dot(coord, coord).xx).r * texCUBE(_LightTexture0, coord).a
#elif defined(SPOT)
    // The cookie, in alpha. The default one gives the cone its round, soft edge.
    sampler2D _LightTexture0;

    // The spot light's cookie at a light-space position.
    fixed UnitySpotCookie(float4 coord) { return tex2D(_LightTexture0, 0.5 + coord.xy / coord.w).a; }

    // The spot light's distance falloff at a light-space position.
    fixed UnitySpotAttenuate(float3 coord) { return tex2D(_LightTextureB0, dot(coord, coord).xx).r; }

    #define LITLAB_LIGHT_COORD float4
    #define LITLAB_FALLOFF(coord) (coord.z > 0) * UnitySpotCookie(coord) * UnitySpotAttenuate(coord.xyz)
#elif defined(DIRECTIONAL_COOKIE)
    // The cookie, in alpha.
    sampler2D _LightTexture0;
    #define LITLAB_LIGHT_COORD float2
    #define LITLAB_FALLOFF(coord) tex2D(_LightTexture0, coord).a
#endif

#ifdef LITLAB_LIGHT_COORD
    // Declares `lightCoord`, the position in the light's space.
    #define DECLARE_LIGHT_COORD(i, worldPos) LITLAB_LIGHT_COORD lightCoord = (LITLAB_LIGHT_COORD)mul(unity_WorldToLight, float4(worldPos, 1))
    // Declares `name` as falloff times cookie times shadow; `lightCoord` and `shadow` are declared too.
    #define UNITY_LIGHT_ATTENUATION(name, i, worldPos) \
        DECLARE_LIGHT_COORD(i, worldPos); \
        fixed shadow = UNITY_SHADOW_ATTENUATION(i, worldPos); \
        fixed name = LITLAB_FALLOFF(lightCoord) * shadow;
    // In a vertex output: the field `_LightCoord` in TEXCOORD`n`.
    #define DECLARE_LIGHT_COORDS(n) LITLAB_LIGHT_COORD _LightCoord : TEXCOORD##n;
    // In a vertex program: fills `o._LightCoord`. Needs `v.vertex`.
    #define COMPUTE_LIGHT_COORDS(o) o._LightCoord = (LITLAB_LIGHT_COORD)mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex));
    // Falloff times cookie times shadow, from the LIGHTING_COORDS fields.
    #define LIGHT_ATTENUATION(i) (LITLAB_FALLOFF(i._LightCoord) * SHADOW_ATTENUATION(i))
#else
    // Declares `name` as the share of the light that reaches `worldPos`: falloff times cookie times shadow.
    #define UNITY_LIGHT_ATTENUATION(name, i, worldPos) fixed name = UNITY_SHADOW_ATTENUATION(i, worldPos);
    // In a vertex output: the field `_LightCoord`, which a directional light does without.
    #define DECLARE_LIGHT_COORDS(n)
    // In a vertex program: fills `o._LightCoord`, which a directional light does without.
    #define COMPUTE_LIGHT_COORDS(o)
    // Falloff times cookie times shadow, from the LIGHTING_COORDS fields.
    #define LIGHT_ATTENUATION(i) SHADOW_ATTENUATION(i)
#endif

// In a vertex output: the light's and the shadow's coordinates, for LIGHT_ATTENUATION.
#define LIGHTING_COORDS(lightSlot, shadowSlot) DECLARE_LIGHT_COORDS(lightSlot) SHADOW_COORDS(shadowSlot)
// In a vertex program: fills the LIGHTING_COORDS fields. Needs `v.vertex` and `o.pos`.
#define TRANSFER_VERTEX_TO_FRAGMENT(o) COMPUTE_LIGHT_COORDS(o) TRANSFER_SHADOW(o)
// In a vertex output: the light's and the shadow's coordinates, for UNITY_LIGHT_ATTENUATION.
#define UNITY_LIGHTING_COORDS(lightSlot, shadowSlot) DECLARE_LIGHT_COORDS(lightSlot) UNITY_SHADOW_COORDS(shadowSlot)
// In a vertex program: fills the UNITY_LIGHTING_COORDS fields. Needs `v.vertex` and `o.pos`.
#define UNITY_TRANSFER_LIGHTING(o, lightmapUV) COMPUTE_LIGHT_COORDS(o) UNITY_TRANSFER_SHADOW(o, lightmapUV)

#endif
