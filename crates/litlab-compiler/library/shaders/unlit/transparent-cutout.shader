// A texture with holes where its alpha is low, and no lighting.
Shader "Unlit/Transparent Cutout"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "IgnoreProjector" = "True" }
        LOD 100
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define CUTOUT
            #define KEEP_ALPHA
            #include "litlab/programs/Unlit.cginc"
            ENDCG
        }
    }
}
