// The properties of Lit and Complex Lit, and the surface that they describe.
#ifndef UNIVERSAL_LIT_INPUT_INCLUDED
#define UNIVERSAL_LIT_INPUT_INCLUDED

#include "litlab/stock/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/ParallaxMapping.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DBuffer.hlsl"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)
    // Set with either kind of detail map.
    #define _DETAIL
#endif

CBUFFER_START(UnityPerMaterial)
    LITLAB_BASE_PROPERTIES;
    float4 _DetailAlbedoMap_ST;
    half4 _SpecColor, _EmissionColor;
    half _Metallic, _Smoothness, _BumpScale, _Parallax, _OcclusionStrength;
    half _ClearCoatMask, _ClearCoatSmoothness, _DetailAlbedoMapScale, _DetailNormalMapScale;
CBUFFER_END

Texture2D _MetallicGlossMap, _SpecGlossMap, _OcclusionMap, _ParallaxMap, _ClearCoatMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_OcclusionMap, sampler_ParallaxMap;
Texture2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
SamplerState sampler_ClearCoatMap, sampler_DetailMask, sampler_DetailAlbedoMap, sampler_DetailNormalMap;

#ifdef _SPECULAR_SETUP
    // A texel of the specular map.
    #define SAMPLE_METALLICSPECULAR(uv) SAMPLE_TEXTURE2D(_SpecGlossMap, sampler_SpecGlossMap, uv)
#else
    // A texel of the metallic map.
    #define SAMPLE_METALLICSPECULAR(uv) SAMPLE_TEXTURE2D(_MetallicGlossMap, sampler_MetallicGlossMap, uv)
#endif

// The specular colour, or metallic in red; and smoothness in alpha.
half4 SampleMetallicSpecGloss(float2 uv, half albedoAlpha)
{
    #if defined(_METALLICSPECGLOSSMAP)
        half4 finish = SAMPLE_METALLICSPECULAR(uv);
    #elif defined(_SPECULAR_SETUP)
        half4 finish = half4(_SpecColor.rgb, 1);
    #else
        half4 finish = half4(_Metallic.xxx, 1);
    #endif
    #ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
        finish.a = albedoAlpha;
    #endif
    return half4(finish.rgb, finish.a * _Smoothness);
}

// The share of indirect light that arrives: the occlusion map's green, at its strength.
half SampleOcclusion(float2 uv)
{
    #ifdef _OCCLUSIONMAP
        return lerp(1, SAMPLE_TEXTURE2D(_OcclusionMap, sampler_OcclusionMap, uv).g, _OcclusionStrength);
    #else
        return 1;
    #endif
}

// The clear coat's strength and smoothness.
half2 SampleClearCoat(float2 uv)
{
    half2 coat = half2(_ClearCoatMask, _ClearCoatSmoothness);
    #if defined(_CLEARCOATMAP)
        coat *= SAMPLE_TEXTURE2D(_ClearCoatMap, sampler_ClearCoatMap, uv).rg;
    #elif !defined(_CLEARCOAT)
        coat = half2(0, 1);
    #endif
    return coat;
}

// Shifts `uv` by the height map, as seen from a tangent-space direction.
void ApplyPerPixelDisplacement(half3 viewDirTS, inout float2 uv)
{
    #ifdef _PARALLAXMAP
        uv += ParallaxMapping(TEXTURE2D_ARGS(_ParallaxMap, sampler_ParallaxMap), viewDirTS, _Parallax, uv);
    #endif
}

// The factor that a detail texel stands for: 1 at mid grey, and twice the texel at a scale of 1.
half3 ScaleDetailAlbedo(half3 detailAlbedo, half scale) { return 1 + scale * (2 * detailAlbedo - 1); }

// Lightens and darkens a colour by the detail map.
half3 ApplyDetailAlbedo(float2 detailUv, half3 albedo, half detailMask)
{
    #ifdef _DETAIL
        half strength = detailMask;
        #ifdef _DETAIL_SCALED
            strength *= _DetailAlbedoMapScale;
        #endif
        half3 texel = SAMPLE_TEXTURE2D(_DetailAlbedoMap, sampler_DetailAlbedoMap, detailUv).rgb;
        albedo *= ScaleDetailAlbedo(texel, strength);
    #endif
    return albedo;
}

// Lays the detail normal map over a tangent-space normal.
half3 ApplyDetailNormal(float2 detailUv, half3 normalTS, half detailMask)
{
    #ifdef _DETAIL
        half4 texel = SAMPLE_TEXTURE2D(_DetailNormalMap, sampler_DetailNormalMap, detailUv);
        #if BUMP_SCALE_NOT_SUPPORTED
            half3 fine = UnpackNormal(texel);
        #else
            half3 fine = UnpackNormalScale(texel, _DetailNormalMapScale);
        #endif
        normalTS = lerp(normalTS, BlendNormalRNM(normalTS, normalize(fine)), detailMask);
    #endif
    return normalTS;
}

// Reads every map of a Lit material, and does the alpha test.
void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData outSurfaceData)
{
    SurfaceData surface = (SurfaceData)0;
    half4 base = SampleAlbedoAlpha(uv, TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap));
    surface.alpha = Alpha(base.a, _BaseColor, _Cutoff);
    surface.albedo = litlab_FadeToWhite(base.rgb * _BaseColor.rgb, surface.alpha);
    surface.normalTS = SampleNormal(uv, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap), _BumpScale);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, TEXTURE2D_ARGS(_EmissionMap, sampler_EmissionMap));
    surface.occlusion = SampleOcclusion(uv);

    half4 finish = SampleMetallicSpecGloss(uv, base.a);
    surface.smoothness = finish.a;
    #ifdef _SPECULAR_SETUP
        surface.specular = finish.rgb;
        surface.metallic = 1;
    #else
        surface.metallic = finish.r;
    #endif

    #ifdef _DETAIL
        float2 fineUV = TRANSFORM_TEX(uv, _DetailAlbedoMap);
        half mask = SAMPLE_TEXTURE2D(_DetailMask, sampler_DetailMask, uv).a;
        surface.albedo = ApplyDetailAlbedo(fineUV, surface.albedo, mask);
        surface.normalTS = ApplyDetailNormal(fineUV, surface.normalTS, mask);
    #endif
    #if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
        half2 coat = SampleClearCoat(uv);
        surface.clearCoatMask = coat.x;
        surface.clearCoatSmoothness = coat.y;
    #endif
    outSurfaceData = surface;
}

#endif
