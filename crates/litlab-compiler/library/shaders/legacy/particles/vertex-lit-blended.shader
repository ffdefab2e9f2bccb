// Particles that are lit per vertex and blend by alpha.
Shader "Legacy Shaders/Particles/VertexLit Blended"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _EmisColor ("Emitted colour", Color) = (0.2, 0.2, 0.2, 0)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define VERTEX_COLOR
            #define KEEP_ALPHA
            #include "litlab/programs/VertexLit.cginc"
            ENDCG
        }
    }
}
