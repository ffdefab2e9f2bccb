// The MotionVectors pass of a graph. It follows the object's transform, and not what the graph does to its vertices.
#ifndef SG_MOTION_VECTORS_PASS_INCLUDED
#define SG_MOTION_VECTORS_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"
#define vert litlab_GraphVertex
#include "litlab/Stages.hlsl"
#undef vert

PackedVaryings vert(Attributes mesh, out float4 now : CLIP_POSITION_NO_JITTER,
    out float4 before : PREVIOUS_CLIP_POSITION_NO_JITTER)
{
    PackedVaryings packed = litlab_GraphVertex(mesh);
    float4 position = float4(mesh.positionOS.xyz, 1);
    now = mul(_NonJitteredViewProjMatrix, mul(UNITY_MATRIX_M, position));
    before = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, position));
    return packed;
}

float4 frag(float4 now : CLIP_POSITION_NO_JITTER, float4 before : PREVIOUS_CLIP_POSITION_NO_JITTER,
    PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    litlab_RunGraphAndClip(packed, pixel);
    return float4(CalcNdcMotionVectorFromCsPositions(now, before), 0, 0);
}

#endif
