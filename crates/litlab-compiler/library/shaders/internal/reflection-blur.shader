// Makes one mip level of the reflection cubemap from a sharper one, by averaging over a GGX lobe that is seen head-on
// (Karis, "Real Shading in Unreal Engine 4", 2013).
Shader "Hidden/Internal-ReflectionBlur" {
    Properties {
        _MainTex ("Sharper level", Cube) = "" {}
        _Width ("GGX alpha", Float) = 0
        _Samples ("Samples", Float) = 32
    }
    SubShader {
        Pass {
            Cull Off
            ZTest Always
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag

            samplerCUBE _MainTex;
            float _Width, _Samples;

            // Light adds up linearly. Squaring is near enough to the sRGB curve to weigh an average with.
            #ifdef UNITY_COLORSPACE_GAMMA
            float3 toLight(float3 color) { return color * color; }
            float3 fromLight(float3 light) { return sqrt(light); }
            #else
            float3 toLight(float3 color) { return color; }
            float3 fromLight(float3 light) { return light; }
            #endif

            float4 vert(float4 vertex : POSITION, out float3 direction : TEXCOORD0) : SV_POSITION {
                direction = vertex.xyz;
                return UnityObjectToClipPos(vertex);
            }

            // One of a spiral of reflected directions around +Z, spread as the lobe is.
            float3 lobeSample(float index) {
                const float goldenAngle = 2.39996323;
                float share = (index + 0.5) / _Samples;
                float halfwayCosSquared = (1 - share) / (1 + (_Width * _Width - 1) * share);
                float z = 2 * halfwayCosSquared - 1;
                return float3(float2(cos(index * goldenAngle), sin(index * goldenAngle)) * sqrt(saturate(1 - z * z)), z);
            }

            float4 frag(float3 direction : TEXCOORD0) : SV_Target {
                float3 normal = normalize(direction);
                float3 tangent = normalize(cross(abs(normal.y) < 0.9 ? float3(0, 1, 0) : float3(1, 0, 0), normal));
                float3x3 frame = float3x3(tangent, cross(normal, tangent), normal);
                float4 sum = 0;
                for (float index = 0; index < _Samples; index++) {
                    float3 local = lobeSample(index);
                    float3 color = texCUBElod(_MainTex, float4(mul(local, frame), 0)).rgb;
                    // The clamp keeps one infinite or NaN texel from spreading over the whole sky.
                    sum += float4(toLight(clamp(color, 0, 65504)), 1) * max(local.z, 0);
                }
                return float4(fromLight(sum.rgb / sum.a), 1);
            }
            ENDCG
        }
    }
}
