// Particles that darken or brighten what is behind them.
Shader "Legacy Shaders/Particles/Multiply (Double)"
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
            Blend DstColor SrcColor
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define SHADE Doubling
            #define NEUTRAL 0.5
            #include "litlab/programs/Particle.cginc"
            ENDCG
        }
    }
}
