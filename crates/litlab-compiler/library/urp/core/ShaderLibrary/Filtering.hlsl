// Smoother reads than bilinear ones. `size` is a texture's (width, height, 1/width, 1/height).
#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

float2 BSpline2Left(float2 t) { return t * t / 2.0; } // The rising piece of the quadratic B-spline.
float2 BSpline2Middle(float2 t) { return 0.75 - Sq(t - 0.5); } // The middle piece of the quadratic B-spline.
float2 BSpline2Right(float2 t) { return BSpline2Left(1.0 - t); } // The falling piece of the quadratic B-spline.
float2 BSpline3Leftmost(float2 t) { return t * t * t / 6.0; } // The first piece of the cubic B-spline.
float2 BSpline3MiddleRight(float2 t) { return 2.0 / 3.0 - t * t * (1.0 - t / 2.0); } // Its third piece.
float2 BSpline3MiddleLeft(float2 t) { return BSpline3MiddleRight(1.0 - t); } // Its second piece.
float2 BSpline3Rightmost(float2 t) { return BSpline3Leftmost(1.0 - t); } // Its last piece.

// The two bilinear reads each way that make a cubic B-spline: their weights, and their offsets in texels.
LITLAB_IF_FREE void BicubicFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    weights[0] = BSpline3Rightmost(t) + BSpline3MiddleRight(t);
    weights[1] = 1.0 - weights[0];
    offsets[0] = BSpline3MiddleRight(t) / weights[0] - 1.0;
    offsets[1] = BSpline3Leftmost(t) / weights[1] + 1.0;
}
// The two bilinear reads each way that make a quadratic B-spline: their weights, and their offsets in texels.
LITLAB_IF_FREE void BiquadraticFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    float2 halfMiddle = 0.5 * BSpline2Middle(t);
    weights[0] = BSpline2Left(t) + halfMiddle;
    weights[1] = 1.0 - weights[0];
    offsets[0] = halfMiddle / weights[0] - 0.5;
    offsets[1] = BSpline2Right(t) / weights[1] + 0.5;
}

// Four bilinear reads at the corners of a rectangle.
struct LitlabTaps { float4 corners; float2 towardsSecond; };

LitlabTaps LitlabCubicTaps(float2 uv, float4 size, float2 largest)
{
    float2 texel = uv * size.xy + 0.5, weights[2], offsets[2];
    BicubicFilter(frac(texel), weights, offsets);
    float4 corners = (floor(texel).xyxy - 0.5 + float4(offsets[0], offsets[1])) * size.zwzw;
    LitlabTaps taps = { min(corners, largest.xyxy), weights[1] };
    return taps;
}

#define LITLAB_BLEND_TAPS(taps, read) lerp( \
    lerp(read(taps.corners.xy), read(taps.corners.zy), taps.towardsSecond.x), \
    lerp(read(taps.corners.xw), read(taps.corners.zw), taps.towardsSecond.x), taps.towardsSecond.y)
#define LITLAB_TAP(at) map.SampleLevel(state, at, 0.0)
#define LITLAB_LAYER_TAP(at) map.SampleLevel(state, float3(at, layer), 0.0)

// Reads the top mip level through a quadratic B-spline.
LITLAB_IF_FREE float4 SampleTexture2DBiquadratic(Texture2D map, SamplerState state, float2 uv, float4 size)
{
    float2 texel = uv * size.xy, weights[2], offsets[2];
    BiquadraticFilter(1.0 - frac(texel), weights, offsets);
    LitlabTaps taps = { min((floor(texel).xyxy + float4(offsets[0], offsets[1])) * size.zwzw, 1.0), weights[1] };
    return LITLAB_BLEND_TAPS(taps, LITLAB_TAP);
}
// Reads the top mip level through a cubic B-spline, at no UV beyond `largest`.
LITLAB_IF_FREE float4 SampleTexture2DBicubic(
    Texture2D map, SamplerState state, float2 uv, float4 size, float2 largest, uint layer)
{
    LitlabTaps taps = LitlabCubicTaps(uv, size, largest);
    return LITLAB_BLEND_TAPS(taps, LITLAB_TAP);
}
// Reads a layer's top mip level through a cubic B-spline, at no UV beyond `largest`.
LITLAB_IF_FREE float4 SampleTexture2DBicubic(
    Texture2DArray map, SamplerState state, float2 uv, float4 size, float2 largest, uint layer)
{
    LitlabTaps taps = LitlabCubicTaps(uv, size, largest);
    return LITLAB_BLEND_TAPS(taps, LITLAB_LAYER_TAP);
}

#endif
