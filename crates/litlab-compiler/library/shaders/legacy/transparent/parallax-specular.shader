// Blinn-Phong lighting on a normal map and a height map, blended by alpha.
Shader "Legacy Shaders/Transparent/Parallax Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight colour", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Highlight tightness", Range(0.01, 1)) = 0.078125
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _ParallaxMap ("Height (A)", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }
        LOD 600
        CGPROGRAM
        #pragma surface surf BlinnPhong alpha:fade
        #pragma target 3.0
        #define SPECULAR
        #define BUMPED
        #define PARALLAX
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/VertexLit"
}
