// The unlit pass that 3D materials offer the 2D renderer.
#ifndef UNIVERSAL_FALLBACK_2D_INCLUDED
#define UNIVERSAL_FALLBACK_2D_INCLUDED

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 vertex : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

Varyings vert(Attributes input)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, result);
    result.vertex = TransformObjectToHClip(input.positionOS.xyz);
    result.uv = TRANSFORM_TEX(input.uv, _BaseMap);
    return result;
}

half4 frag(Varyings input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    half4 tinted = _BaseColor * SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv);
    AlphaDiscard(tinted.a, _Cutoff);
    #ifdef _ALPHAPREMULTIPLY_ON
        tinted.rgb *= tinted.a;
    #endif
    return tinted;
}

#endif
