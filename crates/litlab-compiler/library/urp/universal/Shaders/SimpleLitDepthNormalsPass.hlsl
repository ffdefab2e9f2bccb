// Simple Lit's normals pass: DepthNormalsVertex and DepthNormalsFragment.
#ifndef UNIVERSAL_SIMPLE_LIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_DEPTH_NORMALS_PASS_INCLUDED

#if defined(_ALPHATEST_ON) || defined(_NORMALMAP)
    // Set when the pass reads a map.
    #define REQUIRES_UV_INTERPOLATOR
#endif

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "litlab/stock/NormalsMesh.hlsl"

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    #ifdef _NORMALMAP
        LITLAB_AXES_FIELDS(normalWS, tangentWS, bitangentWS);
    #else
        half3 normalWS : TEXCOORD2;
        half3 viewDir : TEXCOORD3;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings DepthNormalsVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normal, input.tangentOS);
    result.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    #ifdef _NORMALMAP
        half3 view = GetWorldSpaceNormalizeViewDir(TransformObjectToWorld(input.positionOS.xyz));
        LITLAB_WRITE_AXES(result.normalWS, result.tangentWS, result.bitangentWS, axes, view);
        result.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
    #else
        result.normalWS = axes.normalWS;
        result.uv = LITLAB_HOLES_UV(input.texcoord);
    #endif
    return result;
}

half4 litlab_ShadeNormal(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    LITLAB_CUT_HOLES(pixel.uv);
    LITLAB_CROSS_FADE(pixel.positionCS);
    #ifdef _NORMALMAP
        half3 bump = SampleNormal(pixel.uv, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap));
        return litlab_EncodeNormal(mul(bump, LITLAB_AXES(pixel.normalWS, pixel.tangentWS, pixel.bitangentWS)));
    #else
        return litlab_EncodeNormal(pixel.normalWS);
    #endif
}

LITLAB_FRAGMENT(DepthNormalsFragment, litlab_ShadeNormal)

#endif
