// An image effect is a shader drawn over the whole screen, with the finished frame as _MainTex.
// This one inks the edges and darkens the corners. Render image-effect.toml.
Shader "Examples/Image Effect"
{
    Properties
    {
        _MainTex ("Frame", 2D) = "white" {}
        _Ink ("Ink", Range(0, 20)) = 6
        _Vignette ("Vignette", Range(0, 2)) = 0.9
    }
    SubShader
    {
        Cull Off
        ZWrite Off
        ZTest Always

        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_TexelSize; // xy is the size of one pixel in UV units
            float _Ink;
            float _Vignette;

            // How much the colour changes across this pixel, along `axis`.
            float Change(float2 uv, float2 axis)
            {
                float2 offset = axis * _MainTex_TexelSize.xy;
                return distance(tex2D(_MainTex, uv + offset).rgb, tex2D(_MainTex, uv - offset).rgb);
            }

            float4 frag(v2f_img i) : SV_Target
            {
                float edge = length(float2(Change(i.uv, float2(1, 0)), Change(i.uv, float2(0, 1))));
                float2 fromCentre = i.uv - 0.5;
                float shade = saturate(1.2 - _Ink * edge) * saturate(1 - _Vignette * dot(fromCentre, fromCentre));
                return float4(tex2D(_MainTex, i.uv).rgb * shade, 1);
            }
            ENDCG
        }
    }
}
