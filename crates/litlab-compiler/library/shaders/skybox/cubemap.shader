// A sky from a cube map.
Shader "Skybox/Cubemap"
{
    Properties
    {
        [NoScaleOffset] _Tex ("Cube map", Cube) = "grey" {}
        _Tint ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        [Gamma] _Exposure ("Exposure", Range(0, 8)) = 1
        _Rotation ("Rotation", Range(0, 360)) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "litlab/programs/TexturedSky.cginc"

            samplerCUBE _Tex;
            float4 _Tex_HDR;

            float4 frag(Varyings i) : SV_Target { return Expose(texCUBE(_Tex, i.direction), _Tex_HDR); }
            ENDCG
        }
    }
}
