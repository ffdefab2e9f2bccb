// Blinn-Phong lighting on a normal map, with holes where alpha is low.
Shader "Legacy Shaders/Transparent/Cutout/Bumped Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight colour", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Highlight tightness", Range(0.01, 1)) = 0.078125
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "IgnoreProjector" = "True" }
        LOD 400
        CGPROGRAM
        #pragma surface surf BlinnPhong alphatest:_Cutoff
        #pragma target 3.0
        #define SPECULAR
        #define BUMPED
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
