// Part of UnityShadowLibrary.cginc: soft shadow filters over _ShadowMapTexture.
//
// They return 1 unless SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED says that the map and its texel size are declared.
// `coord` is (u, v, depth, unused), and `bias` comes from UnityGetReceiverPlaneDepthBias.

// How the receiver's depth changes with u and v (xy), and a margin (z). Zero unless UNITY_USE_RECEIVER_PLANE_BIAS is defined.
float3 UnityGetReceiverPlaneDepthBias(float3 coord, float scale)
{
    #if defined(UNITY_USE_RECEIVER_PLANE_BIAS) && defined(SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED)
        float3 plane = cross(ddx(coord), ddy(coord));
        float2 slope = -scale * plane.xy / plane.z;
        return float3(slope, min(dot(abs(slope), _ShadowMapTexture_TexelSize.xy), 0.01));
    #else
        return 0;
    #endif
}

// The coordinate of a filter tap at `offset` from `uv`, with its depth following the receiver's plane.
float3 UnityCombineShadowcoordComponents(float2 uv, float2 offset, float depth, float3 bias)
{
    return float3(uv + offset, depth + bias.z + dot(offset, bias.xy));
}

#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
    // Up to four bilinear taps along one axis. Offsets are in texels.
    struct litlab_Taps
    {
        float4 offsets;
        float4 weights;
    };

    half litlab_ShadowTap(float3 origin, float2 texels, float3 bias)
    {
        float3 coord = UnityCombineShadowcoordComponents(origin.xy, texels * _ShadowMapTexture_TexelSize.xy, origin.z, bias);
        return UNITY_SAMPLE_SHADOW(_ShadowMapTexture, coord);
    }

    half litlab_ShadowRow(float3 origin, litlab_Taps across, float row, int count, float3 bias)
    {
        half lit = across.weights.x * litlab_ShadowTap(origin, float2(across.offsets.x, row), bias)
            + across.weights.y * litlab_ShadowTap(origin, float2(across.offsets.y, row), bias);
        if (count > 2) lit += across.weights.z * litlab_ShadowTap(origin, float2(across.offsets.z, row), bias);
        if (count > 3) lit += across.weights.w * litlab_ShadowTap(origin, float2(across.offsets.w, row), bias);
        return lit;
    }

    // Sums a grid of count x count taps around `origin`.
    half litlab_ShadowGrid(float3 origin, litlab_Taps across, litlab_Taps down, int count, float3 bias)
    {
        half lit = down.weights.x * litlab_ShadowRow(origin, across, down.offsets.x, count, bias)
            + down.weights.y * litlab_ShadowRow(origin, across, down.offsets.y, count, bias);
        if (count > 2) lit += down.weights.z * litlab_ShadowRow(origin, across, down.offsets.z, count, bias);
        if (count > 3) lit += down.weights.w * litlab_ShadowRow(origin, across, down.offsets.w, count, bias);
        return lit;
    }

    // The area of a unit tent between its peak and each position, negative on the left.
    float4 litlab_TentArea(float4 positions, float radius)
    {
        float4 scaled = clamp(positions / radius, -1, 1);
        return scaled - 0.5 * scaled * abs(scaled);
    }

    // A tent at `peak` covers `count` pairs of texels. One tap, placed between a pair, weights both by their share of it.
    litlab_Taps litlab_TentTaps(float peak, int count)
    {
        float radius = count - 0.5;
        float4 starts = float4(0, 2, 4, 6) - count;
        float4 middles = litlab_TentArea(starts + 1 - peak, radius);
        float4 ends = litlab_TentArea(starts + 2 - peak, radius);
        litlab_Taps taps;
        taps.weights = ends - float4(-0.5, ends.xyz);
        taps.offsets = starts + 0.5 + (ends - middles) / taps.weights;
        return taps;
    }

    // Taps of a bell curve 3 texels wide (count 2) or 5 wide (count 3).
    litlab_Taps litlab_BellTaps(float peak, int count)
    {
        float part = peak + 0.5;
        float4 sums = count == 2 ? float4(3 - 2 * part, 1 + 2 * part, 1, 1) : float4(4 - 3 * part, 7, 1 + 3 * part, 1);
        float4 seconds = count == 2 ? float4(2 - part, part, 0, 0) : float4(3 - 2 * part, 3 + part, part, 0);
        litlab_Taps taps;
        taps.weights = sums / (count == 2 ? 4 : 12);
        taps.offsets = float4(0.5, 2.5, 4.5, 6.5) - count + seconds / sums;
        return taps;
    }

    // A 3x3 box of taps one texel apart, wherever the centre lies.
    litlab_Taps litlab_BoxTaps(float peak, int count)
    {
        litlab_Taps taps;
        taps.weights = 1.0 / 3;
        taps.offsets = peak + float4(-1, 0, 1, 0);
        return taps;
    }

    // A filter's body: lays the taps that `kernel` gives around the nearest texel corner.
    #define LITLAB_FILTER(kernel, count) \
        float2 texel = coord.xy * _ShadowMapTexture_TexelSize.zw; \
        float2 corner = floor(texel + 0.5); \
        float3 origin = float3(corner * _ShadowMapTexture_TexelSize.xy, coord.z); \
        return litlab_ShadowGrid(origin, kernel(texel.x - corner.x, count), kernel(texel.y - corner.y, count), count, bias);
#else
    #define LITLAB_FILTER(kernel, count) return 1;
#endif

// The lit share under a tent 3 texels wide, in 4 taps.
half UnitySampleShadowmap_PCF3x3Tent(float4 coord, float3 bias) { LITLAB_FILTER(litlab_TentTaps, 2) }

// The lit share under a tent 5 texels wide, in 9 taps.
half UnitySampleShadowmap_PCF5x5Tent(float4 coord, float3 bias) { LITLAB_FILTER(litlab_TentTaps, 3) }

// The lit share under a tent 7 texels wide, in 16 taps.
half UnitySampleShadowmap_PCF7x7Tent(float4 coord, float3 bias) { LITLAB_FILTER(litlab_TentTaps, 4) }

// The lit share under a bell curve 3 texels wide, in 4 taps.
half UnitySampleShadowmap_PCF3x3Gaussian(float4 coord, float3 bias) { LITLAB_FILTER(litlab_BellTaps, 2) }

// The lit share under a bell curve 5 texels wide, in 9 taps.
half UnitySampleShadowmap_PCF5x5Gaussian(float4 coord, float3 bias) { LITLAB_FILTER(litlab_BellTaps, 3) }

// The plain average of 9 taps.
half UnitySampleShadowmap_PCF3x3NoHardwareSupport(float4 coord, float3 bias) { LITLAB_FILTER(litlab_BoxTaps, 3) }

// The soft filter of spot lights.
half UnitySampleShadowmap_PCF3x3(float4 coord, float3 bias) { return UnitySampleShadowmap_PCF3x3Tent(coord, bias); }

// The soft filter of directional lights on mobile.
half UnitySampleShadowmap_PCF5x5(float4 coord, float3 bias) { return UnitySampleShadowmap_PCF5x5Tent(coord, bias); }

// The soft filter of directional lights.
half UnitySampleShadowmap_PCF7x7(float4 coord, float3 bias) { return UnitySampleShadowmap_PCF7x7Tent(coord, bias); }
