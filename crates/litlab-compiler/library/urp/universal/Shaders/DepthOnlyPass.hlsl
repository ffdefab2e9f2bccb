// The `DepthOnly` pass. Its alpha test needs SurfaceInput.hlsl, `_BaseMap_ST`, `_BaseColor` and `_Cutoff`.
#ifndef UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED
#define UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED

#include "litlab/stock/Common.hlsl"

struct Attributes
{
    float4 position : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// The vertex program of the `DepthOnly` pass.
Varyings DepthOnlyVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    result.positionCS = TransformObjectToHClip(input.position.xyz);
    result.uv = LITLAB_HOLES_UV(input.texcoord);
    return result;
}

// The fragment program of the `DepthOnly` pass: the alpha test, and the depth as a colour.
half DepthOnlyFragment(Varyings input) : SV_Target
{
    LITLAB_BEGIN_FRAGMENT(input);
    LITLAB_CUT_HOLES(input.uv);
    LITLAB_CROSS_FADE(input.positionCS);
    return input.positionCS.z;
}

#endif
