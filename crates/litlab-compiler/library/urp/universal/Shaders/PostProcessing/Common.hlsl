// The vertex program and the steps that people take from URP's post-processing for their own.
#ifndef UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#define UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

#if LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
#else
    #include "Packages/com.unity.render-pipelines.universal/Shaders/Utils/Fullscreen.hlsl"

    SamplerState sampler_PointClamp, sampler_PointRepeat, sampler_LinearClamp, sampler_LinearRepeat;
    float4x4 _FullscreenProjMat;

    float4 TransformFullscreenMesh(half3 positionOS) { return mul(_FullscreenProjMat, float4(positionOS, 1)); }

    Varyings VertFullscreenMesh(Attributes input)
    {
        Varyings result = FullscreenVert(input);
        #if !_USE_DRAW_PROCEDURAL
            result.positionCS = TransformFullscreenMesh(input.positionOS.xyz);
        #endif
        return result;
    }
#endif

// The sRGB curve, exact or fast as the keyword `_USE_FAST_SRGB_LINEAR_CONVERSION` asks.
#if _USE_FAST_SRGB_LINEAR_CONVERSION
    real3 GetSRGBToLinear(real3 c) { return FastSRGBToLinear(c); }
    real3 GetLinearToSRGB(real3 c) { return FastLinearToSRGB(c); }
#else
    real3 GetSRGBToLinear(real3 c) { return SRGBToLinear(c); }
    real3 GetLinearToSRGB(real3 c) { return LinearToSRGB(c); }
#endif
real4 GetSRGBToLinear(real4 c) { return real4(GetSRGBToLinear(c.rgb), c.a); }
real4 GetLinearToSRGB(real4 c) { return real4(GetLinearToSRGB(c.rgb), c.a); }

// Luminance, in the primaries of the tonemapper.
half GetLuminance(half3 colorLinear)
{
    #if _TONEMAP_ACES
        return AcesLuminance(colorLinear);
    #else
        return Luminance(colorLinear);
    #endif
}

// Tints a pixel the more, the farther it is from `center`.
half3 ApplyVignette(half3 input, float2 uv, float2 center, float intensity, float roundness, float smoothness,
    half3 color)
{
    float2 away = (uv - center) * float2(roundness, 1) * intensity;
    return input * lerp(color, 1, pow(saturate(1 - dot(away, away)), smoothness));
}

// Tonemaps as `_TONEMAP_ACES` or `_TONEMAP_NEUTRAL` asks, and clamps.
half3 ApplyTonemap(half3 input)
{
    #if _TONEMAP_ACES
        return saturate(AcesTonemap(unity_to_ACES(input)));
    #elif _TONEMAP_NEUTRAL
        return saturate(NeutralTonemap(input));
    #else
        return saturate(input);
    #endif
}

// An artist's table is indexed in sRGB.
half3 litlab_ApplyUserLut(half3 color, TEXTURE2D_PARAM(table, tableSampler), float3 size, float share)
{
    if (share <= 0)
        return color;
    half3 encoded = GetLinearToSRGB(saturate(color));
    return GetSRGBToLinear(lerp(encoded, ApplyLut2D(TEXTURE2D_ARGS(table, tableSampler), encoded, size), share));
}

// Exposure, tonemapping and both tables. Under `_HDR_GRADING` the first table holds the tonemapper.
half3 ApplyColorGrading(half3 input, float postExposure, TEXTURE2D_PARAM(lutTex, lutSampler), float3 lutParams,
    TEXTURE2D_PARAM(userLutTex, userLutSampler), float3 userLutParams, float userLutContrib)
{
    half3 color = input * postExposure;
    #if _HDR_GRADING
        color = ApplyLut2D(TEXTURE2D_ARGS(lutTex, lutSampler), saturate(LinearToLogC(color)), lutParams);
    #else
        color = ApplyTonemap(color);
    #endif
    color = litlab_ApplyUserLut(color, TEXTURE2D_ARGS(userLutTex, userLutSampler), userLutParams, userLutContrib);
    #if !_HDR_GRADING
        color = ApplyLut2D(TEXTURE2D_ARGS(lutTex, lutSampler), color, lutParams);
    #endif
    return color;
}

// Film grain from a texture's alpha. `response` keeps it out of bright parts.
half3 ApplyGrain(half3 input, float2 uv, TEXTURE2D_PARAM(GrainTexture, GrainSampler), float intensity, float response,
    float2 scale, float2 offset, float oneOverPaperWhite = 1)
{
    half grain = 2 * SAMPLE_TEXTURE2D(GrainTexture, GrainSampler, offset + scale * uv).a - 1;
    float brightness = Luminance(input);
    #ifdef HDR_INPUT
        brightness *= oneOverPaperWhite;
    #endif
    return input * (1 + grain * intensity * (1 - response * sqrt(brightness)));
}

// Adds up to one 8-bit step of triangular noise, from a texture's alpha.
half3 ApplyDithering(half3 input, float2 uv, TEXTURE2D_PARAM(BlueNoiseTexture, BlueNoiseSampler), float2 scale,
    float2 offset, float paperWhite = 1, float oneOverPaperWhite = 1)
{
    float even = 2 * SAMPLE_TEXTURE2D(BlueNoiseTexture, BlueNoiseSampler, offset + scale * uv).a - 1;
    float nudge = sign(even) * (1 - sqrt(1 - abs(even))) / 255;
    #if UNITY_COLORSPACE_GAMMA
        return input + nudge;
    #elif defined(HDR_INPUT)
        return paperWhite * SRGBToLinear(LinearToSRGB(input * oneOverPaperWhite) + nudge);
    #else
        return GetSRGBToLinear(GetLinearToSRGB(input) + nudge);
    #endif
}

#endif
