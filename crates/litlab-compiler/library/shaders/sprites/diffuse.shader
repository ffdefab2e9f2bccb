// A sprite, tinted and blended, with Lambert lighting.
Shader "Sprites/Diffuse"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Cull Off
        ZWrite Off
        Blend One OneMinusSrcAlpha

        CGPROGRAM
        #pragma surface surf Lambert keepalpha nofog

        sampler2D _MainTex;
        float4 _Color;

        struct Input
        {
            float2 uv_MainTex;
            float4 color : COLOR;
        };

        void surf(Input i, inout SurfaceOutput o)
        {
            float4 color = tex2D(_MainTex, i.uv_MainTex) * i.color * _Color;
            o.Albedo = color.rgb * color.a;
            o.Alpha = color.a;
        }
        ENDCG
    }
}
