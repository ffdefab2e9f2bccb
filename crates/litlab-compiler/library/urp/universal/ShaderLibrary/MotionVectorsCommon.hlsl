// Helpers for MotionVectors passes. litlab checks those, and does not draw them.
#ifndef UNIVERSAL_PIPELINE_MOTIONVECTORSCOMMON_INCLUDED
#define UNIVERSAL_PIPELINE_MOTIONVECTORSCOMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/FoveatedRendering.hlsl"

// Does nothing; older passes call it.
void ApplyMotionVectorZBias(inout float4 positionCS) {}

// How far a point has moved in clip space, after the division by w.
float3 CalcAswNdcMotionVectorFromCsPositions(float4 posCS, float4 prevPosCS)
{
    return posCS.xyz / posCS.w - prevPosCS.xyz / prevPosCS.w;
}

// How far a point has moved across the screen since the last frame, in texture coordinates.
float2 CalcNdcMotionVectorFromCsPositions(float4 posCS, float4 prevPosCS)
{
    if (unity_MotionVectorsParams.y == 0) return 0;
    return float2(0.5, -0.5) * CalcAswNdcMotionVectorFromCsPositions(posCS, prevPosCS).xy;
}

#endif
