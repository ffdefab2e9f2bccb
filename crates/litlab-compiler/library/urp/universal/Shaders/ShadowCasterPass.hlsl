// The `ShadowCaster` pass: ShadowPassVertex and ShadowPassFragment. Its alpha test needs SurfaceInput.hlsl,
// `_BaseMap_ST`, `_BaseColor` and `_Cutoff`.
#ifndef UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED
#define UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED

#include "litlab/stock/Common.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"

// The direction to the directional light whose shadow map is being drawn.
float3 _LightDirection;
// The position of the spot or point light whose shadow map is being drawn.
float3 _LightPosition;

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// A vertex in the shadow map's clip space, biased, and flattened onto the near plane if it lies before it.
float4 GetShadowPositionHClip(Attributes input)
{
    float3 place = TransformObjectToWorld(input.positionOS.xyz);
    float3 toLight = _LightDirection;
    #ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
        toLight = normalize(_LightPosition - place);
    #endif
    place = ApplyShadowBias(place, TransformObjectToWorldNormal(input.normalOS), toLight);
    float4 projected = TransformWorldToHClip(place);
    #if LITLAB_URP_VERSION >= 1701
        return ApplyShadowClamping(projected);
    #else
        return float4(projected.xy, min(projected.z, UNITY_NEAR_CLIP_VALUE), projected.w);
    #endif
}

// The vertex program of the `ShadowCaster` pass.
Varyings ShadowPassVertex(Attributes input)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, result);
    result.positionCS = GetShadowPositionHClip(input);
    result.uv = LITLAB_HOLES_UV(input.texcoord);
    return result;
}

// The fragment program of the `ShadowCaster` pass, which only does the alpha test.
half4 ShadowPassFragment(Varyings input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    LITLAB_CUT_HOLES(input.uv);
    LITLAB_CROSS_FADE(input.positionCS);
    return 0;
}

#endif
