// Lambert lighting on a normal map and a height map, plus a glow.
Shader "Legacy Shaders/Self-Illumin/Parallax Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height (A)", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
        _Illum ("Glow (A)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 500
        CGPROGRAM
        #pragma surface surf Lambert
        #pragma target 3.0
        #define BUMPED
        #define PARALLAX
        #define SELF_ILLUMIN
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Self-Illumin/VertexLit"
}
