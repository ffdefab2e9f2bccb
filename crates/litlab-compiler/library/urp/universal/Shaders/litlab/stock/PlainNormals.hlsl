// A normals pass without a normal map. LITLAB_NO_HOLES leaves out the alpha test.
#include "NormalsMesh.hlsl"

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// The vertex program of the `DepthNormals` pass.
Varyings DepthNormalsVertex(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    result.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    result.normalWS = TransformObjectToWorldNormal(input.normal);
    #ifndef LITLAB_NO_HOLES
        result.uv = LITLAB_HOLES_UV(input.texcoord);
    #endif
    return result;
}

half4 litlab_ShadeNormal(Varyings pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    #ifndef LITLAB_NO_HOLES
        LITLAB_CUT_HOLES(pixel.uv);
    #endif
    LITLAB_CROSS_FADE(pixel.positionCS);
    return litlab_EncodeNormal(pixel.normalWS);
}

LITLAB_FRAGMENT(DepthNormalsFragment, litlab_ShadeNormal)
