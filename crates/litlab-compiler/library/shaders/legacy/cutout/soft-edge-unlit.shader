// An unlit cut-out whose edge is blended in by a second pass.
Shader "Legacy Shaders/Transparent/Cutout/Soft Edge Unlit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Alpha cut-off", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" "IgnoreProjector" = "True" }
        Cull Off
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define TINTED
            #define CUTOUT
            #define KEEP_ALPHA
            #include "litlab/programs/Unlit.cginc"
            ENDCG
        }
        // The first pass wrote depth, so this one reaches only the pixels that it dropped.
        Pass
        {
            ZWrite Off
            ZTest Less
            Blend SrcAlpha OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define TINTED
            #define KEEP_ALPHA
            #include "litlab/programs/Unlit.cginc"
            ENDCG
        }
    }
}
