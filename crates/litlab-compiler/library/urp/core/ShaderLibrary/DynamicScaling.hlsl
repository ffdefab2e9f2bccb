// Between the UV of the screen and that of the part of a larger target which it fills.
#ifndef UNITY_DYNAMIC_SCALING_INCLUDED
#define UNITY_DYNAMIC_SCALING_INCLUDED

// Scales a UV by xy and moves it by zw.
float2 DynamicScalingApplyScaleBias(float2 uv, float4 part) { return uv * part.xy + part.zw; }
// Undoes DynamicScalingApplyScaleBias.
float2 DynamicScalingRemoveScaleBias(float2 uv, float4 part) { return (uv - part.zw) / part.xy; }
// From the screen's UV to _BlitTexture's.
#define DYNAMIC_SCALING_APPLY_SCALEBIAS(uv) DynamicScalingApplyScaleBias(uv, _BlitScaleBias)
// From _BlitTexture's UV to the screen's.
#define DYNAMIC_SCALING_REMOVE_SCALEBIAS(uv) DynamicScalingRemoveScaleBias(uv, _BlitScaleBias)

#endif
