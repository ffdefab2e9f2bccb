// The layout of the deferred renderer's G-buffer. litlab checks passes that use it, and draws forward instead.
#ifndef UNIVERSAL_GBUFFERCOMMON_INCLUDED
#define UNIVERSAL_GBUFFERCOMMON_INCLUDED

#include "Core.hlsl"

#define kMaterialFlagReceiveShadowsOff 1
#define kMaterialFlagSpecularHighlightsOff 2
#define kMaterialFlagSubtractiveMixedLighting 4
#define kMaterialFlagSpecularSetup 8

#ifdef _RENDER_PASS_ENABLED
    #define GBUFFER_FEATURE_DEPTH 1
#endif
#if defined(SHADOWS_SHADOWMASK) || defined(_DEFERRED_MIXED_LIGHTING) \
    || (defined(LIGHTMAP_SHADOW_MIXING) && !defined(LIGHTMAP_ON))
    #define GBUFFER_FEATURE_SHADOWMASK 1
#endif
#if defined(_WRITE_RENDERING_LAYERS) || defined(_LIGHT_LAYERS)
    #define GBUFFER_FEATURE_RENDERING_LAYERS 1
#endif

// A pixel of the G-buffer, unpacked.
struct GBufferData
{
    half3 baseColor;
    half smoothness;
    half3 specularColor;
    half occlusion;
    float3 normalWS;
    uint materialFlags;
    float depth;
    half4 shadowMask;
    uint meshRenderingLayers;
};

// Eight flags as one channel.
extern float PackGBufferMaterialFlags(uint materialFlags) { return materialFlags / 255.0; }
// Eight flags from one channel.
extern uint UnpackGBufferMaterialFlags(float packed) { return uint(0.5 + 255 * packed); }

#ifdef _GBUFFER_NORMALS_OCT
    // A normal as the G-buffer holds it: here two octahedral coordinates of 12 bits.
    extern half3 PackGBufferNormal(half3 n) { return PackFloat2To888(saturate(.5 + .5 * PackNormalOctQuadEncode(n))); }
    // A normal from the G-buffer.
    extern half3 UnpackGBufferNormal(half3 rgb) { return UnpackNormalOctQuadEncode(2 * Unpack888ToFloat2(rgb) - 1); }
#else
    // A normal as the G-buffer holds it.
    extern half3 PackGBufferNormal(half3 n) { return n; }
    // A normal from the G-buffer.
    extern half3 UnpackGBufferNormal(half3 texel) { return texel; }
#endif

#endif
