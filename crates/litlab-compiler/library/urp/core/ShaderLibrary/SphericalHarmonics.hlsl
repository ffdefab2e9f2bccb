// Ambient light as spherical harmonics, packed as in unity_SHAr to unity_SHC.
#ifndef UNITY_SPHERICAL_HARMONICS_INCLUDED
#define UNITY_SPHERICAL_HARMONICS_INCLUDED

#include "Color.hlsl"

#ifdef LITLAB_NAMES_OF_14
    // The scale of the constant harmonic.
    #define kSHBasis0 0.28209479
    // The scale of the harmonics x, y and z.
    #define kSHBasis1 0.48860251
    // The scale of the harmonics xy, yz and zx.
    #define kSHBasis2 1.09254843
    // The scale of the harmonic 3zz - 1.
    #define kSHBasis3 0.31539157
    // The scale of the harmonic xx - yy.
    #define kSHBasis4 0.54627422
    // How much of the constant harmonic a matte surface keeps.
    #define kClampedCosine0 1.0
    // How much of the linear harmonics a matte surface keeps.
    #define kClampedCosine1 (2.0 / 3.0)
    // How much of the quadratic harmonics a matte surface keeps.
    #define kClampedCosine2 0.25
#endif

// The linear part of the light at a normal.
float3 SHEvalLinearL1(float3 normal, float3 red, float3 green, float3 blue)
{
    return mul(float3x3(red, green, blue), normal);
}
// The constant and linear parts of the light at a normal, from unity_SHAr, unity_SHAg and unity_SHAb.
float3 SHEvalLinearL0L1(float3 normal, float4 red, float4 green, float4 blue)
{
    return mul(float3x4(red, green, blue), float4(normal, 1.0));
}
// The quadratic part of the light at a normal, from unity_SHBr, unity_SHBg, unity_SHBb and unity_SHC.
float3 SHEvalLinearL2(float3 normal, float4 red, float4 green, float4 blue, float4 last)
{
    float3 squares = normal * normal;
    float4 products = float4(normal.xy * normal.yz, squares.z, normal.z * normal.x);
    return mul(float3x4(red, green, blue), products) + (squares.x - squares.y) * last.rgb;
}

float3 LitlabInColorSpace(float3 light)
{
    #ifdef UNITY_COLORSPACE_GAMMA
        light = LinearToSRGB(light);
    #endif
    return light;
}

#define LITLAB_SAMPLE_SH9(T) T##3 SampleSH9(T##4 sh[7], T##3 normal) { return LitlabInColorSpace( \
    SHEvalLinearL0L1(normal, sh[0], sh[1], sh[2]) + SHEvalLinearL2(normal, sh[3], sh[4], sh[5], sh[6])); }
// The light at a normal, from unity_SHAr to unity_SHC in order; encoded to sRGB in a Gamma project.
LITLAB_SAMPLE_SH9(float)
// The light at a normal, from unity_SHAr to unity_SHC in order; encoded to sRGB in a Gamma project.
LITLAB_SAMPLE_SH9(half)

#ifdef LITLAB_NAMES_OF_17
    // The linear part of SampleSH9.
    float3 SampleSH4_L1(float4 sh[3], float3 normal)
    {
        return LitlabInColorSpace(SHEvalLinearL1(normal, sh[0].xyz, sh[1].xyz, sh[2].xyz));
    }
#endif

#endif
