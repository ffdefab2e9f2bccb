// Fills the table through which colours are graded: 32 slices of 32x32 in a row, one for each step of blue.
Shader "Hidden/litlab/Grading" {
    Properties {
        _Balance ("Temperature and tint, from -100 to 100", Vector) = (0, 0, 0, 0)
        _Contrast ("Contrast, as a factor", Float) = 1
        _Filter ("Colour filter, in linear values", Vector) = (1, 1, 1, 1)
        _HueShift ("Hue shift, in turns", Float) = 0
        _Saturation ("Saturation, as a factor", Float) = 1
    }
    SubShader {
        Pass {
            Name "Colour table"
            Cull Off
            ZTest Always
            ZWrite Off

            HLSLPROGRAM
            #pragma vertex cover
            #pragma fragment frag
            // With HDR_GRADING the table is logarithmic, and holds the tonemapping too.
            #pragma multi_compile _ HDR_GRADING
            #pragma multi_compile _ NEUTRAL ACES
            #include "Triangle.hlsl"

            float4 _Balance, _Filter;
            float _Contrast, _HueShift, _Saturation;

            // The cone responses (CAT02) to a white that lies this far along and across the daylight locus from D65.
            float3 conesOfWhite(float2 shift) {
                float x = 0.31271 - shift.x * (shift.x < 0 ? 0.1 : 0.05);
                float y = (2.87 - 3 * x) * x - 0.27509507 + 0.05 * shift.y;
                const float3x3 toCones = { 0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834 };
                return mul(toCones, float3(x, y, 1 - x - y) / y);
            }

            float3 withContrast(float3 logarithm) { return lerp(ACEScc_MIDGRAY, logarithm, _Contrast); }

            // Under ACES the result is in ACEScg.
            float3 graded(float3 color) {
                color = LMSToLinear(LinearToLMS(color) * conesOfWhite(0) / conesOfWhite(_Balance.xy / 65));
                #ifdef ACES
                color = ACES_to_ACEScg(ACEScc_to_ACES(withContrast(ACES_to_ACEScc(unity_to_ACES(color)))));
                #else
                color = LogCToLinear(withContrast(LinearToLogC(color)));
                #endif
                color = HsvToRgb(RgbToHsv(max(color * _Filter.rgb, 0)) + float3(_HueShift, 0, 0));
                #ifdef ACES
                return max(lerp(AcesLuminance(color), color, _Saturation), 0);
                #else
                return max(lerp(Luminance(color), color, _Saturation), 0);
                #endif
            }

            float4 frag(Pixel pixel) : SV_Target {
                uint2 texel = pixel.position.xy;
                float3 cell = float3(texel.x % 32, texel.y, texel.x / 32) / 31;
                #if !defined(HDR_GRADING)
                // Unity's colour curves end at 127/128 even when they are straight, so white comes out as 254.
                // Its table holds bytes. Ours holds their values as floats, which every GPU filters finely enough.
                return float4(round(255 * min(graded(cell), 127.0 / 128)) / 255, 1);
                #elif defined(ACES)
                return float4(AcesTonemap(ACEScg_to_ACES(graded(LogCToLinear(cell)))), 1);
                #elif defined(NEUTRAL)
                return float4(NeutralTonemap(graded(LogCToLinear(cell))), 1);
                #else
                return float4(graded(LogCToLinear(cell)), 1);
                #endif
            }
            ENDHLSL
        }
    }
}
