// Looks each pixel of the camera's depth texture up in a directional light's cascades, and writes how lit it is.
Shader "Hidden/Internal-ScreenSpaceShadows" {
    Properties {
        [Toggle(NARROW_FILTER)] _Narrow ("Filter as Unity 5 does", Float) = 0
    }
    SubShader {
        Pass {
            Cull Off
            ZTest Always
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma target 3.0
            #pragma multi_compile _ SHADOWS_SOFT
            #pragma multi_compile _ NARROW_FILTER

            UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
            float4 _ShadowMapTexture_TexelSize;
            #define SHADOWMAPSAMPLER_DEFINED
            #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
            #include "UnityCG.cginc"
            #include "UnityShadowLibrary.cginc"

            sampler2D_float _CameraDepthTexture;

            float4 worldPosition(float2 uv) {
                float depth = tex2Dlod(_CameraDepthTexture, float4(uv, 0, 0)).r;
                float2 across = (uv * 2 - 1) * float2(unity_CameraInvProjection[0][0], unity_CameraInvProjection[1][1]);
                float3 fromCamera;
                if (unity_OrthoParams.w > 0) {
                    fromCamera = float3(across, lerp(_ProjectionParams.z, _ProjectionParams.y, depth));
                } else {
                    fromCamera = float3(across, 1) * LinearEyeDepth(depth);
                }
                return mul(unity_CameraToWorld, float4(fromCamera, 1));
            }

            bool isInCascade(float4 world, int cascade) {
                float3 fromCenter = world.xyz - unity_ShadowSplitSpheres[cascade].xyz;
                return dot(fromCenter, fromCenter) < unity_ShadowSplitSpheres[cascade].w;
            }

            float4 frag(v2f_img i) : SV_Target {
                float4 world = worldPosition(i.uv);
                float4 texel;
                if (isInCascade(world, 0)) {
                    texel = mul(unity_WorldToShadow[0], world);
                } else if (isInCascade(world, 1)) {
                    texel = mul(unity_WorldToShadow[1], world);
                } else if (isInCascade(world, 2)) {
                    texel = mul(unity_WorldToShadow[2], world);
                } else if (isInCascade(world, 3)) {
                    texel = mul(unity_WorldToShadow[3], world);
                } else {
                    return 1;
                }
                #if defined(SHADOWS_SOFT) && defined(NARROW_FILTER)
                float visibility = UnitySampleShadowmap_PCF5x5Gaussian(texel, 0);
                #elif defined(SHADOWS_SOFT)
                float visibility = UnitySampleShadowmap_PCF7x7(texel, 0);
                #else
                float visibility = UNITY_SAMPLE_SHADOW(_ShadowMapTexture, texel);
                #endif
                return lerp(_LightShadowData.r, 1, visibility);
            }
            ENDCG
        }
    }
}
