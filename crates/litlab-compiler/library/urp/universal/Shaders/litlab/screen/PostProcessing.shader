// Finishes the picture, in linear values: bloom, vignette, exposure, tonemapping and the table of Grading.shader.
Shader "Hidden/litlab/PostProcessing" {
    Properties {
        _GlowTint ("Bloom's tint times its intensity", Vector) = (0, 0, 0, 0)
        _VignetteShape ("Vignette's centre, and its scale each way", Vector) = (0.5, 0.5, 0, 0)
        _VignetteColor ("Vignette's colour, and the power of its falloff", Vector) = (0, 0, 0, 1)
        _Exposure ("Exposure, as a factor", Float) = 1
    }
    SubShader {
        Pass {
            Name "Post-processing"
            Cull Off
            ZTest Always
            ZWrite Off

            HLSLPROGRAM
            #pragma vertex cover
            #pragma fragment frag
            #pragma multi_compile _ BLOOM
            #pragma multi_compile _ HIGH_QUALITY
            #pragma multi_compile _ VIGNETTE
            #pragma multi_compile _ HDR_GRADING NEUTRAL ACES
            #include "Triangle.hlsl"
            #include "Glow.hlsl"

            Texture2D _LitlabSource, _LitlabColorTable;
            float4 _GlowTint, _VignetteShape, _VignetteColor;
            float _Exposure;

            float3 placeInTable(float3 color) {
                #if defined(HDR_GRADING)
                color = LinearToLogC(color);
                #elif defined(NEUTRAL)
                color = NeutralTonemap(color);
                #elif defined(ACES)
                color = AcesTonemap(unity_to_ACES(color));
                #endif
                return saturate(color);
            }

            float4 frag(Pixel pixel) : SV_Target {
                // URP's usual HDR format has no negative values.
                float3 color = max(_LitlabSource.Load(int3(pixel.position.xy, 0)).rgb, 0);
                #ifdef UNITY_COLORSPACE_GAMMA
                color = SRGBToLinear(color);
                #endif
                #ifdef BLOOM
                color += enlargedGlow(pixel.uv) * _GlowTint.rgb;
                #endif
                #ifdef VIGNETTE
                float2 outwards = (pixel.uv - _VignetteShape.xy) * _VignetteShape.zw;
                color *= lerp(_VignetteColor.rgb, 1, pow(saturate(1 - dot(outwards, outwards)), _VignetteColor.w));
                #endif
                float3 place = placeInTable(color * _Exposure), sizes = float3(1.0 / 1024, 1.0 / 32, 31);
                color = ApplyLut2D(_LitlabColorTable, litlab_linear_clamp_sampler, place, sizes);
                #ifdef UNITY_COLORSPACE_GAMMA
                color = LinearToSRGB(color);
                #endif
                return float4(color, 1);
            }
            ENDHLSL
        }
    }
}
