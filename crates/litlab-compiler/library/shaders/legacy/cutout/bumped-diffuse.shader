// Lambert lighting on a normal map, with holes where alpha is low.
Shader "Legacy Shaders/Transparent/Cutout/Bumped Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "IgnoreProjector" = "True" }
        LOD 300
        CGPROGRAM
        #pragma surface surf Lambert alphatest:_Cutoff
        #define BUMPED
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Legacy Shaders/Transparent/Cutout/VertexLit"
}
