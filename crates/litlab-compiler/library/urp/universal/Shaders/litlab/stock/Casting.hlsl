// Where a vertex lands in a shadow map.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"

// The direction to the directional light whose shadow map is being drawn.
float3 _LightDirection;
// The position of the spot or point light whose shadow map is being drawn.
float3 _LightPosition;

float4 litlab_CasterPosition(float3 positionWS, float3 normalWS)
{
    float3 toLight = _LightDirection;
    #ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
        toLight = normalize(_LightPosition - positionWS);
    #endif
    float4 projected = TransformWorldToHClip(ApplyShadowBias(positionWS, normalWS, toLight));
    #if LITLAB_URP_VERSION >= 1701
        return ApplyShadowClamping(projected);
    #else
        return float4(projected.xy, min(projected.z, UNITY_NEAR_CLIP_VALUE), projected.w);
    #endif
}
