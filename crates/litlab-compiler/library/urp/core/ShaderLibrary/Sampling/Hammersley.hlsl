// Hammersley's evenly spread points in the unit square.
#ifndef UNITY_HAMMERSLEY_INCLUDED
#define UNITY_HAMMERSLEY_INCLUDED

// The bits in the opposite order.
uint ReverseBits32(uint bits) { return reversebits(bits); }
// A number's binary digits mirrored at the point: 0, 1/2, 1/4, 3/4 and so on.
float VanDerCorputBase2(uint index) { return reversebits(index) / 4294967296.0; }
// One of `count` points.
float2 Hammersley2dSeq(uint index, uint count) { return float2(index / float(count), VanDerCorputBase2(index)); }
// One of `count` points.
float2 Hammersley2d(uint index, uint count) { return Hammersley2dSeq(index, count); }

#endif
