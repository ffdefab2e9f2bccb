// Morton's order, in which the bits of the coordinates take turns, so that near cells get near numbers.
#ifndef UNITY_SPACE_FILLING_CURVES_INCLUDED
#define UNITY_SPACE_FILLING_CURVES_INCLUDED

// Moves bit `n * from` to bit `n * to`, for `count` bits.
uint LitlabRespace(uint bits, uint count, uint from, uint to)
{
    uint moved = 0u;
    [unroll] for (uint n = 0u; n < count; n++) moved |= (bits >> n * from & 1u) << n * to;
    return moved;
}

uint Part1By1(uint bits) { return LitlabRespace(bits, 16u, 1u, 2u); } // Puts a 0 after each of 16 bits.
uint Part1By2(uint bits) { return LitlabRespace(bits, 10u, 1u, 3u); } // Puts two after each of 10 bits.
uint Compact1By1(uint bits) { return LitlabRespace(bits, 16u, 2u, 1u); } // Keeps every second bit.
uint Compact1By2(uint bits) { return LitlabRespace(bits, 10u, 3u, 1u); } // Keeps every third bit.
uint EncodeMorton2D(uint2 cell) { return Part1By1(cell.x) | Part1By1(cell.y) * 2u; } // A cell's number.
uint2 DecodeMorton2D(uint n) { return uint2(Compact1By1(n), Compact1By1(n / 2u)); } // The cell of a number.
// A cell's number.
uint EncodeMorton3D(uint3 cell) { return Part1By2(cell.x) | Part1By2(cell.y) * 2u | Part1By2(cell.z) * 4u; }
// The cell of a number.
uint3 DecodeMorton3D(uint n) { return uint3(Compact1By2(n), Compact1By2(n / 2u), Compact1By2(n / 4u)); }

#endif
