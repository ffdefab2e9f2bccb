// For #include_with_pragmas: a whole MotionVectors pass. To clip alpha, include the material's inputs first.
#ifndef UNIVERSAL_OBJECT_MOTION_VECTORS_INCLUDED
#define UNIVERSAL_OBJECT_MOTION_VECTORS_INCLUDED

#pragma target 3.5
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_instancing
#include_with_pragmas "DOTS.hlsl"

#include "Core.hlsl"
#include "MotionVectorsCommon.hlsl"
#ifdef LOD_FADE_CROSSFADE
    #include "LODCrossFade.hlsl"
#endif

struct Attributes
{
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
    float3 positionOld : TEXCOORD4;
    float3 alembicMotionVector : TEXCOORD5;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float4 positionCSNoJitter : TEXCOORD1;
    float4 previousPositionCSNoJitter : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings vert(Attributes mesh)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(mesh);
    UNITY_TRANSFER_INSTANCE_ID(mesh, result);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
    float3 before = unity_MotionVectorsParams.x == 1 ? mesh.positionOld : mesh.position.xyz;
#ifdef _ADD_PRECOMPUTED_VELOCITY
    before -= mesh.alembicMotionVector;
#endif
#ifdef _ALPHATEST_ON
    result.uv = TRANSFORM_TEX(mesh.uv, _BaseMap);
#endif
    result.positionCS = TransformObjectToHClip(mesh.position.xyz);
    result.positionCSNoJitter = mul(_NonJitteredViewProjMatrix, mul(UNITY_MATRIX_M, mesh.position));
    result.previousPositionCSNoJitter = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, float4(before, 1)));
    return result;
}

float4 frag(Varyings pixel) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(pixel);
#ifdef _ALPHATEST_ON
    Alpha(_BaseMap.Sample(sampler_BaseMap, pixel.uv).a, _BaseColor, _Cutoff);
#endif
#ifdef LOD_FADE_CROSSFADE
    LODFadeCrossFade(pixel.positionCS);
#endif
    return float4(CalcNdcMotionVectorFromCsPositions(pixel.positionCSNoJitter, pixel.previousPositionCSNoJitter), 0, 0);
}

#endif
