// Two trilinear samples for each pixel, and little else.
Shader "Benchmarks/Textured"
{
    Properties
    {
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        CGPROGRAM
        #pragma surface surf BlinnPhong noshadow noforwardadd

        sampler2D _MainTex;
        sampler2D _BumpMap;

        struct Input
        {
            float2 uv_MainTex;
        };

        void surf(Input i, inout SurfaceOutput o)
        {
            o.Albedo = tex2D(_MainTex, i.uv_MainTex).rgb;
            o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv_MainTex));
            o.Specular = 0.3;
            o.Gloss = 0.5;
        }
        ENDCG
    }
}
