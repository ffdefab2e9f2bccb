// Blinn-Phong lighting from any number of lights, with shadows and fog, for the Universal Render Pipeline.
Shader "Custom/NAME"
{
    Properties
    {
        [MainColor] _BaseColor ("Colour", Color) = (0.85, 0.45, 0.2, 1)
        [MainTexture] _BaseMap ("Texture", 2D) = "white" {}
        _Specular ("Highlight colour", Color) = (0.6, 0.6, 0.6, 1)
        _Gloss ("Highlight tightness", Range(1, 256)) = 48
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }

        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

        TEXTURE2D(_BaseMap);
        SAMPLER(sampler_BaseMap);

        // The SRP Batcher needs every other property in this buffer, and the same buffer in every pass.
        CBUFFER_START(UnityPerMaterial)
            float4 _BaseColor;
            float4 _BaseMap_ST;
            float4 _Specular;
            float _Gloss;
        CBUFFER_END

        struct Attributes
        {
            float3 positionOS : POSITION;
            float3 normalOS : NORMAL;
            float2 uv : TEXCOORD0;
        };

        struct Varyings
        {
            float4 positionCS : SV_POSITION;
            float2 uv : TEXCOORD0;
            float3 normalWS : TEXCOORD1;
            float3 positionWS : TEXCOORD2;
            float fogFactor : TEXCOORD3;
        };

        Varyings vert(Attributes IN)
        {
            Varyings OUT;
            OUT.positionWS = TransformObjectToWorld(IN.positionOS);
            OUT.positionCS = TransformWorldToHClip(OUT.positionWS);
            OUT.uv = TRANSFORM_TEX(IN.uv, _BaseMap);
            OUT.normalWS = TransformObjectToWorldNormal(IN.normalOS);
            OUT.fogFactor = ComputeFogFactor(OUT.positionCS.z);
            return OUT;
        }
        ENDHLSL

        // All lights at once.
        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            // Unity 6.1 renamed the keyword of Forward+.
            #if UNITY_VERSION >= 60010000
                #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
            #else
                #pragma multi_compile _ _FORWARD_PLUS
            #endif
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fog

            // What one light adds.
            float3 directLight(Light light, InputData inputData, float3 albedo)
            {
                float3 halfDir = normalize(light.direction + inputData.viewDirectionWS);
                float3 diffuse = albedo * saturate(dot(inputData.normalWS, light.direction));
                float3 specular = _Specular.rgb * pow(saturate(dot(inputData.normalWS, halfDir)), _Gloss);
                return light.color * light.distanceAttenuation * light.shadowAttenuation * (diffuse + specular);
            }

            float4 frag(Varyings IN) : SV_Target
            {
                // The light loop of Forward+ reads this variable, by its name.
                InputData inputData = (InputData)0;
                inputData.positionWS = IN.positionWS;
                inputData.normalWS = normalize(IN.normalWS);
                inputData.viewDirectionWS = normalize(GetWorldSpaceViewDir(IN.positionWS));
                inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(IN.positionCS);

                float3 albedo = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, IN.uv).rgb * _BaseColor.rgb;
                // Only the overloads that take a shadow mask give shadows that fade with distance.
                half4 shadowMask = 1;
                Light mainLight = GetMainLight(TransformWorldToShadowCoord(IN.positionWS), IN.positionWS, shadowMask);
                float3 color = albedo * SampleSH(inputData.normalWS) + directLight(mainLight, inputData, albedo);

                #if defined(_ADDITIONAL_LIGHTS)
                    #if USE_FORWARD_PLUS || USE_CLUSTER_LIGHT_LOOP
                        // There the loop below leaves out further directional lights.
                        for (uint index = 0; index < URP_FP_DIRECTIONAL_LIGHTS_COUNT; index++)
                        {
                            Light sun = GetAdditionalLight(index, IN.positionWS, shadowMask);
                            color += directLight(sun, inputData, albedo);
                        }
                    #endif
                    uint lightCount = GetAdditionalLightsCount();
                    LIGHT_LOOP_BEGIN(lightCount)
                        Light light = GetAdditionalLight(lightIndex, IN.positionWS, shadowMask);
                        color += directLight(light, inputData, albedo);
                    LIGHT_LOOP_END
                #endif
                return float4(MixFog(color, IN.fogFactor), 1);
            }
            ENDHLSL
        }

        // Draws the object into each light's shadow map.
        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma vertex shadowVert
            #pragma fragment frag
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW

            float3 _LightDirection;
            float3 _LightPosition;

            float4 shadowVert(Attributes IN) : SV_POSITION
            {
                Varyings surface = vert(IN);
                #if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
                    float3 toLight = normalize(_LightPosition - surface.positionWS);
                #else
                    float3 toLight = _LightDirection;
                #endif
                float3 biased = ApplyShadowBias(surface.positionWS, surface.normalWS, toLight);
                float4 positionCS = TransformWorldToHClip(biased);
                // What is nearer to the light than its near plane still casts a shadow.
                #if UNITY_REVERSED_Z
                    positionCS.z = min(positionCS.z, positionCS.w * UNITY_NEAR_CLIP_VALUE);
                #else
                    positionCS.z = max(positionCS.z, positionCS.w * UNITY_NEAR_CLIP_VALUE);
                #endif
                return positionCS;
            }

            float4 frag() : SV_Target
            {
                return 0;
            }
            ENDHLSL
        }

        // For the depth texture, and for depth priming.
        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 frag(Varyings IN) : SV_Target
            {
                return IN.positionCS.z;
            }
            ENDHLSL
        }

        // Takes the place of the pass above when normals are wanted too, as by ambient occlusion.
        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormals" }

            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4 frag(Varyings IN) : SV_Target
            {
                return float4(normalize(IN.normalWS), 0);
            }
            ENDHLSL
        }
    }
}
