// Screen-space ambient occlusion, by the estimator of McGuire and others' "Alchemy", and blurs that stop at creases.
// The targets between passes hold the normal in their colour and the occlusion in alpha. View space has +z ahead.
Shader "Hidden/litlab/Occlusion" {
    Properties {
        _Lens ("Half of the view's width and height, at a distance of 1; near and far planes", Vector) = (1, 1, 1, 2)
        _Right ("The camera's x axis", Vector) = (1, 0, 0, 0)
        _Up ("The camera's y axis", Vector) = (0, 1, 0, 0)
        _Radius ("Radius", Float) = 0.035
        _Intensity ("Intensity", Float) = 3
        _Falloff ("Distance at which it ends", Float) = 100
        _Samples ("Samples", Float) = 8
    }
    SubShader {
        Cull Off
        ZTest Always
        ZWrite Off

        HLSLINCLUDE
        #pragma vertex cover
        #include "Triangle.hlsl"

        Texture2D _LitlabSource;
        float4 _LitlabSource_TexelSize;

        float3 normalIn(float4 texel) { return 2 * texel.rgb - 1; }

        // The weighted occlusion and the weight of two places, which count as far as their normals agree.
        float2 pairAround(float2 uv, float2 texels, float3 normal) {
            float2 apart = texels * _LitlabSource_TexelSize.xy;
            float4 first = bilinear(_LitlabSource, uv - apart), second = bilinear(_LitlabSource, uv + apart);
            float2 weights = smoothstep(0.8, 1, mul(float2x3(normalIn(first), normalIn(second)), normal));
            return float2(dot(weights, float2(first.a, second.a)), weights.x + weights.y);
        }

        // The mean of a texel and two pairs. Each pair is its offset in texels and its weight against the texel's.
        float4 blurred(float2 uv, float3 inner, float3 outer) {
            float4 own = bilinear(_LitlabSource, uv);
            float3 normal = normalIn(own);
            [branch] if (Length2(normal) > 0.25) {
                float2 sum = inner.z * pairAround(uv, inner.xy, normal) + outer.z * pairAround(uv, outer.xy, normal);
                own.a = (own.a + sum.x) / (1 + sum.y);
            }
            return own;
        }

        // Nine texels by the binomial weights 66, 220, 495, 792, 924 and back, two to a read.
        float4 gaussian(float2 uv, float2 along) {
            return blurred(uv, float3(18.0 / 13 * along, 1287.0 / 924), float3(42.0 / 13 * along, 286.0 / 924));
        }

        float4 openness(Pixel pixel) : SV_Target {
            return float4(1 - blurred(pixel.uv, float3(1, 1, 1), float3(1, -1, 1)).aaa, 1);
        }
        ENDHLSL

        Pass {
            Name "Occlusion"
            HLSLPROGRAM
            #pragma fragment frag
            #pragma multi_compile _ ORTHOGRAPHIC
            #pragma multi_compile _ FROM_NORMALS
            // Unity's blue noise draws the samples towards the middle; its gradient noise spreads them out.
            #pragma multi_compile _ BLUE_NOISE

            // URP 14 added the falloff and left out what lies beyond the radius, and changed two constants.
            #define SINCE_14 (LITLAB_URP_VERSION >= 1400)
            #define BIAS (SINCE_14 || IS_ORTHOGRAPHIC ? 0.004 : 0.002)
            #define POWER (SINCE_14 ? 0.6 : 0.5)
            #ifdef ORTHOGRAPHIC
            #define IS_ORTHOGRAPHIC true
            #else
            #define IS_ORTHOGRAPHIC false
            #endif

            Texture2D _CameraDepthTexture, _CameraNormalsTexture;
            float4 _CameraDepthTexture_TexelSize, _Lens, _Right, _Up;
            float _Radius, _Intensity, _Falloff, _Samples;

            // What the camera sees at the centre of a texel, with its raw depth in w.
            float4 seenAt(float2 texel) {
                texel = clamp(texel, 0, _CameraDepthTexture_TexelSize.zw - 1);
                float raw = _CameraDepthTexture.Load(int3(texel, 0)).r;
                float z = IS_ORTHOGRAPHIC ? lerp(_Lens.w, _Lens.z, raw) : 1 / lerp(1 / _Lens.w, 1 / _Lens.z, raw);
                float2 across = ((2 * texel + 1) * _CameraDepthTexture_TexelSize.xy - 1) * _Lens.xy;
                return float4(IS_ORTHOGRAPHIC ? across : across * z, z, raw);
            }

            float2 texelOf(float3 at) {
                float2 across = IS_ORTHOGRAPHIC ? at.xy : at.xy / at.z;
                return floor((across / _Lens.xy + 1) * (_CameraDepthTexture_TexelSize.zw / 2));
            }

            // From the neighbour that is more likely to lie on the same surface. At the picture's edge one is missing.
            float3 slopeAt(float2 texel, float3 here, float2 along) {
                float3 before = here - seenAt(texel - along).xyz, after = seenAt(texel + along).xyz - here;
                bool isLast = dot(texel + 1 - _CameraDepthTexture_TexelSize.zw, along) == 0;
                return isLast || (dot(texel, along) > 0 && abs(before.z) < abs(after.z)) ? before : after;
            }

            float3 normalAt(float2 texel, float3 here) {
                #ifdef FROM_NORMALS
                float3x3 toView = float3x3(_Right.xyz, _Up.xyz, cross(_Right.xyz, _Up.xyz));
                return SafeNormalize(mul(toView, _CameraNormalsTexture.Load(int3(texel, 0)).xyz));
                #else
                return SafeNormalize(cross(slopeAt(texel, here, float2(0, 1)), slopeAt(texel, here, float2(1, 0))));
                #endif
            }

            // Two fractions that take 16 values in each 4x4 pixels, a pattern that the blurs remove.
            float2 noiseAt(uint2 pixel) {
                uint mixed = pixel.x ^ pixel.y;
                uint rank = mixed % 2 * 8 + pixel.y % 2 * 4 + (mixed & 2) + pixel.y / 2 % 2;
                return (uint2(rank, rank * 7 % 16) + 0.5) / 16;
            }

            float reachOf(float index) {
                #ifdef BLUE_NOISE
                return _Radius * lerp(0.1, 1, Sq(index / _Samples));
                #else
                return _Radius * sqrt((index + 1) / _Samples);
                #endif
            }

            float4 frag(Pixel pixel) : SV_Target {
                // At half size a pixel's centre lies on the corner of four texels; the nudge settles which is taken.
                float2 texel = floor(pixel.uv * _CameraDepthTexture_TexelSize.zw - 0.25);
                float4 here = seenAt(texel);
                [branch] if (here.w < 1e-5 || (SINCE_14 && here.z > _Falloff)) return float4(0.5, 0.5, 0.5, 0);

                float3 normal = normalAt(texel, here.xyz);
                float2 noise = noiseAt(pixel.position.xy), around;
                sincos(TWO_PI * noise.x, around.y, around.x);
                float sum = 0;
                [loop] for (float index = 0; index < _Samples; index++) {
                    // A spiral over the sphere, turned by the golden angle each time, and folded to the normal's side.
                    around = around * -0.7373689 + around.yx * float2(-0.6754903, 0.6754903);
                    float height = 2 * frac(noise.y * (2 * index + 1) + index * 0.4142136) - 1;
                    float3 direction = float3(around * SinFromCos(height), height);
                    float3 probe = here.xyz + direction * (dot(direction, normal) < 0 ? -1 : 1) * reachOf(index);

                    float4 there = seenAt(texelOf(probe));
                    float3 towards = there.xyz - here.xyz;
                    bool isNear = there.w > 1e-5 && abs(there.z - (IS_ORTHOGRAPHIC ? here.z : probe.z)) < _Radius;
                    float hides = max(dot(towards, normal) - BIAS * here.z, 0) / (Length2(towards) + 1e-4);
                    sum += isNear || !SINCE_14 ? hides : 0;
                }
                float strength = _Intensity * _Radius * (SINCE_14 ? Sq(1 - here.z / _Falloff) : 1);
                return float4(0.5 * normal + 0.5, pow(saturate(strength * sum / _Samples), POWER));
            }
            ENDHLSL
        }

        Pass {
            Name "Blur across"
            HLSLPROGRAM
            #pragma fragment frag
            float4 frag(Pixel pixel) : SV_Target { return gaussian(pixel.uv, float2(1, 0)); }
            ENDHLSL
        }

        Pass {
            Name "Blur upwards"
            HLSLPROGRAM
            #pragma fragment frag
            float4 frag(Pixel pixel) : SV_Target { return gaussian(pixel.uv, float2(0, 1)); }
            ENDHLSL
        }

        Pass {
            Name "Blur diagonally"
            HLSLPROGRAM
            #pragma fragment openness
            ENDHLSL
        }

        Pass {
            Name "Darken the picture"
            Blend DstColor Zero
            HLSLPROGRAM
            #pragma fragment openness
            ENDHLSL
        }
    }
}
