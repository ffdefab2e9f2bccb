// The hashes behind Shader Graph's noise. The digits in a name count the components that go in and come out.
#ifndef LITLAB_HASHES_INCLUDED
#define LITLAB_HASHES_INCLUDED

// Scrambles two whole numbers into three.
void Hash_Tchou_2_3_uint(uint2 key, out uint3 bits)
{
    uint salted = key.y ^ 1103515245u, mixed = (key.x + salted) * salted;
    bits.x = (mixed ^ mixed >> 5) * 668265261u;
    bits.y = salted ^ bits.x << 3;
    bits.z = bits.x ^ bits.y << 5;
}
// Scrambles two whole numbers into two.
void Hash_Tchou_2_2_uint(uint2 key, out uint2 bits) { uint3 three; Hash_Tchou_2_3_uint(key, three); bits = three.xy; }
// Scrambles two whole numbers into one.
void Hash_Tchou_2_1_uint(uint2 key, out uint bits) { uint3 three; Hash_Tchou_2_3_uint(key, three); bits = three.x; }
// Scrambles three whole numbers into three.
void Hash_Tchou_3_3_uint(uint3 key, out uint3 bits)
{
    uint salted = key.x ^ 1103515245u, first = (key.y ^ (salted + key.z)) * 134775813u;
    uint second = key.z + (salted ^ first), third = first + (salted ^ second);
    bits.x = (salted + second * third) * 668265261u;
    bits.z = second ^ bits.x << 3;
    bits.y = third + 8u * bits.z;
}
// Scrambles three whole numbers into one.
void Hash_Tchou_3_1_uint(uint3 key, out uint bits) { uint3 three; Hash_Tchou_3_3_uint(key, three); bits = three.x; }

#define LITLAB_CELL_HASH(full, low, whole, In, Out, Bits) \
    void full(float##In cell, out Out noise) \
    { Bits bits; whole(asuint(int##In(round(cell))), bits); noise = (bits >> 8) / 16777215.0; } \
    void low(half##In cell, out Out noise) { full(cell, noise); }
// A number from 0 to 1 for the nearest point of the grid.
LITLAB_CELL_HASH(Hash_Tchou_2_1_float, Hash_Tchou_2_1_half, Hash_Tchou_2_1_uint, 2, float, uint)
// Two numbers from 0 to 1 for the nearest point of the grid.
LITLAB_CELL_HASH(Hash_Tchou_2_2_float, Hash_Tchou_2_2_half, Hash_Tchou_2_2_uint, 2, float2, uint2)
// Three numbers from 0 to 1 for the nearest point of the grid.
LITLAB_CELL_HASH(Hash_Tchou_2_3_float, Hash_Tchou_2_3_half, Hash_Tchou_2_3_uint, 2, float3, uint3)
// A number from 0 to 1 for the nearest point of the 3D grid.
LITLAB_CELL_HASH(Hash_Tchou_3_1_float, Hash_Tchou_3_1_half, Hash_Tchou_3_1_uint, 3, float, uint)
// Three numbers from 0 to 1 for the nearest point of the 3D grid.
LITLAB_CELL_HASH(Hash_Tchou_3_3_float, Hash_Tchou_3_3_half, Hash_Tchou_3_3_uint, 3, float3, uint3)

float LitlabPermute289(float n) { return fmod((n * 34.0 + 1.0) * n, 289.0); }

#define LITLAB_FLOAT_HASH(full, low, Out, formula) \
    void full(float2 at, out Out noise) { noise = formula; } void low(half2 at, out Out noise) { noise = formula; }
// The common sine hash, from 0 up to 1. It differs from one GPU to the next.
LITLAB_FLOAT_HASH(Hash_LegacySine_2_1_float, Hash_LegacySine_2_1_half, float,
    frac(43758.5453 * sin(dot(at, float2(12.9898, 78.233)))))
// The sine hash with a smaller angle, on which GPUs agree better.
LITLAB_FLOAT_HASH(Hash_BetterSine_2_1_float, Hash_BetterSine_2_1_half, float,
    frac(43758.5453 * sin(dot(at, float2(12.9898, 78.233) / 1000.0))))
// The Voronoi node's older hash: two numbers from 0 up to 1.
LITLAB_FLOAT_HASH(Hash_LegacySine_2_2_float, Hash_LegacySine_2_2_half, float2,
    frac(sin(at.x * float2(15.27, 47.63) + at.y * float2(99.41, 89.98))))
// The Gradient Noise node's older hash, from -1 up to 1. It repeats every 289 cells.
LITLAB_FLOAT_HASH(Hash_LegacyMod_2_1_float, Hash_LegacyMod_2_1_half, float,
    2.0 * frac(LitlabPermute289(LitlabPermute289(fmod(at.x, 289.0)) + fmod(at.y, 289.0)) / 41.0) - 1.0)

#endif
