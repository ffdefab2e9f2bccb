// The Academy's colour spaces, and the steps of its film look.
//
// "unity" is linear sRGB. ACES has the wide primaries AP0. ACEScg has the narrower AP1, and ACEScc is logarithmic.
#ifndef __ACES__
// This file has been included.
#define __ACES__

#include "Common.hlsl"

// The largest 16-bit float, in ACEScc.
#define ACEScc_MAX 1.4679964
// 18% grey, in ACEScc.
#define ACEScc_MIDGRAY 0.4135884

// From linear sRGB to ACES.
static const half3x3 sRGB_2_AP0 =
    half3x3(0.439701, 0.382978, 0.177335, 0.0897923, 0.813423, 0.0967616, 0.017544, 0.111544, 0.870704);
// From ACES to linear sRGB.
static const half3x3 AP0_2_sRGB =
    half3x3(2.52169, -1.13413, -0.38756, -0.27648, 1.37272, -0.09624, -0.01538, -0.15298, 1.16835);
// From linear sRGB to ACEScg.
static const half3x3 sRGB_2_AP1 =
    half3x3(0.61319, 0.33951, 0.04737, 0.07021, 0.91634, 0.01345, 0.02062, 0.10957, 0.86961);
// From ACEScg to linear sRGB.
static const half3x3 AP1_2_sRGB =
    half3x3(1.70505, -0.62179, -0.08326, -0.13026, 1.1408, -0.01055, -0.024, -0.12897, 1.15297);
// From ACES to ACEScg.
static const half3x3 AP0_2_AP1_MAT =
    half3x3(1.4514393, -0.2365107, -0.2149286, -0.0765538, 1.1762297, -0.0996759, 0.0083161, -0.0060324, 0.9977163);
// From ACEScg to ACES.
static const half3x3 AP1_2_AP0_MAT =
    half3x3(0.6954522, 0.1406787, 0.1638691, 0.0447946, 0.8596711, 0.0955343, -0.0055259, 0.0040252, 1.0015007);
// From ACEScg to CIE XYZ.
static const half3x3 AP1_2_XYZ_MAT =
    half3x3(0.6624542, 0.1340042, 0.1561877, 0.2722287, 0.6740818, 0.0536895, -0.0055746, 0.0040607, 1.0103391);
// From CIE XYZ to ACEScg.
static const half3x3 XYZ_2_AP1_MAT =
    half3x3(1.6410234, -0.3248033, -0.2364247, -0.6636629, 1.6153316, 0.0167563, 0.0117219, -0.0082844, 0.9883949);
// From CIE XYZ to linear sRGB.
static const half3x3 XYZ_2_REC709_MAT =
    half3x3(3.2409699, -1.5373832, -0.4986108, -0.9692436, 1.8759675, 0.0415551, 0.0556301, -0.203977, 1.0569715);
// From CIE XYZ to linear Rec. 2020.
static const half3x3 XYZ_2_REC2020_MAT =
    half3x3(1.7166512, -0.3556708, -0.2533663, -0.6666844, 1.6164812, 0.0157685, 0.0176399, -0.0427706, 0.9421031);
// In CIE XYZ, from the white of ACES to that of sRGB.
static const half3x3 D60_2_D65_CAT =
    half3x3(0.987224, -0.00611327, 0.0159533, -0.00759836, 1.00186, 0.0053302, 0.00307257, -0.00509595, 1.08168);
// How much each channel of ACEScg adds to luminance.
static const half3 AP1_RGB2Y = half3(0.272229, 0.674082, 0.0536895);

half3 unity_to_ACES(half3 color) { return mul(sRGB_2_AP0, color); } // From linear sRGB to ACES.
half3 ACES_to_unity(half3 color) { return mul(AP0_2_sRGB, color); } // From ACES to linear sRGB.
half3 unity_to_ACEScg(half3 color) { return mul(sRGB_2_AP1, color); } // From linear sRGB to ACEScg.
half3 ACEScg_to_unity(half3 color) { return mul(AP1_2_sRGB, color); } // From ACEScg to linear sRGB.
float3 ACES_to_ACEScg(float3 color) { return mul(AP0_2_AP1_MAT, color); } // From ACES to ACEScg.
float3 ACEScg_to_ACES(float3 color) { return mul(AP1_2_AP0_MAT, color); } // From ACEScg to ACES.

// A linear colour on the logarithmic scale of ACEScc.
half3 ACES_to_ACEScc(half3 color)
{
    // Below 2^-15 the scale bends, so that black has a logarithm.
    float3 kept = clamp(color, 0.0, HALF_MAX);
    return (9.72 + log2(max(kept, 0.5 * kept + exp2(-16.0)))) / 17.52;
}
// A linear value on the logarithmic scale of ACEScc.
half ACES_to_ACEScc(half value) { return ACES_to_ACEScc(value.xxx).x; }
// Undoes ACES_to_ACEScc.
half3 ACEScc_to_ACES(half3 code)
{
    float3 power = exp2(17.52 * code - 9.72);
    return min(min(power, 2.0 * power - exp2(-15.0)), HALF_MAX);
}
// Undoes ACES_to_ACEScc.
half ACEScc_to_ACES(half code) { return ACEScc_to_ACES(code.xxx).x; }

// From CIE XYZ to chromaticity and luminance.
half3 XYZ_2_xyY(half3 color) { return half3(color.xy / max(color.x + color.y + color.z, 1e-4), color.y); }
// From chromaticity and luminance to CIE XYZ.
half3 xyY_2_XYZ(half3 color)
{
    half2 sides = half2(color.x, 1.0 - color.x - color.y) * (color.z / max(color.y, 1e-4));
    return half3(sides.x, color.z, sides.y);
}

// ---- The film look

static const half RRT_GLOW_GAIN = 0.05; // How much dark, saturated colours are brightened.
static const half RRT_GLOW_MID = 0.08; // The brightness around which that fades.
static const half RRT_RED_HUE = 0.0; // The hue, in degrees, that is toned down.
static const half RRT_RED_WIDTH = 135.0; // The range of hues around it, in degrees.
static const half RRT_RED_PIVOT = 0.03; // The red that those colours are drawn towards.
static const half RRT_RED_SCALE = 0.82; // How much of their distance from it they keep.
static const half RRT_SAT_FACTOR = 0.96; // The saturation kept before the tone curve.
static const half ODT_SAT_FACTOR = 0.93; // The saturation kept after it.
static const half DIM_SURROUND_GAMMA = 0.9811; // The power of luminance that suits a dim room instead of a cinema.

// The saturation, from 0 to 1.
half rgb_2_saturation(half3 color)
{
    half3 lit = max(color, 1e-4);
    half top = Max3(lit.r, lit.g, lit.b);
    return (top - Min3(lit.r, lit.g, lit.b)) / max(top, 0.01);
}
// The mean of the channels, raised for colourful input.
half rgb_2_yc(half3 color) { return (dot(color, 1.0) + 1.75 * INV_SQRT2 * length(color - color.gbr)) / 3.0; }
// The hue in degrees, from 0 at red up to 360; 0 for greys.
half rgb_2_hue(half3 color)
{
    half2 wheel = half2(2.0 * color.r - color.g - color.b, 1.7320508 * (color.g - color.b));
    half angle = all(color == color.gbr) ? 0.0 : degrees(atan2(wheel.y, wheel.x));
    return angle < 0.0 ? angle + 360.0 : angle;
}
// The turn from `origin` to a hue, from -180 to 180 degrees.
half center_hue(half hue, half origin)
{
    half turn = hue - origin;
    return abs(turn) > 180.0 ? turn - CopySign(360.0, turn) : turn;
}
// A smooth step from 0 at -2 to 1 at 2.
half sigmoid_shaper(half value) { half t = clamp(0.5 * value, -1.0, 1.0); return 0.5 + t * (1.0 - 0.5 * abs(t)); }
// The glow at a brightness: all of `gain` up to two thirds of `middle`, and none from twice it.
half glow_fwd(half brightness, half gain, half middle) { return gain * saturate(middle / max(brightness, 1e-9) - 0.5); }
// Adapts an ACEScg colour from a cinema to a dim room.
half3 darkSurround_to_dimSurround(half3 color)
{
    half3 parts = XYZ_2_xyY(mul(AP1_2_XYZ_MAT, color));
    half luminance = pow(clamp(parts.z, 0.0, HALF_MAX), DIM_SURROUND_GAMMA);
    return mul(XYZ_2_AP1_MAT, xyY_2_XYZ(half3(parts.xy, luminance)));
}

#endif
