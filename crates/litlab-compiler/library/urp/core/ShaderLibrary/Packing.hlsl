// Normals, colours and numbers in few bits.
#ifndef UNITY_PACKING_INCLUDED
#define UNITY_PACKING_INCLUDED

// ---- Normal maps

// The normal in a texel that holds x, y and z in its colour.
float3 UnpackNormalRGBNoScale(float4 texel) { return 2.0 * texel.xyz - 1.0; }
// The normal in a texel that holds x, y and z in its colour, with x and y scaled.
float3 UnpackNormalRGB(float4 texel, float strength = 1.0)
{
    return UnpackNormalRGBNoScale(texel) * float3(strength, strength, 1.0);
}
// The normal in a texel that holds x in alpha and y in green. x and y are scaled after z is found.
float3 UnpackNormalAG(float4 texel, float strength = 1.0)
{
    float2 tilt = 2.0 * texel.wy - 1.0;
    return float3(tilt * strength, max(sqrt(1.0 - saturate(dot(tilt, tilt))), 1e-16));
}
// The tangent-space normal in a texel of a normal map, with x and y scaled; so not of unit length.
float3 UnpackNormalScale(float4 texel, float strength)
{
    return UnpackNormalAG(float4(texel.xyz, texel.w * texel.x), strength);
}
// The tangent-space normal in a texel of a normal map.
float3 UnpackNormal(float4 texel) { return UnpackNormalScale(texel, 1.0); }
// UnpackNormalScale: x may be in red or in alpha, with the other at 1.
float3 UnpackNormalmapRGorAG(float4 texel, float strength = 1.0) { return UnpackNormalScale(texel, strength); }
#ifdef LITLAB_NAMES_OF_17
    // UnpackNormalScale: x may be in red or in alpha, with the other at 1.
    float3 UnpackNormalMapRGorAG(float4 texel, float strength = 1.0) { return UnpackNormalScale(texel, strength); }
#endif

// ---- Directions

// A normal as a colour, stretched to the surface of the colour cube.
float3 PackNormalMaxComponent(float3 normal)
{
    float3 size = abs(normal);
    return 0.5 + normal * (0.5 / Max3(size.x, size.y, size.z));
}
// Undoes PackNormalMaxComponent.
float3 UnpackNormalMaxComponent(float3 color) { return normalize(2.0 * color - 1.0); }

float3 LitlabOnOctahedron(float3 v) { return v / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-6); }
float2 LitlabAwayFromZero(float2 v, float by) { return v + (v < 0.0 ? -by : by); }

// A direction as a point of an unfolded octahedron, from -1 to 1 each way.
float2 PackNormalOctQuadEncode(float3 normal)
{
    float3 on = LitlabOnOctahedron(normal);
    return LitlabAwayFromZero(on.xy, saturate(-on.z));
}
// Undoes PackNormalOctQuadEncode.
float3 UnpackNormalOctQuadEncode(float2 code)
{
    float z = 1.0 - abs(code.x) - abs(code.y);
    return normalize(float3(LitlabAwayFromZero(code, min(z, 0.0)), z));
}
// A direction as a point of an octahedron whose halves lie side by side, from -1 to 1 each way.
float2 PackNormalOctRectEncode(float3 normal)
{
    float3 on = LitlabOnOctahedron(normal);
    return float2(CopySign(saturate(0.5 * (1.0 + on.y - on.x)), on.z), on.x + on.y);
}
// Undoes PackNormalOctRectEncode.
float3 UnpackNormalOctRectEncode(float2 code)
{
    float2 on = 0.5 * code.y + float2(1.0, -1.0) * (0.5 - abs(code.x));
    return normalize(float3(on, CopySign(max(1.0 - abs(on.x) - abs(on.y), FLT_EPS), code.x)));
}
// A direction with positive z as a point from -1 to 1 each way.
float2 PackNormalHemiOctEncode(float3 normal)
{
    float3 on = LitlabOnOctahedron(normal);
    return on.x + float2(on.y, -on.y);
}
// Undoes PackNormalHemiOctEncode.
float3 UnpackNormalHemiOctEncode(float2 code)
{
    float2 on = 0.5 * (code.x + float2(code.y, -code.y));
    return normalize(float3(on, 1.0 - abs(on.x) - abs(on.y)));
}
// A unit quaternion from its three smallest components; alpha says which is missing.
float4 UnpackQuat(float4 code)
{
    float3 small = (2.0 * code.xyz - 1.0) * INV_SQRT2;
    float4 q = float4(small, SafeSqrt(1.0 - dot(small, small)));
    uint missing = uint(3.0 * code.w);
    return missing == 0u ? q.wxyz : missing == 1u ? q.xwyz : missing == 2u ? q.xywz : q;
}

// ---- Whole numbers as fractions from 0 to 1

float LitlabLargestOf(uint bits) { return (1u << bits) - 1u; }

// A whole number of that many bits as a fraction.
float PackInt(uint whole, uint bits) { return saturate(whole / LitlabLargestOf(bits)); }
// A fraction as the nearest whole number of that many bits.
uint UnpackInt(float fraction, uint bits) { return uint(0.5 + fraction * LitlabLargestOf(bits)); }
float PackByte(uint whole) { return PackInt(whole, 8u); } // 0 to 255 as a fraction.
uint UnpackByte(float fraction) { return UnpackInt(fraction, 8u); } // A fraction as 0 to 255.
float PackShort(uint whole) { return PackInt(whole, 16u); } // 0 to 65535 as a fraction.
uint UnpackShort(float fraction) { return UnpackInt(fraction, 16u); } // A fraction as 0 to 65535.
float PackShortLo(uint whole) { return PackByte(whole & 255u); } // The low byte as a fraction.
float PackShortHi(uint whole) { return PackByte(whole >> 8 & 255u); } // The second byte as a fraction.
// A fraction as a field of that many bits, which starts at bit `first`.
uint PackFloatToUInt(float fraction, uint first, uint bits) { return UnpackInt(fraction, bits) << first; }
// Undoes PackFloatToUInt.
float UnpackUIntToFloat(uint fields, uint first, uint bits)
{
    return PackInt(BitFieldExtract(fields, first, bits), bits);
}

// ---- Several numbers in one channel, and one in several

// Two fractions of 8 bits in one of 16.
float Pack2Byte(float2 pair) { return dot(round(pair * float2(65280.0, 255.0)), 1.0) / 65535.0; }
// Undoes Pack2Byte.
float2 Unpack2Byte(float code) { uint whole = UnpackShort(code); return float2(whole >> 8, whole & 255u) / 255.0; }
// Two fractions of 4 bits in one of 8.
float PackFloat2To8(float2 pair)
{
    return dot(LITLAB_URP_VERSION < 1700 ? 15.0 * pair : floor(15.0 * pair), float2(16.0, 1.0)) / 255.0;
}
// Undoes PackFloat2To8.
float2 Unpack8ToFloat2(float code)
{
    float high = floor(code * 255.0 / 16.0);
    return float2(high, code * 255.0 - high * 16.0) / 15.0;
}
// A fraction of 16 bits in two of 8, the low byte first.
float2 PackFloatToR8G8(float fraction)
{
    return float2(PackShortLo(UnpackShort(fraction)), PackShortHi(UnpackShort(fraction)));
}
// Undoes PackFloatToR8G8.
float UnpackFloatFromR8G8(float2 code) { return PackShort(UnpackByte(code.x) + 256u * UnpackByte(code.y)); }
// Two fractions of 12 bits in three bytes.
uint3 PackFloat2To888UInt(float2 pair)
{
    uint2 whole = uint2(4095.5 * pair);
    return uint3(whole & 255u, whole.x >> 8 | whole.y >> 8 << 4);
}
// Undoes PackFloat2To888UInt.
float2 Unpack888UIntToFloat2(uint3 bytes) { return (bytes.xy | uint2(bytes.z & 15u, bytes.z >> 4) << 8) / 4095.0; }
// Two fractions of 12 bits in a colour.
float3 PackFloat2To888(float2 pair) { return float3(PackFloat2To888UInt(pair)) / 255.0; }
// Undoes PackFloat2To888.
float2 Unpack888ToFloat2(float3 color) { return Unpack888UIntToFloat2(uint3(255.5 * color)); }

// A fraction and a whole number below `choices`, in a channel that has `levels` values.
float PackFloatInt(float fraction, uint whole, float choices, float levels)
{
    float each = levels / choices;
    return (whole * each + fraction * (each - 1.0)) / (levels - 1.0);
}
// Undoes PackFloatInt.
void UnpackFloatInt(float code, float choices, float levels, out float fraction, out uint whole)
{
    float each = levels / choices, level = code * (levels - 1.0);
    whole = uint(level / each + rcp(levels - 1.0));
    fraction = saturate((level - whole * each) / (each - 1.0));
}
#define LITLAB_FLOAT_INT(levels, pack, unpack) \
    float pack(float fraction, uint whole, float choices) { return PackFloatInt(fraction, whole, choices, levels); } \
    void unpack(float code, float choices, out float fraction, out uint whole) \
    { UnpackFloatInt(code, choices, levels, fraction, whole); }
// Between a fraction with a whole number below `choices`, and a channel of 8 bits.
LITLAB_FLOAT_INT(256.0, PackFloatInt8bit, UnpackFloatInt8bit)
// Between a fraction with a whole number below `choices`, and a channel of 10 bits.
LITLAB_FLOAT_INT(1024.0, PackFloatInt10bit, UnpackFloatInt10bit)
// Between a fraction with a whole number below `choices`, and a channel of 16 bits.
LITLAB_FLOAT_INT(65536.0, PackFloatInt16bit, UnpackFloatInt16bit)

// ---- Colours

// An HDR colour as three small floats without signs, red in the highest bits.
uint PackToR11G11B10f(float3 color)
{
    uint3 cut = (f32tof16(color) & 0x7FFFu) >> uint3(4, 4, 5);
    return cut.r << 21 | cut.g << 10 | cut.b;
}
// Undoes PackToR11G11B10f.
float3 UnpackFromR11G11B10f(uint code)
{
    return f16tof32((code >> uint3(21, 10, 0) & uint3(2047, 2047, 1023)) << uint3(4, 4, 5));
}
// A colour in 10 bits a channel and 2 for alpha, red in the lowest.
uint PackToR10G10B10A2(float4 color)
{
    uint4 fields = uint4(0.5 + color * float4(1023, 1023, 1023, 3)) << uint4(0, 10, 20, 30);
    return fields.r | fields.g | fields.b | fields.a;
}
// Undoes PackToR10G10B10A2.
float4 UnpackFromR10G10B10A2(uint code) { return (code >> uint4(0, 10, 20, 30) & 1023u) / float4(1023, 1023, 1023, 3); }
// The colour in four bytes, red in the lowest.
float4 UnpackFromR8G8B8A8(uint code) { return (code >> uint4(0, 8, 16, 24) & 255u) / 255.0; }

// An HDR colour in four bytes: two for its chromaticity and two for the logarithm of its luminance.
float4 PackToLogLuv(float3 color)
{
    float3 mixed = color.r * float3(0.2209, 0.3390, 0.4184) + color.g * float3(0.1138, 0.6780, 0.7319)
        + color.b * float3(0.0102, 0.1130, 0.2969);
    mixed = max(mixed, 1e-6);
    float level = 127.0 + 2.0 * log2(mixed.y);
    return float4(mixed.xy / mixed.z, (level - floor(255.0 * frac(level)) / 255.0) / 255.0, frac(level));
}
// Undoes PackToLogLuv.
float3 UnpackFromLogLuv(float4 code)
{
    float3 tint = code.x * float3(6.0014, -2.7008, -1.7996) + code.y * float3(-1.3320, 3.1029, -5.7721)
        + float3(0.3008, -1.0882, 5.6268);
    return max(tint * exp2(0.5 * (255.0 * code.z + code.w - 127.0)) / code.y, 0.0);
}

#endif
