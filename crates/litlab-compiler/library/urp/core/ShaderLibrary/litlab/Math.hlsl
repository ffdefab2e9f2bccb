// Part of Common.hlsl: numbers, angles, vectors and matrices.

// The least of three.
TEMPLATE_3_FLT(Min3, p, q, r, return min(p, min(q, r)))
// The least of three.
TEMPLATE_3_INT(Min3, p, q, r, return min(p, min(q, r)))
// The greatest of three.
TEMPLATE_3_FLT(Max3, p, q, r, return max(p, max(q, r)))
// The greatest of three.
TEMPLATE_3_INT(Max3, p, q, r, return max(p, max(q, r)))
// The mean of three.
TEMPLATE_3_FLT(Avg3, p, q, r, return (p + q + r) / 3.0)
// The square.
TEMPLATE_1_FLT(Sq, n, return n * n)
// The square.
TEMPLATE_1_INT(Sq, n, return n * n)
// Exchanges two variables.
TEMPLATE_SWAP(Swap)
// At most 65504, so that it fits a 16-bit float.
TEMPLATE_1_FLT(ClampToFloat16Max, n, return min(n, HALF_MAX))

// The fourth power.
float Pow4(float n) { float square = n * n; return square * square; }
// pow of the absolute value, which avoids the compiler's warning about a negative base.
TEMPLATE_2_FLT(PositivePow, n, exponent, return pow(abs(n), exponent))
// PositivePow with the base kept above zero, so that 0 to the power 0 is a number.
TEMPLATE_2_FLT(SafePositivePow, n, exponent, return pow(max(FLT_EPS, abs(n)), exponent))
// Shader Graph's SafePositivePow in full precision.
TEMPLATE_2_FLT(SafePositivePow_float, n, exponent, return SafePositivePow(n, exponent))
// Shader Graph's SafePositivePow in half precision: the base is at least HALF_EPS.
TEMPLATE_2_FLT(SafePositivePow_half, n, exponent, return pow(max(HALF_EPS, abs(n)), exponent))
// A quotient that is 1 when both numbers are equal, even if they are 0.
float SafeDiv(float above, float below) { return above == below ? 1.0 : above / below; }
// A square root that is 0 for negative numbers.
float SafeSqrt(float n) { return sqrt(max(n, 0.0)); }

float Eps_float() { return FLT_EPS; } // FLT_EPS, for Shader Graph.
float Min_float() { return FLT_MIN; } // FLT_MIN, for Shader Graph.
float Max_float() { return FLT_MAX; } // FLT_MAX, for Shader Graph.
half Eps_half() { return HALF_EPS; } // HALF_EPS, for Shader Graph.
half Min_half() { return HALF_MIN; } // HALF_MIN, for Shader Graph.
half Max_half() { return HALF_MAX; } // HALF_MAX, for Shader Graph.

// ---- Ranges

// A ramp from 0 up to 1, given 1/length and start/length.
TEMPLATE_3_FLT(Remap01, n, slope, start, return saturate(n * slope - start))
// A ramp from 1 down to 0, given 1/length and end/length.
TEMPLATE_3_FLT(Remap10, n, slope, end, return saturate(end - n * slope))
// How far `n` is from `low` to `high`, clamped to 0..1.
TEMPLATE_3_FLT(RangeRemap, low, high, n, return saturate((n - low) / (high - low)))
// Stretches a UV so that the centres of the outer texels become 0 and 1.
float2 RemapHalfTexelCoordTo01(float2 uv, float2 texels) { return saturate((uv * texels - 0.5) / (texels - 1.0)); }
// Shrinks a UV so that 0 and 1 become the centres of the outer texels.
float2 Remap01ToHalfTexelCoord(float2 uv, float2 texels) { return (uv * (texels - 1.0) + 0.5) / texels; }
// smoothstep(0, 1, t), without its clamp.
float Smoothstep01(float t) { return t * t * (3.0 - t - t); }
// Perlin's quintic step, without a clamp.
float Smootherstep01(float t) { return (10.0 + t * (6.0 * t - 15.0)) * t * t * t; }
// Like smoothstep, and its curvature is also 0 at both ends.
float Smootherstep(float low, float high, float n) { return Smootherstep01(RangeRemap(low, high, n)); }

#ifdef LITLAB_NAMES_OF_17
    // Moves `n` from one range to another, without clamping. The value comes last.
    LITLAB_IF_FREE float Remap(float low, float high, float newLow, float newHigh, float n)
    {
        return lerp(newLow, newHigh, (n - low) / (high - low));
    }
    // The point a fraction `t` of the way from `low` to `high`.
    TEMPLATE_3_FLT(RangeRemapFrom01, low, high, t, return lerp(low, high, t))
    // Whether the difference is less than this fraction of the two sizes together. False for two zeros.
    LITLAB_IF_FREE bool NearlyEqual(float p, float q, float fraction)
    {
        return distance(p, q) / (abs(p) + abs(q)) < fraction;
    }
    // The unit vector at this angle, in radians, from +x.
    LITLAB_IF_FREE float2 OrientationToDirection(float angle) { return float2(cos(angle), sin(angle)); }
#endif

// ---- Angles

// Degrees to radians.
float DegToRad(float angle) { return radians(angle); }
// Radians to degrees.
float RadToDeg(float angle) { return degrees(angle); }
// The sine of an angle between 0 and PI, from its cosine.
float SinFromCos(float cosine) { return SafeSqrt(1.0 - cosine * cosine); }
// acos of the absolute value, to within 0.01.
float FastACosPos(float cosine)
{
    float c = abs(cosine);
    return sqrt(1.0 - c) * (1.570796 + c * (0.0468878 * c - 0.203471));
}
// acos, to within 0.01.
float FastACos(float cosine) { float acute = FastACosPos(cosine); return cosine < 0.0 ? PI - acute : acute; }
// asin, to within 0.01.
float FastASin(float sine) { return HALF_PI - FastACos(sine); }
// atan of a positive number, to within 0.002.
float FastATanPos(float slope)
{
    bool isSteep = slope >= 1.0;
    float s = isSteep ? rcp(slope) : slope;
    float angle = s * (1.0 + s * s * (0.0872929 * s * s - 0.301895));
    return isSteep ? HALF_PI - angle : angle;
}
// atan, to within 0.002.
float FastATan(float slope) { return FastSign(slope) * FastATanPos(abs(slope)); }
// atan2, to within 0.002.
float FastAtan2(float y, float x) { return FastATan(y / x) + (x < 0.0 ? CopySign(PI, y) : 0.0); }
// The dot product of two directions, each given by the cosine of its polar angle and by its azimuth.
float SphericalDot(float cosA, float azimuthA, float cosB, float azimuthB)
{
    return cosA * cosB + cos(azimuthA - azimuthB) * SinFromCos(cosA) * SinFromCos(cosB);
}

// ---- Vectors and matrices

// The square of the length.
float Length2(float3 v) { return dot(v, v); }
// normalize, but the zero vector stays zero.
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
#if LITLAB_URP_VERSION >= 1700
    // normalize, but a vector shorter than 1/128 stays short.
    half3 SafeNormalize(half3 v) { return v * rsqrt(max(dot(v, v), HALF_MIN)); }
#endif
// Whether the length is within 0.0001 of 1.
bool IsNormalized(float3 v) { return abs(length(v) - 1.0) < 0.0001; }
// The direction of lerp(from, to, t).
float3 NLerp(float3 from, float3 to, float t) { return normalize(lerp(from, to, t)); }
// The unit vector nearest to `v` that is at right angles to the unit vector `axis`.
float3 Orthonormalize(float3 v, float3 axis) { return normalize(v - axis * dot(axis, v)); }

// The matrix that changes nothing.
static const float3x3 k_identity3x3 = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
// The matrix that changes nothing.
static const float4x4 k_identity4x4 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// The vector whose dot product with any `v` is the determinant of the rows v, p, q and r.
float4 LitlabCross4(float4 p, float4 q, float4 r)
{
    return float4(dot(p.yzw, cross(q.yzw, r.yzw)), -dot(p.xzw, cross(q.xzw, r.xzw)),
        dot(p.xyw, cross(q.xyw, r.xyw)), -dot(p.xyz, cross(q.xyz, r.xyz)));
}

// The inverse matrix.
float4x4 Inverse(float4x4 m)
{
    float4x4 cofactors = float4x4(LitlabCross4(m[1], m[2], m[3]), -LitlabCross4(m[0], m[2], m[3]),
        LitlabCross4(m[0], m[1], m[3]), -LitlabCross4(m[0], m[1], m[2]));
    return transpose(cofactors) / dot(m[0], cofactors[0]);
}

// Lays one premultiplied colour over another.
float4 CompositeOver(float4 above, float4 below) { return above + below * (1.0 - above.a); }
// Lays one premultiplied colour over another, with an alpha for each channel.
void CompositeOver(float3 above, float3 aboveAlpha, float3 below, float3 belowAlpha, out float3 color, out float3 alpha)
{
    float3 through = 1.0 - aboveAlpha;
    color = above + below * through;
    alpha = aboveAlpha + belowAlpha * through;
}
