// An offset against shadow acne.
#ifndef UNITY_COMMON_SHADOW_INCLUDED
#define UNITY_COMMON_SHADOW_INCLUDED

// How far to move a point along its normal before reading a shadow map: up to two texels under grazing light.
float3 GetShadowPosOffset(float NdotL, float3 N, float2 texel) { return N * (saturate(1.0 - NdotL) * texel.x * 2.0); }

#endif
