// Unlit particles, in the blend modes that the material's keywords and state give. Distortion, fading and
// flip-book blending need a particle system and are left out.
Shader "Particles/Standard Unlit"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
        _EmissionMap ("Emission", 2D) = "white" {}
        _EmissionColor ("Emitted colour", Color) = (0, 0, 0, 1)
        [HideInInspector] _BlendOp ("Blend operation", Float) = 0
        [HideInInspector] _SrcBlend ("Source factor", Float) = 1
        [HideInInspector] _DstBlend ("Destination factor", Float) = 0
        [HideInInspector] _ZWrite ("Write depth", Float) = 1
        [HideInInspector] _Cull ("Side to cull", Float) = 2
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            Cull [_Cull]
            ColorMask RGB

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #pragma shader_feature_local _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
            #pragma shader_feature _EMISSION

            sampler2D _EmissionMap;
            float4 _Color, _EmissionColor;
            float _Cutoff;

            float4 ByMode(float4 color, float2 uv)
            {
                #if defined(_ALPHATEST_ON)
                    clip(color.a - _Cutoff + 0.0001);
                #elif defined(_ALPHAMODULATE_ON)
                    color.rgb = lerp(1, color.rgb, color.a);
                #endif
                #if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
                    color.a = 1;
                #endif
                #ifdef _EMISSION
                    color.rgb += tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb;
                #endif
                return color;
            }

            #define SHADE(texel, color) ByMode(texel * color * _Color, i.uv)
            #define NEUTRAL 0
            #include "litlab/programs/Particle.cginc"
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
