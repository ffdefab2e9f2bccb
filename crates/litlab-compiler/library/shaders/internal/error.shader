// Stands in for a shader that is missing or does not compile.
Shader "Hidden/InternalErrorShader" {
    SubShader {
        Pass {
            // It needs no include file, so that it still works when those are what is broken.
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            float4x4 unity_ObjectToWorld, unity_MatrixVP;

            float4 vert(float3 position : POSITION) : SV_POSITION {
                return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1)));
            }

            float4 frag() : SV_Target {
                return float4(1, 0, 1, 1);
            }
            ENDHLSL
        }
    }
}
