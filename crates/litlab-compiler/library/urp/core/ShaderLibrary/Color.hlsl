// Colour spaces, grading and tonemapping. Functions of a float4 leave its alpha alone.
#ifndef UNITY_COLOR_INCLUDED
#define UNITY_COLOR_INCLUDED

#include "ACES.hlsl"

// ---- Gamma curves

#define LITLAB_CURVE(f, formula) \
    float f(float c) { return formula; } float3 f(float3 c) { return formula; } \
    float4 f(float4 c) { return float4(f(c.rgb), c.a); }
#define LITLAB_CURVE_OF_ANY_SIZE(f, formula) LITLAB_CURVE(f, formula) float2 f(float2 c) { return formula; }

// Decodes sRGB, exactly.
LITLAB_CURVE_OF_ANY_SIZE(SRGBToLinear, c > 0.04045 ? pow(abs(c + 0.055) / 1.055, 2.4) : c / 12.92)
// Encodes to sRGB, exactly.
LITLAB_CURVE_OF_ANY_SIZE(LinearToSRGB, c > 0.0031308 ? pow(abs(c), 1.0 / 2.4) * 1.055 - 0.055 : c * 12.92)
// Decodes sRGB with a cubic that is close from 0 to 1.
LITLAB_CURVE_OF_ANY_SIZE(FastSRGBToLinear, ((0.305306011 * c + 0.682171111) * c + 0.012522878) * c)
// Encodes to sRGB without its straight part near black, and clamps.
LITLAB_CURVE_OF_ANY_SIZE(FastLinearToSRGB, saturate(pow(abs(c), 1.0 / 2.4) * 1.055 - 0.055))
// The square.
LITLAB_CURVE(Gamma20ToLinear, c * c)
// The square root.
LITLAB_CURVE(LinearToGamma20, sqrt(c))
// The power 2.2.
LITLAB_CURVE(Gamma22ToLinear, pow(abs(c), 2.2))
// The power 1 / 2.2.
LITLAB_CURVE(LinearToGamma22, pow(abs(c), 1.0 / 2.2))

// A linear colour on ARRI's logarithmic scale, where 1 is about 59.
float3 LinearToLogC(float3 color) { return 0.386036 + 0.244161 * log10(max(0.047996 + 5.555556 * color, 0.0)); }
// Undoes LinearToLogC.
float3 LogCToLinear(float3 code) { return (pow(10.0, (code - 0.386036) / 0.244161) - 0.047996) / 5.555556; }
// LinearToLogC with the scale's straight part near black.
float LinearToLogC_Precise(float value)
{
    return value > 0.011361 ? LinearToLogC(value.xxx).x : 0.092819 + 5.301883 * value;
}
// Undoes LinearToLogC_Precise.
float LogCToLinear_Precise(float code)
{
    float straight = (code - 0.092819) / 5.301883;
    return straight > 0.011361 ? LogCToLinear(code.xxx).x : straight;
}

#ifdef LITLAB_NAMES_OF_12
    // A linear colour on HDR10's scale, on which `brightest` becomes 1.
    LITLAB_IF_FREE float3 LinearToPQ(float3 color, float brightest)
    {
        float3 bent = pow(abs(color / brightest), 0.1593017578125);
        return pow((0.8359375 + 18.8515625 * bent) / (1.0 + 18.6875 * bent), 78.84375);
    }
    // LinearToPQ with 100 as the brightest value.
    LITLAB_IF_FREE float3 LinearToPQ(float3 color) { return LinearToPQ(color, 100.0); }
    // Undoes LinearToPQ.
    LITLAB_IF_FREE float3 PQToLinear(float3 code, float brightest)
    {
        float3 bent = pow(abs(code), 1.0 / 78.84375);
        return brightest * pow(abs(max(bent - 0.8359375, 0.0) / (18.8515625 - 18.6875 * bent)), 1.0 / 0.1593017578125);
    }
    // PQToLinear with 100 as the brightest value.
    LITLAB_IF_FREE float3 PQToLinear(float3 code) { return PQToLinear(code, 100.0); }
#endif

// ---- Brightness, and other axes than red, green and blue

// How bright a linear colour looks.
float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
// How bright a linear colour looks.
float Luminance(float4 color) { return Luminance(color.xyz); }
// How bright an ACEScg colour looks.
float AcesLuminance(float3 color) { return dot(AP1_RGB2Y, color); }
// How bright an ACEScg colour looks.
float AcesLuminance(float4 color) { return AcesLuminance(color.xyz); }
// How bright a CIE XYZ colour looks at night.
float ScotopicLuminance(float3 color) { return color.y * (1.33 * (color.y + color.z) / color.x - 0.35); }
// How bright a CIE XYZ colour looks at night.
float ScotopicLuminance(float4 color) { return ScotopicLuminance(color.xyz); }
// From the mean of the channels at saturation 0 to the colour at 1.
float3 Desaturate(float3 color, float saturation) { return lerp(Avg3(color.r, color.g, color.b), color, saturation); }

// Hue, saturation and value. The hue runs from 0 at red up to 1.
float3 RgbToHsv(float3 color)
{
    float top = Max3(color.r, color.g, color.b), range = top - Min3(color.r, color.g, color.b);
    float3 turns = (color.gbr - color.brg) / (6.0 * range + 1e-4);
    float hue = color.r == top ? turns.r + (color.g < color.b)
        : color.g == top ? turns.g + 1.0 / 3.0 : turns.b + 2.0 / 3.0;
    return float3(hue, range / (top + 1e-4), top);
}
// Undoes RgbToHsv. The hue wraps around.
float3 HsvToRgb(float3 hsv)
{
    float3 pure = saturate(6.0 * abs(frac(hsv.x + float3(3, 2, 1) / 3.0) - 0.5) - 1.0);
    return lerp(1.0, pure, hsv.y) * hsv.z;
}
// Brings a hue that has left the range back into it, by adding or subtracting `high`.
float RotateHue(float hue, float low, float high) { return hue + (hue < low ? high : hue > high ? -high : 0.0); }

// What RGBToYCoCg adds to both chroma channels, to keep them positive.
#define YCOCG_CHROMA_BIAS (128.0 / 255.0)
// Luma, orange chroma and green chroma.
float3 RGBToYCoCg(float3 color)
{
    float magenta = 0.5 * (color.r + color.b);
    float2 chroma = 0.5 * float2(color.r - color.b, color.g - magenta);
    return float3(0.5 * (color.g + magenta), chroma + YCOCG_CHROMA_BIAS);
}
// Undoes RGBToYCoCg.
float3 YCoCgToRGB(float3 code)
{
    float2 chroma = code.yz - YCOCG_CHROMA_BIAS;
    return code.x + float3(chroma.x - chroma.y, chroma.y, -chroma.x - chroma.y);
}

// The responses of the eye's three kinds of cone, in which white is balanced.
float3 LinearToLMS(float3 color)
{
    return float3(dot(color, float3(0.390405, 0.549941, 0.00892632)),
        dot(color, float3(0.0708416, 0.963172, 0.00135775)), dot(color, float3(0.0231082, 0.128021, 0.936245)));
}
// Undoes LinearToLMS.
float3 LMSToLinear(float3 cones)
{
    return float3(dot(cones, float3(2.85847, -1.62879, -0.024891)),
        dot(cones, float3(-0.210182, 1.1582, 0.000324281)), dot(cones, float3(-0.041812, -0.118169, 1.06867)));
}

#ifdef LITLAB_NAMES_OF_14
    // From chromaticity and luminance to CIE XYZ.
    LITLAB_IF_FREE float3 xyYtoXYZ(float3 color)
    {
        return float3(color.xy, 1.0 - color.x - color.y) * (color.z / color.y);
    }
    // The chromaticity of a CIE XYZ colour.
    LITLAB_IF_FREE float2 XYZtoxy(float3 color) { return color.xy / (color.x + color.y + color.z); }
#endif

// The brightest value that EncodeRGBM holds.
static const half kRGBMRange = 8.0;
// An HDR colour in four bytes, with a multiplier in alpha.
half4 EncodeRGBM(half3 color)
{
    half3 share = color / kRGBMRange;
    half multiplier = ceil(255.0 * max(Max3(share.r, share.g, share.b), 1e-5)) / 255.0;
    return half4(share / multiplier, multiplier);
}
// Undoes EncodeRGBM.
half3 DecodeRGBM(half4 code) { return kRGBMRange * code.a * code.rgb; }

// ---- Grading

// The soft light blend mode: a layer below 0.5 darkens, and one above it lightens.
float3 SoftLight(float3 under, float3 layer)
{
    return under + (2.0 * layer - 1.0) * (layer < 0.5 ? under - under * under : sqrt(under) - under);
}
// Looks a colour up in a 3D table. `sizes` is (1/side, side - 1).
float3 ApplyLut3D(Texture3D table, SamplerState state, float3 color, float2 sizes)
{
    return table.SampleLevel(state, (color * sizes.y + 0.5) * sizes.x, 0.0).rgb;
}
// Looks a colour up in a table whose slices lie in a row. `sizes` is (1/width, 1/height, height - 1).
float3 ApplyLut2D(Texture2D table, SamplerState state, float3 color, float3 sizes)
{
    float3 cell = color * sizes.z;
    float2 next = float2(sizes.y, 0.0), uv = (cell.rg + 0.5) * sizes.xy + floor(cell.b) * next;
    return lerp(table.SampleLevel(state, uv, 0.0).rgb, table.SampleLevel(state, uv + next, 0.0).rgb, frac(cell.b));
}
// The colour that a UV of such a table stands for. `sizes` is (height, 0.5/width, 0.5/height, height/(height - 1)).
float3 GetLutStripValue(float2 uv, float4 sizes)
{
    float slices = uv.x * sizes.x;
    return float3(float2(frac(slices), uv.y) - sizes.z, floor(slices) / sizes.x) * sizes.w;
}

// ---- Tonemapping

float LitlabPeak(float3 color) { return Max3(color.r, color.g, color.b); }

// Squeezes a colour below 1, keeping its hue.
float3 FastTonemap(float3 color) { return color / (1.0 + LitlabPeak(color)); }
// Squeezes a colour below 1, keeping its hue.
float4 FastTonemap(float4 color) { return float4(FastTonemap(color.rgb), color.a); }
// FastTonemap times a weight.
float3 FastTonemap(float3 color, float weight) { return weight * FastTonemap(color); }
// FastTonemap times a weight.
float4 FastTonemap(float4 color, float weight) { return float4(weight * FastTonemap(color.rgb), color.a); }
// Undoes FastTonemap.
float3 FastTonemapInvert(float3 color) { return color / (1.0 - LitlabPeak(color)); }
// Undoes FastTonemap.
float4 FastTonemapInvert(float4 color) { return float4(FastTonemapInvert(color.rgb), color.a); }
// Squeezes each channel below 1 by itself.
TEMPLATE_1_FLT(FastTonemapPerChannel, color, return color / (1.0 + color))
// Undoes FastTonemapPerChannel.
TEMPLATE_1_FLT(FastTonemapPerChannelInvert, color, return color / (1.0 - color))
#ifdef LITLAB_NAMES_OF_14
    // Like FastTonemap, with more room for bright colours.
    float3 InvertibleTonemap(float3 color) { return saturate(color / (8.0 + LitlabPeak(color))); }
    // Undoes InvertibleTonemap.
    float3 InvertibleTonemapInverse(float3 color) { return 8.0 * color / max(1.0 - LitlabPeak(color), exp2(-12.0)); }
#endif

// Hable's filmic curve.
float3 NeutralCurve(float3 x, float shoulder, float straight, float angle, float toe, float toeAbove, float toeBelow)
{
    float3 rise = shoulder * x * x;
    float3 ratio = (rise + straight * angle * x + toe * toeAbove) / (rise + straight * x + toe * toeBelow);
    return ratio - toeAbove / toeBelow;
}

float3 LitlabNeutral(float3 x) { return NeutralCurve(x, 0.2, 0.29, 0.24, 0.272, 0.02, 0.3); }

// The Neutral mode of Tonemapping, which changes hue and saturation little.
float3 NeutralTonemap(float3 color)
{
    float3 gain = rcp(LitlabNeutral(5.3));
    return gain * LitlabNeutral(gain * (LITLAB_URP_VERSION < 1700 ? color : max(color, 0.0)));
}

// The ACES mode of Tonemapping: from ACES, as unity_to_ACES gives it, to linear sRGB.
float3 AcesTonemap(float3 color)
{
    float vivid = rgb_2_saturation(color);
    color *= 1.0 + glow_fwd(rgb_2_yc(color), RRT_GLOW_GAIN * sigmoid_shaper(5.0 * vivid - 2.0), RRT_GLOW_MID);

    float fromRed = abs(center_hue(rgb_2_hue(color), RRT_RED_HUE));
    float redness = Sq(Smoothstep01(saturate(1.0 - fromRed / (0.5 * RRT_RED_WIDTH))));
    color.r = lerp(color.r, RRT_RED_PIVOT, redness * vivid * (1.0 - RRT_RED_SCALE));

    float3 x = max(ACES_to_ACEScg(color), 0.0);
    x = lerp(AcesLuminance(x), x, RRT_SAT_FACTOR);
    #if LITLAB_URP_VERSION < 1300
        float3 toned = (2.785085 * x + 0.107772) * x / ((2.936045 * x + 0.887122) * x + 0.806889);
    #else
        float3 toned = ((x + 0.0245786) * x - 0.000090537) / ((0.983729 * x + 0.432951) * x + 0.238081);
    #endif

    float3 shown = darkSurround_to_dimSurround(toned);
    shown = lerp(AcesLuminance(shown), shown, ODT_SAT_FACTOR);
    return mul(XYZ_2_REC709_MAT, mul(D60_2_D65_CAT, mul(AP1_2_XYZ_MAT, shown)));
}

#endif
