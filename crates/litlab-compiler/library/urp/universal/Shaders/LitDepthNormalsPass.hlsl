// Lit's normals pass, with its normal, height and detail maps: DepthNormalsVertex and DepthNormalsFragment.
#ifndef UNIVERSAL_FORWARD_LIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_DEPTH_NORMALS_PASS_INCLUDED

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)
    // Set with either kind of detail map.
    #define _DETAIL
#endif
#if defined(_ALPHATEST_ON) || defined(_PARALLAXMAP) || defined(_NORMALMAP) || defined(_DETAIL)
    // Set when the pass reads a map.
    #define REQUIRES_UV_INTERPOLATOR
#endif

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "litlab/stock/NormalsMesh.hlsl"
#include "litlab/stock/Tangents.hlsl"

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    half3 normalWS : TEXCOORD2;
    half3 viewDirWS : TEXCOORD5;
    LITLAB_TANGENT_FIELDS
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings DepthNormalsVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normal, input.tangentOS);
    float3 positionWS = TransformObjectToWorld(input.positionOS.xyz);
    result.positionCS = TransformWorldToHClip(positionWS);
    result.normalWS = axes.normalWS;
    LITLAB_WRITE_TANGENTS(result, litlab_SignedTangent(axes, input.tangentOS), positionWS);
    #ifdef REQUIRES_UV_INTERPOLATOR
        result.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
    #else
        result.uv = LITLAB_HOLES_UV(input.texcoord);
    #endif
    return result;
}

half4 litlab_ShadeNormal(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    LITLAB_CUT_HOLES(pixel.uv);
    LITLAB_CROSS_FADE(pixel.positionCS);
    #ifdef _PARALLAXMAP
        ApplyPerPixelDisplacement(pixel.viewDirTS, pixel.uv);
    #endif
    #if defined(_NORMALMAP) || defined(_DETAIL)
        half3 bump = SampleNormal(pixel.uv, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap), _BumpScale);
        #ifdef _DETAIL
            half mask = SAMPLE_TEXTURE2D(_DetailMask, sampler_DetailMask, pixel.uv).a;
            bump = ApplyDetailNormal(TRANSFORM_TEX(pixel.uv, _DetailAlbedoMap), bump, mask);
        #endif
        pixel.normalWS = mul(bump, litlab_TangentToWorld(pixel.normalWS, pixel.tangentWS));
    #endif
    return litlab_EncodeNormal(pixel.normalWS);
}

LITLAB_FRAGMENT(DepthNormalsFragment, litlab_ShadeNormal)

#endif
