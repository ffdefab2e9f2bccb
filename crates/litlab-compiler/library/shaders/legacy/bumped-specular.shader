// Blinn-Phong lighting on a normal map.
Shader "Legacy Shaders/Bumped Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight colour", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Highlight tightness", Range(0.01, 1)) = 0.078125
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 400
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #pragma target 3.0
        #define SPECULAR
        #define BUMPED
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/VertexLit"
}
