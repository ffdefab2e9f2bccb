// Flat magenta, for a shader that has no SubShader for the pipeline.
Shader "Hidden/Universal Render Pipeline/FallbackError"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        Pass
        {
            Name "Error"
            HLSLPROGRAM
            #pragma vertex place
            #pragma fragment magenta
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            float4 place(float3 positionOS : POSITION) : SV_POSITION { return TransformObjectToHClip(positionOS); }
            half4 magenta() : SV_Target { return half4(1, 0, 1, 1); }
            ENDHLSL
        }
    }
}
