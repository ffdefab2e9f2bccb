// The everyday helpers: constants and mesh inputs here, the rest by topic in the parts at the end.
#ifndef UNITY_CG_INCLUDED
#define UNITY_CG_INCLUDED

#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
#include "UnityInstancing.cginc"

// π
#define UNITY_PI 3.14159265359f
// 2π
#define UNITY_TWO_PI 6.28318530718f
// 4π
#define UNITY_FOUR_PI 12.56637061436f
// π/2
#define UNITY_HALF_PI 1.57079632679f
// 1/π
#define UNITY_INV_PI 0.31830988618f
// 1/(2π)
#define UNITY_INV_TWO_PI 0.15915494309f
// 1/(4π)
#define UNITY_INV_FOUR_PI 0.07957747155f
// 2/π
#define UNITY_INV_HALF_PI 0.636619772367f
// The smallest normal 16-bit float.
#define UNITY_HALF_MIN 6.103515625e-5

// A vertex with position, normal and one UV set.
struct appdata_base
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// A vertex with position, tangent, normal and one UV set.
struct appdata_tan
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// A vertex with position, tangent, normal, four UV sets and colour.
struct appdata_full
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    fixed4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Applies a texture's Tiling and Offset to `uv`. Needs `float4 <name>_ST;` to be declared.
#define TRANSFORM_TEX(uv, name) (uv.xy * name##_ST.xy + name##_ST.zw)
// The first UV set of the vertex `v`; the argument is ignored.
#define TRANSFORM_UV(unused) v.texcoord.xy
// The normal of the vertex `v`.
#define SCALED_NORMAL v.normal

// Applies the upper left 2x2 of a matrix to a UV.
float2 MultiplyUV(float4x4 transform, float2 uv) { return mul((float2x2)transform, uv); }

#include "litlab/Spaces.cginc"
#include "litlab/Color.cginc"
#include "litlab/Packing.cginc"
#include "litlab/Screen.cginc"
#include "litlab/VertexLights.cginc"
#include "litlab/Ambient.cginc"
#include "litlab/ShadowCasting.cginc"
#include "litlab/Fog.cginc"
#ifdef SHADOW_COLLECTOR_PASS
    #include "litlab/ShadowCollector.cginc"
#endif

#endif
