// Lit per vertex, plus a glow.
Shader "Legacy Shaders/Self-Illumin/VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight colour", Color) = (1, 1, 1, 1)
        _Shininess ("Highlight tightness", Range(0.01, 1)) = 0.7
        _Illum ("Glow (A)", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 100
        Pass
        {
            Name "BASE"
            Tags { "LightMode" = "Vertex" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define SELF_ILLUMIN
            #include "litlab/programs/VertexLit.cginc"
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
