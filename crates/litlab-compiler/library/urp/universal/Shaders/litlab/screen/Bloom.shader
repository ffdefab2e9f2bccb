// Keeps what is bright, blurs it at ever smaller sizes, and mixes those on the way back up.
Shader "Hidden/litlab/Bloom" {
    Properties {
        _Threshold ("Threshold, in linear values", Float) = 1
        _Brightest ("Brightest value that counts", Float) = 65472
        _Spread ("Share of the smaller level", Float) = 0.5
    }
    SubShader {
        Cull Off
        ZTest Always
        ZWrite Off

        HLSLINCLUDE
        #pragma vertex cover
        #include "Triangle.hlsl"
        #include "Glow.hlsl"

        Texture2D _LitlabSource;
        float4 _LitlabSource_TexelSize;
        float _Threshold, _Brightest, _Spread;

        float3 pairAround(float2 uv, float2 apart) {
            return fromLevel(bilinear(_LitlabSource, uv - apart)) + fromLevel(bilinear(_LitlabSource, uv + apart));
        }
        ENDHLSL

        Pass {
            Name "Threshold"
            HLSLPROGRAM
            #pragma fragment frag
            #pragma multi_compile _ HIGH_QUALITY

            float4 frag(Pixel pixel) : SV_Target {
                float3 color = bilinear(_LitlabSource, pixel.uv).rgb;
                #ifdef HIGH_QUALITY
                // Unity's 13 taps weigh 4x4 texels: half as a 2x2 box, and half by 1, 3, 3, 1 each way.
                float4 corners = pixel.uv.xyxy + float4(-0.75, -0.75, 0.75, 0.75) * _LitlabSource_TexelSize.xyxy;
                float4 wide = bilinear(_LitlabSource, corners.xy) + bilinear(_LitlabSource, corners.zy)
                    + bilinear(_LitlabSource, corners.xw) + bilinear(_LitlabSource, corners.zw);
                color = color / 2 + wide.rgb / 8;
                #endif
                color = min(color, _Brightest);

                // A parabola rounds the corner, from half the threshold to one and a half times it.
                float peak = Max3(color.r, color.g, color.b);
                float rounded = Sq(clamp(peak - _Threshold / 2, 0, _Threshold)) / (2 * _Threshold + 1e-4);
                return toLevel(max(color * (max(rounded, peak - _Threshold) / max(peak, 1e-4)), 0));
            }
            ENDHLSL
        }

        // Both blurs are the middle nine binomial coefficients of order 12, which sum to 4070.
        Pass {
            Name "Halve and blur across"
            HLSLPROGRAM
            #pragma fragment frag

            float4 frag(Pixel pixel) : SV_Target {
                float2 pace = float2(2 * _LitlabSource_TexelSize.x, 0);
                float3 sum = 924 * fromLevel(bilinear(_LitlabSource, pixel.uv));
                sum += 792 * pairAround(pixel.uv, pace) + 495 * pairAround(pixel.uv, 2 * pace);
                sum += 220 * pairAround(pixel.uv, 3 * pace) + 66 * pairAround(pixel.uv, 4 * pace);
                return toLevel(sum / 4070);
            }
            ENDHLSL
        }

        Pass {
            Name "Blur upwards"
            HLSLPROGRAM
            #pragma fragment frag

            float4 frag(Pixel pixel) : SV_Target {
                float2 pace = float2(0, _LitlabSource_TexelSize.y);
                float3 sum = 924 * fromLevel(bilinear(_LitlabSource, pixel.uv));
                sum += (792 + 495) * pairAround(pixel.uv, (1 + 495.0 / (792 + 495)) * pace);
                sum += (220 + 66) * pairAround(pixel.uv, (3 + 66.0 / (220 + 66)) * pace);
                return toLevel(sum / 4070);
            }
            ENDHLSL
        }

        Pass {
            Name "Mix with the smaller level"
            HLSLPROGRAM
            #pragma fragment frag
            #pragma multi_compile _ HIGH_QUALITY

            float4 frag(Pixel pixel) : SV_Target {
                float3 own = fromLevel(_LitlabSource.Load(int3(pixel.position.xy, 0)));
                return toLevel(lerp(own, enlargedGlow(pixel.uv), _Spread));
            }
            ENDHLSL
        }
    }
}
