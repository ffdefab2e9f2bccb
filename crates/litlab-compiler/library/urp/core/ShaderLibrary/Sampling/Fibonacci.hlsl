// Evenly spread points from the golden ratio. Where the name says Fibonacci, `count` should be such a number.
#ifndef UNITY_FIBONACCI_INCLUDED
#define UNITY_FIBONACCI_INCLUDED

// (1 + sqrt(5)) / 2.
#define GOLDEN_RATIO 1.618033988749895
// The turn from one seed of a sunflower to the next, in radians.
#define GOLDEN_ANGLE 2.399963229728653

// A point of the lattice for a Fibonacci number and the one before it.
float2 Fibonacci2dSeq(float count, float before, uint index)
{
    return float2((index + 0.5) / count, frac(before / count * index));
}
// One of `count` points in the unit square.
float2 Golden2dSeq(uint index, float count) { return float2((index + 0.5) / count, frac(index / GOLDEN_RATIO)); }
// One of `count` points in the unit square.
float2 Fibonacci2d(uint index, uint count)
{
    // Neighbouring Fibonacci numbers, and no others, satisfy Cassini's identity.
    float n = count, before = round(n / GOLDEN_RATIO);
    return Fibonacci2dSeq(n, abs(n * (n - before) - before * before) == 1.0 ? before : n, index);
}
// A point of the unit disc, as a radius and an angle.
float2 SampleDiskGolden(uint index, uint count)
{
    float2 at = Golden2dSeq(index, count);
    return float2(sqrt(at.x), at.y * TWO_PI);
}
// A point of the unit disc, as a radius and an angle.
float2 SampleDiskFibonacci(uint index, uint count)
{
    float2 at = Fibonacci2d(index, count);
    return float2(sqrt(at.x), at.y * TWO_PI);
}
// A point of the upper unit hemisphere, as a height and an angle.
float2 SampleHemisphereFibonacci(uint index, uint count)
{
    return float2(1.0, 0.0) + float2(-1.0, TWO_PI) * Fibonacci2d(index, count);
}
// A point of the unit sphere, as a height and an angle.
float2 SampleSphereFibonacci(uint index, uint count)
{
    return float2(1.0, 0.0) + float2(-2.0, TWO_PI) * Fibonacci2d(index, count);
}

#endif
