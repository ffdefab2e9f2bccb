// Part of Common.hlsl: bit fields, and the special values of floats.

// The `count` bits that start at bit `first`.
uint BitFieldExtract(uint bits, uint first, uint count) { return bits >> first & ~(~0u << count); }
// The `count` bits that start at bit `first`, as a signed number.
int BitFieldExtractSignExtend(int bits, uint first, uint count)
{
    int spare = 32 - (int)count;
    return bits >> (int)first << spare >> spare;
}
// The bits of `inside` where the mask is set, and of `outside` elsewhere.
uint BitFieldInsert(uint mask, uint inside, uint outside) { return outside ^ ((inside ^ outside) & mask); }
// Whether the bit of that number is 1.
bool IsBitSet(uint bits, uint number) { return (bits >> number & 1u) == 1u; }
// Makes the bit of that number 1.
void SetBit(inout uint bits, uint number) { bits = bits | 1u << number; }
// Makes the bit of that number 0.
void ClearBit(inout uint bits, uint number) { bits = bits & ~(1u << number); }
// Flips the bit of that number.
void ToggleBit(inout uint bits, uint number) { bits = bits ^ 1u << number; }
// Whether any bit of `flag` is set.
bool HasFlag(uint bits, uint flag) { return (bits & flag) > 0u; }
// Whether at most one bit is set.
bool IsPower2(uint n) { return (n & (n - 1u)) == 0u; }
#if SHADER_TARGET >= 45
    // log2, rounded down.
    uint FastLog2(uint n) { return firstbithigh(n); }
#endif
// The stencil in a texel of a depth-stencil texture.
uint GetStencilValue(uint2 texel) { return texel.g; }

// The product of whole numbers that fit 24 bits.
TEMPLATE_2_INT(Mul24, p, q, return p * q)
// Mul24, plus a third number.
TEMPLATE_3_INT(Mad24, p, q, r, return p * q + r)
// The value itself: Direct3D 11 has no waves.
TEMPLATE_1_FLT(WaveReadLaneFirst, own, return own)
// The value itself: Direct3D 11 has no waves.
TEMPLATE_1_INT(WaveReadLaneFirst, own, return own)

#define LITLAB_UNSIGNED_BITS(value) (asuint(value) & 0x7FFFFFFFu)
#define LITLAB_INFINITY_BITS 0x7F800000u

// Whether it is not a number. Unlike isnan, this is never optimised away.
bool IsNaN(float value) { return LITLAB_UNSIGNED_BITS(value) > LITLAB_INFINITY_BITS; }
// Whether either component is not a number.
bool AnyIsNaN(float2 value) { return any(LITLAB_UNSIGNED_BITS(value) > LITLAB_INFINITY_BITS); }
// Whether any component is not a number.
bool AnyIsNaN(float3 value) { return any(LITLAB_UNSIGNED_BITS(value) > LITLAB_INFINITY_BITS); }
// Whether any component is not a number.
bool AnyIsNaN(float4 value) { return any(LITLAB_UNSIGNED_BITS(value) > LITLAB_INFINITY_BITS); }
// Whether it is infinite, of either sign.
bool IsInf(float value) { return LITLAB_UNSIGNED_BITS(value) == LITLAB_INFINITY_BITS; }
// Whether either component is infinite.
bool AnyIsInf(float2 value) { return any(LITLAB_UNSIGNED_BITS(value) == LITLAB_INFINITY_BITS); }
// Whether any component is infinite.
bool AnyIsInf(float3 value) { return any(LITLAB_UNSIGNED_BITS(value) == LITLAB_INFINITY_BITS); }
// Whether any component is infinite.
bool AnyIsInf(float4 value) { return any(LITLAB_UNSIGNED_BITS(value) == LITLAB_INFINITY_BITS); }
// Whether it is a number, and not infinite.
bool IsFinite(float value) { return LITLAB_UNSIGNED_BITS(value) < LITLAB_INFINITY_BITS; }
// Whether it is finite and has no minus sign.
bool IsPositiveFinite(float value) { return asuint(value) < LITLAB_INFINITY_BITS; }
// The value if it is finite, else 0.
float SanitizeFinite(float value) { return IsFinite(value) ? value : 0.0; }
// The value if it is finite and has no minus sign, else 0.
float SanitizePositiveFinite(float value) { return IsPositiveFinite(value) ? value : 0.0; }

// The size of one number with the sign of another. -0 counts as positive unless the last argument is false.
float CopySign(float size, float from, bool zeroIsPositive = true)
{
    bool isPositive = zeroIsPositive ? from >= 0.0 : asint(from) >= 0;
    return isPositive ? abs(size) : -abs(size);
}
// 1 or -1, never 0. -0 counts as positive unless the last argument is false.
float FastSign(float value, bool zeroIsPositive = true) { return CopySign(1.0, value, zeroIsPositive); }
