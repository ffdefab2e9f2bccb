// Fills _CameraDepthNormalsTexture. An object is drawn by the pass that has its RenderType, with its own material's
// values; an object of any other type is left out.
Shader "Hidden/Internal-DepthNormalsTexture" {
    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float4 _MainTex_ST, _Color;
    float _Cutoff;

    struct Surface {
        float4 position : SV_POSITION;
        float3 viewNormal : TEXCOORD0;
        float depth : TEXCOORD1;
        float2 uv : TEXCOORD2;
    };

    Surface vert(appdata_base v) {
        Surface surface;
        surface.position = UnityObjectToClipPos(v.vertex);
        surface.viewNormal = COMPUTE_VIEW_NORMAL;
        surface.depth = COMPUTE_DEPTH_01;
        surface.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
        return surface;
    }

    float4 opaque(Surface surface) : SV_Target {
        return EncodeDepthNormal(surface.depth, surface.viewNormal);
    }

    float4 cutout(Surface surface) : SV_Target {
        clip(tex2D(_MainTex, surface.uv).a * _Color.a - _Cutoff);
        return opaque(surface);
    }
    ENDCG

    SubShader {
        Pass {
            Tags { "RenderType" = "Opaque" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment opaque
            ENDCG
        }
        Pass {
            Tags { "RenderType" = "TransparentCutout" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment cutout
            ENDCG
        }
    }
}
