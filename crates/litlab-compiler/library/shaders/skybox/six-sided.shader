// A sky from six pictures. One pass picks the picture by direction, so any mesh around the camera will do.
Shader "Skybox/6 Sided"
{
    Properties
    {
        [NoScaleOffset] _LeftTex ("+X", 2D) = "grey" {}
        [NoScaleOffset] _RightTex ("-X", 2D) = "grey" {}
        [NoScaleOffset] _UpTex ("+Y", 2D) = "grey" {}
        [NoScaleOffset] _DownTex ("-Y", 2D) = "grey" {}
        [NoScaleOffset] _FrontTex ("+Z", 2D) = "grey" {}
        [NoScaleOffset] _BackTex ("-Z", 2D) = "grey" {}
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

            sampler2D _LeftTex, _RightTex, _UpTex, _DownTex, _FrontTex, _BackTex;
            float4 _LeftTex_HDR, _RightTex_HDR, _UpTex_HDR, _DownTex_HDR, _FrontTex_HDR, _BackTex_HDR;
            float4 _LeftTex_TexelSize, _RightTex_TexelSize, _UpTex_TexelSize, _DownTex_TexelSize, _FrontTex_TexelSize, _BackTex_TexelSize;

            // The UV jumps at each edge of the cube, so it cannot choose a mip level.
            #define SIDE(picture) Expose(tex2Dlod(picture, float4(InsideFace(uv, picture##_TexelSize.xy), 0, 0)), picture##_HDR)

            float4 frag(Varyings i) : SV_Target
            {
                float2 uv;
                int face = CubeFace(i.direction, uv);
                if (face == 0) return SIDE(_LeftTex);
                if (face == 1) return SIDE(_RightTex);
                if (face == 2) return SIDE(_UpTex);
                if (face == 3) return SIDE(_DownTex);
                if (face == 4) return SIDE(_FrontTex);
                return SIDE(_BackTex);
            }
            ENDCG
        }
    }
}
