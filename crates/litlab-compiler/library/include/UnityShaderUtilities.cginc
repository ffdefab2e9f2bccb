// The one function that nearly every vertex program calls. Every CGPROGRAM gets it without asking.
#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

// Takes a position from object space to clip space, for SV_POSITION.
float4 UnityObjectToClipPos(float3 position)
{
    float4 world = mul(unity_ObjectToWorld, float4(position, 1));
    return mul(UNITY_MATRIX_VP, world);
}

// Takes a position from object space to clip space. Its w is ignored and taken as 1.
float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }

// UnityObjectToClipPos for stereo panoramas, which litlab does not draw.
float4 UnityObjectToClipPosODS(float3 position) { return UnityObjectToClipPos(position); }

#endif
