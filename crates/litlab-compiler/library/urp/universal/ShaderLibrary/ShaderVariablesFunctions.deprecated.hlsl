// A helper kept from the Built-in pipeline.
#ifndef UNITY_SHADER_VARIABLES_FUNCTIONS_DEPRECATED_INCLUDED
#define UNITY_SHADER_VARIABLES_FUNCTIONS_DEPRECATED_INCLUDED

#include "Input.hlsl"

// From a clip-space position, a value whose xy/w is the place on the screen, from 0 to 1. Divide per pixel.
float4 ComputeScreenPos(float4 positionCS)
{
    return float4(0.5 * positionCS.xy * float2(1, _ProjectionParams.x) + 0.5 * positionCS.w, positionCS.zw);
}

#endif
