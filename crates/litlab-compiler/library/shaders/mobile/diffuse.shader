// Lambert lighting in one pass: only the main light is per pixel.
Shader "Mobile/Diffuse"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 150
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define MOBILE
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
