// Baked Lit's normals pass: DepthNormalsVertex and DepthNormalsFragment.
#ifndef UNIVERSAL_BAKEDLIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_BAKEDLIT_DEPTH_NORMALS_PASS_INCLUDED

#include "litlab/stock/Unlit.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    half3 normalOS : NORMAL;
    half4 tangentOS : TANGENT;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    half3 normalWS : TEXCOORD1;
    #ifdef _NORMALMAP
        half4 tangentWS : TEXCOORD3;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings DepthNormalsVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normalOS, input.tangentOS);
    result.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    result.uv = TRANSFORM_TEX(input.uv, _BaseMap);
    result.normalWS = axes.normalWS;
    #ifdef _NORMALMAP
        result.tangentWS = litlab_SignedTangent(axes, input.tangentOS);
    #endif
    return result;
}

half4 litlab_ShadeNormal(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    litlab_BaseColor(pixel.uv);
    LITLAB_CROSS_FADE(pixel.positionCS);
    #ifdef _NORMALMAP
        half3 bump = SampleNormal(pixel.uv, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap));
        pixel.normalWS = mul(bump, litlab_TangentToWorld(pixel.normalWS, pixel.tangentWS));
    #endif
    return litlab_EncodeNormal(pixel.normalWS);
}

LITLAB_FRAGMENT(DepthNormalsFragment, litlab_ShadeNormal)

#endif
