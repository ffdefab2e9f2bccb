// Lambert lighting on a normal map, in one pass.
Shader "Mobile/Bumped Diffuse"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        [NoScaleOffset] [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define MOBILE
        #define BUMPED
        #include "litlab/programs/LegacySurface.cginc"
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
