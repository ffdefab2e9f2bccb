// Particles that blend a texture that is already multiplied by its alpha.
Shader "Legacy Shaders/Particles/Alpha Blended Premultiply"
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
            Blend One OneMinusSrcAlpha
            ColorMask RGB
            Cull Off
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #define SHADE Faded
            #define NEUTRAL color
            #include "litlab/programs/Particle.cginc"
            ENDCG
        }
    }
}
