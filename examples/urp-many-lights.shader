// many-lights.shader, ported to the Universal Render Pipeline: one pass loops over the lights.
// Render urp-many-lights.toml.
Shader "Examples/URP/Many Lights"
{
    Properties
    {
        _Color ("Colour", Color) = (0.9, 0.9, 0.9, 1)
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }

        Pass
        {
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            // Without its keyword, each path gives no additional lights, and says nothing.
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _FORWARD_PLUS
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            // With every property in this buffer, the SRP Batcher can draw the shader.
            CBUFFER_START(UnityPerMaterial)
                float4 _Color;
            CBUFFER_END

            struct Attributes
            {
                float3 positionOS : POSITION;
                float3 normalOS : NORMAL;
            };

            struct Varyings
            {
                float4 positionCS : SV_POSITION;
                float3 normalWS : TEXCOORD0;
                float3 positionWS : TEXCOORD1;
            };

            Varyings vert(Attributes IN)
            {
                Varyings OUT;
                OUT.positionCS = TransformObjectToHClip(IN.positionOS);
                OUT.normalWS = TransformObjectToWorldNormal(IN.normalOS);
                OUT.positionWS = TransformObjectToWorld(IN.positionOS);
                return OUT;
            }

            float3 Lambert(Light light, float3 normal)
            {
                return light.color * light.distanceAttenuation * saturate(dot(normal, light.direction));
            }

            float4 frag(Varyings IN) : SV_Target
            {
                float3 normal = normalize(IN.normalWS);
                float3 total = SampleSH(normal) + Lambert(GetMainLight(), normal);

                // Forward+ finds the lights near a pixel from this variable, which must have this name.
                InputData inputData = (InputData)0;
                inputData.positionWS = IN.positionWS;
                inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(IN.positionCS);

                #if USE_FORWARD_PLUS
                    // There the loop below finds only point and spot lights.
                    for (uint sun = 0; sun < URP_FP_DIRECTIONAL_LIGHTS_COUNT; sun++)
                        total += Lambert(GetAdditionalLight(sun, IN.positionWS), normal);
                #endif
                #ifdef _ADDITIONAL_LIGHTS
                    uint count = GetAdditionalLightsCount();
                    LIGHT_LOOP_BEGIN(count)
                        total += Lambert(GetAdditionalLight(lightIndex, IN.positionWS), normal);
                    LIGHT_LOOP_END
                #endif
                return float4(_Color.rgb * total, 1);
            }
            ENDHLSL
        }
    }
}
