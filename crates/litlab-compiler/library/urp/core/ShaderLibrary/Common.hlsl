// What every shader of a scriptable pipeline starts from: the platform, textures, constants and general maths.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

#ifndef real
    // Whether `half` has 16 bits; not on desktop.
    #define HAS_HALF 0
    // Whether `real` is `half`; not on desktop.
    #define REAL_IS_HALF 0
    // Whether `half` is a full float; it is on desktop.
    #define HALF_IS_FLOAT 1
    #ifndef PREFER_HALF
        // Makes `real` a `half` on the platforms that have one.
        #define PREFER_HALF 1
    #endif
    // A number that mobile may hold in 16 bits. On desktop it is a float.
    #define real float
    // A float2 on desktop, a half2 on mobile.
    #define real2 float2
    // A float3 on desktop, a half3 on mobile.
    #define real3 float3
    // A float4 on desktop, a half4 on mobile.
    #define real4 float4
    // A float2x2 on desktop, a half2x2 on mobile.
    #define real2x2 float2x2
    // A float2x3 on desktop, a half2x3 on mobile.
    #define real2x3 float2x3
    // A float2x4 on desktop, a half2x4 on mobile.
    #define real2x4 float2x4
    // A float3x2 on desktop, a half3x2 on mobile.
    #define real3x2 float3x2
    // A float3x3 on desktop, a half3x3 on mobile.
    #define real3x3 float3x3
    // A float3x4 on desktop, a half3x4 on mobile.
    #define real3x4 float3x4
    // A float4x3 on desktop, a half4x3 on mobile.
    #define real4x3 float4x3
    // A float4x4 on desktop, a half4x4 on mobile.
    #define real4x4 float4x4
    // The smallest normal `real` above zero.
    #define REAL_MIN FLT_MIN
    // The largest `real`.
    #define REAL_MAX FLT_MAX
    // Half the step from 1 to the next `real`.
    #define REAL_EPS FLT_EPS
#endif

// A plain declaration; only ray tracing uses the register.
#define GLOBAL_RESOURCE(type, name, slot) type name;
// CBUFFER_START; only ray tracing uses the register.
#define GLOBAL_CBUFFER_START(name, slot) CBUFFER_START(name)

#include "litlab/Versions.hlsl"
#include "API/D3D11.hlsl"
#include "Macros.hlsl"
#include "Random.hlsl"
#include "litlab/Bits.hlsl"
#include "litlab/Math.hlsl"
#include "litlab/Coordinates.hlsl"
#include "litlab/Screen.hlsl"

#endif
