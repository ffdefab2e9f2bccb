// A texture, with no lighting.
Shader "Mobile/Unlit (Supports Lightmap)"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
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
            #include "litlab/programs/Unlit.cginc"
            ENDCG
        }
    }
}
