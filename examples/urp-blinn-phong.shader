// blinn-phong.shader, ported to the Universal Render Pipeline.
Shader "Examples/URP/Blinn-Phong"
{
    Properties
    {
        _Color ("Colour", Color) = (0.85, 0.25, 0.15, 1)
        _Specular ("Highlight colour", Color) = (0.8, 0.8, 0.8, 1)
        _Gloss ("Highlight tightness", Range(0.5, 256)) = 64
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
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            // With every property in this buffer, the SRP Batcher can draw the shader.
            CBUFFER_START(UnityPerMaterial)
                float4 _Color;
                float4 _Specular;
                float _Gloss;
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

            float4 frag(Varyings IN) : SV_Target
            {
                float3 normal = normalize(IN.normalWS);
                Light light = GetMainLight();
                float3 toCamera = normalize(GetWorldSpaceViewDir(IN.positionWS));
                float3 halfDir = normalize(light.direction + toCamera);
                float highlight = pow(saturate(dot(normal, halfDir)), _Gloss);

                float3 ambient = SampleSH(normal) * _Color.rgb;
                float3 diffuse = light.color * _Color.rgb * saturate(dot(normal, light.direction));
                float3 specular = light.color * _Specular.rgb * highlight;
                return float4(ambient + diffuse + specular, 1);
            }
            ENDHLSL
        }
    }
}
