// Particles that darken what is behind them.
Shader "Mobile/Particles/Multiply"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Pass
        {
            Blend Zero SrcColor
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define SHADE Darkening
            #define NEUTRAL 1
            #include "litlab/programs/Particle.cginc"
            ENDCG
        }
    }
}
