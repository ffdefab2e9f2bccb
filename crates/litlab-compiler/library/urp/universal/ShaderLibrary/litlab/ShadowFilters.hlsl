// Part of Shadows.hlsl: sampling any shadow map, hard or soft.
#ifndef LITLAB_SHADOW_FILTERS_INCLUDED
#define LITLAB_SHADOW_FILTERS_INCLUDED

// Whether a shadow coordinate is outside the depths that its map covers.
#define BEYOND_SHADOW_FAR(shadowCoord) shadowCoord.z <= 0.0 || shadowCoord.z >= 1.0

#define SOFT_SHADOW_QUALITY_OFF half(0)
#define SOFT_SHADOW_QUALITY_LOW half(1)
#define SOFT_SHADOW_QUALITY_MEDIUM half(2)
#define SOFT_SHADOW_QUALITY_HIGH half(3)

// What the soft filters need to know of a shadow map.
struct ShadowSamplingData
{
    // Two offsets of half a texel.
    half4 shadowOffset0, shadowOffset1;
#if LITLAB_NAMES_BEFORE(1400)
    half4 shadowOffset2, shadowOffset3;
#endif
    // (1/width, 1/height, width, height).
    float4 shadowmapSize;
    // 1, 2 or 3: four taps, a 5×5 tent or a 7×7 tent.
    half softShadowQuality;
};

ShadowSamplingData litlab_SamplingData(half4 offset0, half4 offset1, float4 size, half quality)
{
    ShadowSamplingData data = (ShadowSamplingData)0;
    data.shadowOffset0 = offset0;
    data.shadowOffset1 = offset1;
#if LITLAB_NAMES_BEFORE(1400)
    data.shadowOffset2 = half4(-0.5 * size.x, 0.5 * size.y, 0, 0);
    data.shadowOffset3 = half4(0.5 * size.xy, 0, 0);
#endif
    data.shadowmapSize = size;
    data.softShadowQuality = quality;
    return data;
}

#define LITLAB_SHADOW_TAP(uv) SAMPLE_TEXTURE2D_SHADOW(map, state, float3(uv, shadowCoord.z))

// The mean of four comparisons, half a texel from the centre each way.
extern real SampleShadowmapFilteredLowQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 shadowCoord,
    ShadowSamplingData samplingData)
{
    float4 low = shadowCoord.xyxy + samplingData.shadowOffset0, high = shadowCoord.xyxy + samplingData.shadowOffset1;
    return 0.25 * (LITLAB_SHADOW_TAP(low.xy) + LITLAB_SHADOW_TAP(low.zw) + LITLAB_SHADOW_TAP(high.xy)
        + LITLAB_SHADOW_TAP(high.zw));
}

// A tent filter over 5×5 texels, in 9 comparisons.
extern real SampleShadowmapFilteredMediumQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 shadowCoord,
    ShadowSamplingData samplingData)
{
    real weights[9], lit = 0;
    real2 places[9];
    SampleShadow_ComputeSamples_Tent_5x5(samplingData.shadowmapSize, shadowCoord.xy, weights, places);
    [unroll] for (int i = 0; i < 9; i++) lit += weights[i] * LITLAB_SHADOW_TAP(places[i]);
    return lit;
}

// A tent filter over 7×7 texels, in 16 comparisons.
extern real SampleShadowmapFilteredHighQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 shadowCoord,
    ShadowSamplingData samplingData)
{
    real weights[16], lit = 0;
    real2 places[16];
    SampleShadow_ComputeSamples_Tent_7x7(samplingData.shadowmapSize, shadowCoord.xy, weights, places);
    [unroll] for (int i = 0; i < 16; i++) lit += weights[i] * LITLAB_SHADOW_TAP(places[i]);
    return lit;
}

// A soft shadow, by the filter that samplingData asks for. URP 12 has only the 5×5 tent.
real SampleShadowmapFiltered(TEXTURE2D_SHADOW_PARAM(map, state), float4 shadowCoord, ShadowSamplingData samplingData)
{
#if LITLAB_URP_VERSION >= 1400
    half quality = samplingData.softShadowQuality;
    [branch] if (quality == 1) return SampleShadowmapFilteredLowQuality(map, state, shadowCoord, samplingData);
    [branch] if (quality != 2) return SampleShadowmapFilteredHighQuality(map, state, shadowCoord, samplingData);
#endif
    return SampleShadowmapFilteredMediumQuality(map, state, shadowCoord, samplingData);
}

// How much light a shadow map lets through. shadowParams.x is the shadows' strength, and y is 0 for hard ones.
real SampleShadowmap(TEXTURE2D_SHADOW_PARAM(map, state), float4 shadowCoord, ShadowSamplingData samplingData,
    half4 shadowParams, bool isPerspectiveProjection = true)
{
    if (isPerspectiveProjection) shadowCoord.xyz /= shadowCoord.w;
    real lit;
#if LITLAB_URP_VERSION >= 1400 && defined(_SHADOWS_SOFT_LOW)
    lit = SampleShadowmapFilteredLowQuality(map, state, shadowCoord, samplingData);
#elif LITLAB_URP_VERSION >= 1400 && defined(_SHADOWS_SOFT_MEDIUM)
    lit = SampleShadowmapFilteredMediumQuality(map, state, shadowCoord, samplingData);
#elif LITLAB_URP_VERSION >= 1400 && defined(_SHADOWS_SOFT_HIGH)
    lit = SampleShadowmapFilteredHighQuality(map, state, shadowCoord, samplingData);
#elif defined(_SHADOWS_SOFT)
    [branch] if (shadowParams.y > 0) lit = SampleShadowmapFiltered(map, state, shadowCoord, samplingData);
    else lit = LITLAB_SHADOW_TAP(shadowCoord.xy);
#else
    lit = LITLAB_SHADOW_TAP(shadowCoord.xy);
#endif
#if LITLAB_NAMES_SINCE(1700)
    lit = 1 - shadowParams.x + lit * shadowParams.x;
#else
    // As in these versions of URP, the shader has to include CommonMaterial.hlsl first.
    lit = LerpWhiteTo(lit, shadowParams.x);
#endif
    return BEYOND_SHADOW_FAR(shadowCoord) ? 1 : lit;
}

// An older form, which takes the coordinate first and is soft wherever the variant is.
real SampleShadowmap(float4 shadowCoord, TEXTURE2D_SHADOW_PARAM(map, state), ShadowSamplingData samplingData,
    half shadowStrength, bool isPerspectiveProjection = true)
{
    half4 params = half4(shadowStrength, 1, 0, 0);
    return SampleShadowmap(map, state, shadowCoord, samplingData, params, isPerspectiveProjection);
}

#endif
