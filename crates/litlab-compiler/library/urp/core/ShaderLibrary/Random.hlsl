// Hashes and noise.
#ifndef UNITY_RANDOM_INCLUDED
#define UNITY_RANDOM_INCLUDED

#include "litlab/Versions.hlsl"

// A number from 0 to 1 for each seed (Schechter and Bridson's hash).
float Hash(uint seed)
{
    const uint golden = 2654435769u;
    uint once = (seed ^ 2747636419u) * golden;
    uint twice = (once ^ once >> 16) * golden;
    return (twice ^ twice >> 16) * golden / 4294967296.0;
}

// Two seeds from a UV, each from 0 to 1.
float2 InitRandom(float2 uv) { uint2 seeds = uint2(uv * 4294967296.0); return float2(Hash(seeds.x), Hash(seeds.y)); }

// Scrambles bits: one round of Bob Jenkins's one-at-a-time hash.
uint JenkinsHash(uint key)
{
    key *= 1025u;
    key = (key ^ key >> 6) * 9u;
    return (key ^ key >> 11) * 32769u;
}
// Scrambles two numbers into one.
uint JenkinsHash(uint2 key) { return JenkinsHash(JenkinsHash(key.y) ^ key.x); }
// Scrambles three numbers into one.
uint JenkinsHash(uint3 key) { return JenkinsHash(JenkinsHash(key.yz) ^ key.x); }
// Scrambles four numbers into one.
uint JenkinsHash(uint4 key) { return JenkinsHash(JenkinsHash(key.yzw) ^ key.x); }

// The low 23 bits as a fraction from 0 up to 1.
float ConstructFloat(uint bits) { return (bits & 0x7FFFFFu) / 8388608.0; }
// The low 23 bits as a fraction from 0 up to 1.
float ConstructFloat(int bits) { return ConstructFloat(asuint(bits)); }

// A number from 0 up to 1 for each key.
float GenerateHashedRandomFloat(uint key) { return ConstructFloat(JenkinsHash(key)); }
// A number from 0 up to 1 for each pair, such as a pixel.
float GenerateHashedRandomFloat(uint2 key) { return ConstructFloat(JenkinsHash(key)); }
// A number from 0 up to 1 for each triple.
float GenerateHashedRandomFloat(uint3 key) { return ConstructFloat(JenkinsHash(key)); }
// A number from 0 up to 1 for each set of four.
float GenerateHashedRandomFloat(uint4 key) { return ConstructFloat(JenkinsHash(key)); }

// Jimenez's dither, from 0 up to 1, for a position in pixels. Each frame number shifts it.
float InterleavedGradientNoise(float2 pixel, int frame)
{
    float ramp = dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715));
    return frac(frac(ramp) * 52.9829189);
}

#ifdef LITLAB_NAMES_OF_14
    // Advances Marsaglia's 32-bit generator and gives its new state.
    LITLAB_IF_FREE uint XorShift(inout uint state)
    {
        uint mixed = state ^ state << 13;
        mixed ^= mixed >> 17;
        state = mixed ^ mixed << 5;
        return state;
    }
#endif

#endif
