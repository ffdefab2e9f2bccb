// Lit per vertex, plus a cube map's reflection on a normal map.
Shader "Legacy Shaders/Reflective/Bumped VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _ReflectColor ("Reflection colour", Color) = (1, 1, 1, 0.5)
        _Cube ("Reflection", Cube) = "" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        Pass
        {
            Name "BASE"
            Tags { "LightMode" = "Vertex" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define BUMPED
            #define VERTEX_LIGHTS
            #include "litlab/programs/Reflection.cginc"
            ENDCG
        }
    }
    Fallback "Legacy Shaders/VertexLit"
}
