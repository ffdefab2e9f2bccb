// Blinn-Phong lighting from any number of lights, with shadows.
Shader "Custom/NAME"
{
    Properties
    {
        _Color ("Colour", Color) = (0.85, 0.45, 0.2, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Specular ("Highlight colour", Color) = (0.6, 0.6, 0.6, 1)
        _Gloss ("Highlight tightness", Range(1, 256)) = 48
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGINCLUDE
        #include "UnityCG.cginc"
        #include "Lighting.cginc"
        #include "AutoLight.cginc"

        float4 _Color;
        sampler2D _MainTex;
        float4 _MainTex_ST;
        float4 _Specular;
        float _Gloss;

        struct v2f
        {
            float4 pos : SV_POSITION;
            float2 uv : TEXCOORD0;
            float3 normal : TEXCOORD1;
            float3 worldPos : TEXCOORD2;
            UNITY_SHADOW_COORDS(3)
        };

        v2f vert(appdata_full v)
        {
            v2f o;
            UNITY_INITIALIZE_OUTPUT(v2f, o);
            o.pos = UnityObjectToClipPos(v.vertex);
            o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
            UNITY_TRANSFER_SHADOW(o, v.texcoord1.xy);
            return o;
        }

        float3 albedoAt(v2f i)
        {
            return tex2D(_MainTex, i.uv).rgb * _Color.rgb;
        }

        // What the pass's one light adds.
        float3 directLight(v2f i)
        {
            float3 normal = normalize(i.normal);
            float3 toLight = normalize(UnityWorldSpaceLightDir(i.worldPos));
            float3 halfDir = normalize(toLight + normalize(UnityWorldSpaceViewDir(i.worldPos)));
            float3 diffuse = albedoAt(i) * saturate(dot(normal, toLight));
            float3 specular = _Specular.rgb * pow(saturate(dot(normal, halfDir)), _Gloss);
            UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos);
            return _LightColor0.rgb * attenuation * (diffuse + specular);
        }
        ENDCG

        // Ambient light and the brightest directional light.
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase

            float4 frag(v2f i) : SV_Target
            {
                return float4(UNITY_LIGHTMODEL_AMBIENT.rgb * albedoAt(i) + directLight(i), 1);
            }
            ENDCG
        }

        // Drawn once more for each further light.
        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows

            float4 frag(v2f i) : SV_Target
            {
                return float4(directLight(i), 0);
            }
            ENDCG
        }
    }
    // Supplies the pass that casts shadows.
    Fallback "Diffuse"
}
