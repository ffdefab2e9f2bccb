// Long divergent loops: a ray needs a few steps to hit a surface head-on, and all of them to graze one.
Shader "Benchmarks/Raymarch"
{
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #include "UnityCG.cginc"

            struct v2f
            {
                float4 pos : SV_POSITION;
                float3 worldPos : TEXCOORD0;
            };

            v2f vert(float4 vertex : POSITION)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(vertex);
                o.worldPos = mul(unity_ObjectToWorld, vertex).xyz;
                return o;
            }

            // A ball in a ring, repeated without end over a floor.
            float distanceToScene(float3 p)
            {
                float3 cell = float3((frac(p.x / 4) - 0.5) * 4, p.y - 0.8, (frac(p.z / 4) - 0.5) * 4);
                float ball = length(cell) - 0.7;
                float ring = length(float2(length(cell.xz) - 1.1, cell.y)) - 0.12;
                return min(min(ball, ring), p.y);
            }

            float3 normalAt(float3 p)
            {
                float2 e = float2(0.002, 0);
                float3 ahead = float3(distanceToScene(p + e.xyy), distanceToScene(p + e.yxy), distanceToScene(p + e.yyx));
                return normalize(ahead - distanceToScene(p));
            }

            float sunlightAt(float3 p, float3 toSun)
            {
                float light = 1;
                float t = 0.05;
                for (int i = 0; i < 32 && t < 6 && light > 0.01; i++)
                {
                    float d = distanceToScene(p + t * toSun);
                    light = min(light, 10 * d / t);
                    t += max(d, 0.02);
                }
                return saturate(light);
            }

            float4 frag(v2f input) : SV_Target
            {
                const float farthest = 60;
                const float3 sky = float3(0.6, 0.75, 0.95);
                float3 ray = normalize(input.worldPos - _WorldSpaceCameraPos);
                float t = 0;
                for (int i = 0; i < 128; i++)
                {
                    float d = distanceToScene(_WorldSpaceCameraPos + t * ray);
                    if (d < 0.001 * t || t > farthest)
                        break;
                    t += d;
                }
                if (t > farthest)
                    return float4(sky, 1);

                float3 p = _WorldSpaceCameraPos + t * ray;
                float3 toSun = normalize(float3(0.6, 0.7, -0.4));
                float3 albedo = 0.6 + 0.3 * sin(p.xyz * float3(0.7, 2, 0.5));
                float3 lit = albedo * (0.25 + saturate(dot(normalAt(p), toSun)) * sunlightAt(p, toSun));
                return float4(lerp(sky, lit, exp(-0.001 * t * t)), 1);
            }
            ENDCG
        }
    }
}
