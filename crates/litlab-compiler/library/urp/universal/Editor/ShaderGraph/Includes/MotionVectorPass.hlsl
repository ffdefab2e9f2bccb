// A graph's `MotionVectors` pass, from the object's and the camera's motion. It compiles, and is never drawn.
#ifndef SG_MOTION_VECTORS_PASS_INCLUDED
#define SG_MOTION_VECTORS_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Graph.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"

struct litlab_Motion { float4 now : CLIP_POSITION_NO_JITTER; float4 before : PREVIOUS_CLIP_POSITION_NO_JITTER; };

PackedVaryings vert(Attributes input, out litlab_Motion motion)
{
    Varyings result = BuildVaryings(input);
    litlab_ShapeVertex(input, result);
    float4 place = float4(input.positionOS, 1);
    motion.now = mul(_NonJitteredViewProjMatrix, mul(UNITY_MATRIX_M, place));
    motion.before = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, place));
    return PackVaryings(result);
}

float4 frag(litlab_Motion motion, PackedVaryings packedInput) : SV_Target
{
    LITLAB_RUN_GRAPH(packedInput);
    return float4(CalcNdcMotionVectorFromCsPositions(motion.now, motion.before), 0, 0);
}

#endif
