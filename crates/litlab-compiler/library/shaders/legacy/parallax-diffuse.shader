// Lambert lighting on a normal map and a height map.
Shader "Legacy Shaders/Parallax Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height (A)", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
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
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
