// Particles that add light, less where it is already bright.
Shader "Legacy Shaders/Particles/Additive (Soft)"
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
            Blend One OneMinusSrcColor
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define SHADE Softened
            #define NEUTRAL 0
            #include "litlab/programs/Particle.cginc"
            ENDCG
        }
    }
}
