// Blinn-Phong lighting on a normal map, in one pass. The highlight is always white.
Shader "Mobile/Bumped Specular"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        [NoScaleOffset] [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _Shininess ("Highlight tightness", Range(0.01, 1)) = 0.078125
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        LOD 250
        CGPROGRAM
        #pragma surface surf WhiteHighlight noforwardadd halfasview
        #define MOBILE
        #define BUMPED
        #define SPECULAR
        #include "litlab/programs/LegacySurface.cginc"

        float4 LightingWhiteHighlight(SurfaceOutput surface, float3 toLight, float3 halfway, float attenuation)
        {
            float highlight = surface.Gloss * pow(max(dot(surface.Normal, halfway), 0), 128 * surface.Specular);
            return float4(_LightColor0.rgb * attenuation * (surface.Albedo * max(dot(surface.Normal, toLight), 0) + highlight), 1);
        }
        ENDCG
    }
    Fallback "Mobile/VertexLit"
}
