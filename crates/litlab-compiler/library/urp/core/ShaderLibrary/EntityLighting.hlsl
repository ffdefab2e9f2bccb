// Baked light: lightmaps, reflection probes and spherical harmonics.
#ifndef UNITY_ENTITY_LIGHTING_INCLUDED
#define UNITY_ENTITY_LIGHTING_INCLUDED

#include "Color.hlsl"
#include "SphericalHarmonics.hlsl"
#ifdef LITLAB_NAMES_OF_17
    #include "Filtering.hlsl"
#endif

// The brightest value of an RGBM lightmap in a Gamma project.
#define LIGHTMAP_RGBM_MAX_GAMMA 5.0
// The brightest value of an RGBM lightmap in a Linear project.
#define LIGHTMAP_RGBM_MAX_LINEAR 34.493242

#ifdef UNITY_COLORSPACE_GAMMA
    #define LITLAB_GAMMA_OR_LINEAR(ifGamma, ifLinear) ifGamma
#else
    #define LITLAB_GAMMA_OR_LINEAR(ifGamma, ifLinear) ifLinear
#endif
#if defined(UNITY_LIGHTMAP_RGBM_ENCODING)
    #define LITLAB_LIGHTMAP_CODE LITLAB_GAMMA_OR_LINEAR(float2(5.0, 1.0), float2(LIGHTMAP_RGBM_MAX_LINEAR, 2.2))
#elif defined(UNITY_LIGHTMAP_DLDR_ENCODING)
    #define LITLAB_LIGHTMAP_CODE float2(LITLAB_GAMMA_OR_LINEAR(2.0, 4.59), 0.0)
#else
    #define LITLAB_LIGHTMAP_CODE float2(1.0, 1.0)
#endif
// The x of DecodeLightmap's instructions: what a lightmap's colour is multiplied by.
#define LIGHTMAP_HDR_MULTIPLIER LITLAB_LIGHTMAP_CODE.x
// The y of DecodeLightmap's instructions: the power of a lightmap's alpha.
#define LIGHTMAP_HDR_EXPONENT LITLAB_LIGHTMAP_CODE.y

// In a parameter list: a lightmap and its sampler.
#define TEXTURE2D_LIGHTMAP_PARAM TEXTURE2D_PARAM
// In a call: the arguments for TEXTURE2D_LIGHTMAP_PARAM.
#define TEXTURE2D_LIGHTMAP_ARGS TEXTURE2D_ARGS
// Reads a lightmap's texel, undecoded.
#define SAMPLE_TEXTURE2D_LIGHTMAP SAMPLE_TEXTURE2D
// In a parameter list: the place in a lightmap, named `uv`.
#define LIGHTMAP_EXTRA_ARGS float2 uv
// In a call: the argument for LIGHTMAP_EXTRA_ARGS.
#define LIGHTMAP_EXTRA_ARGS_USE uv

// The brightest value that PackEmissiveRGBM holds.
#define EMISSIVE_RGBM_SCALE 97.0
// Emission in four bytes, with a multiplier in alpha.
float4 PackEmissiveRGBM(float3 emission)
{
    float3 share = emission / EMISSIVE_RGBM_SCALE;
    float multiplier = ceil(255.0 * max(LitlabPeak(share), 0.02)) / 255.0;
    return float4(share / multiplier, multiplier);
}

// The light in a texel whose alpha is a multiplier.
float3 UnpackLightmapRGBM(float4 texel, float4 instructions)
{
    return instructions.x * LITLAB_GAMMA_OR_LINEAR(texel.a, pow(abs(texel.a), instructions.y)) * texel.rgb;
}
// The light in a texel that holds half of it.
float3 UnpackLightmapDoubleLDR(float4 texel, float4 instructions) { return instructions.x * texel.rgb; }
// The light in a texel of a lightmap, however the project encodes them.
float3 DecodeLightmap(float4 texel, float4 instructions)
{
    #if defined(UNITY_LIGHTMAP_RGBM_ENCODING)
        texel.rgb = UnpackLightmapRGBM(texel, instructions);
    #elif defined(UNITY_LIGHTMAP_DLDR_ENCODING)
        texel.rgb *= instructions.x;
    #endif
    return texel.rgb;
}
// The light in a texel of a cubemap. The instructions are its `_HDR` uniform, such as unity_SpecCube0_HDR.
float3 DecodeHDREnvironment(float4 texel, float4 instructions)
{
    float multiplier = max(lerp(1.0, texel.a, instructions.w), 0.0);
    return texel.rgb * (instructions.x * pow(multiplier, instructions.y));
}

#ifdef LITLAB_NAMES_OF_17
    // Reads a lightmap through a cubic B-spline, undecoded.
    LITLAB_IF_FREE float4 SampleLightmapBicubic(Texture2D map, SamplerState state, float2 uv)
    {
        float2 size;
        map.GetDimensions(size.x, size.y);
        LitlabTaps taps = LitlabCubicTaps(uv, float4(size, 1.0 / size), FLT_MAX);
        return LITLAB_BLEND_TAPS(taps, LITLAB_TAP);
    }
#endif
#if defined(LITLAB_NAMES_OF_17) && defined(LIGHTMAP_BICUBIC_SAMPLING)
    #define LITLAB_READ_LIGHTMAP SampleLightmapBicubic
#else
    #define LITLAB_READ_LIGHTMAP SAMPLE_TEXTURE2D
#endif

// The light in a lightmap. `tiling` is a scale and an offset for the UV.
float3 SampleSingleLightmap(
    Texture2D map, SamplerState state, float2 uv, float4 tiling, bool isEncoded, float4 instructions)
{
    float4 texel = LITLAB_READ_LIGHTMAP(map, state, uv * tiling.xy + tiling.zw);
    return isEncoded ? DecodeLightmap(texel, instructions) : texel.rgb;
}
// The light in a lightmap, decoded as the project encodes them.
float3 SampleSingleLightmap(Texture2D map, SamplerState state, float2 uv, float4 tiling, bool isEncoded)
{
    return SampleSingleLightmap(map, state, uv, tiling, isEncoded, LITLAB_LIGHTMAP_CODE.xyxy);
}

#define LITLAB_TWO_LIGHTMAPS \
    Texture2D map, SamplerState state, Texture2D directions, SamplerState directionState, float2 uv, float4 tiling
#define LITLAB_BOTH_LIGHTMAPS map, state, directions, directionState, uv, tiling

// The light in a lightmap at a world-space normal, by a second map of where it mostly comes from.
float3 SampleDirectionalLightmap(LITLAB_TWO_LIGHTMAPS, float3 normal, bool isEncoded, float4 instructions)
{
    float4 from = LITLAB_READ_LIGHTMAP(directions, directionState, uv * tiling.xy + tiling.zw);
    float facing = (0.5 + dot(from.xyz - 0.5, normal)) / max(from.w, 1e-4);
    return facing * SampleSingleLightmap(map, state, uv, tiling, isEncoded, instructions);
}
// The light in a directional lightmap, decoded as the project encodes them.
float3 SampleDirectionalLightmap(LITLAB_TWO_LIGHTMAPS, float3 normal, bool isEncoded)
{
    return SampleDirectionalLightmap(LITLAB_BOTH_LIGHTMAPS, normal, isEncoded, LITLAB_LIGHTMAP_CODE.xyxy);
}
// Adds the light in a directional lightmap for each side of a surface.
void SampleDirectionalLightmap(LITLAB_TWO_LIGHTMAPS, float3 normal, float3 backNormal, bool isEncoded,
    float4 instructions, inout float3 front, inout float3 back)
{
    front += SampleDirectionalLightmap(LITLAB_BOTH_LIGHTMAPS, normal, isEncoded, instructions);
    back += SampleDirectionalLightmap(LITLAB_BOTH_LIGHTMAPS, backNormal, isEncoded, instructions);
}

#endif
