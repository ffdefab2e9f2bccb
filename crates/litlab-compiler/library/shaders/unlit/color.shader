// One flat colour.
Shader "Unlit/Color"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 100
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define FLAT_COLOR
            #include "litlab/programs/Unlit.cginc"
            ENDCG
        }
    }
}
