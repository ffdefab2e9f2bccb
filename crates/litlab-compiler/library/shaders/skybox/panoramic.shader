// A sky from one picture: a latitude-longitude panorama, or six faces laid out as a cross or a strip.
Shader "Skybox/Panoramic"
{
    Properties
    {
        [NoScaleOffset] _MainTex ("Panorama", 2D) = "grey" {}
        [KeywordEnum(6 Frames Layout, Latitude Longitude Layout)] _Mapping ("Mapping", Float) = 1
        [Enum(360 Degrees, 0, 180 Degrees, 1)] _ImageType ("Width", Float) = 0
        [Toggle] _MirrorOnBack ("Repeat a half panorama behind", Float) = 0
        [Enum(None, 0, Side by Side, 1, Over Under, 2)] _Layout ("Stereo layout", Float) = 0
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
            #pragma multi_compile_local _ _MAPPING_6_FRAMES_LAYOUT
            #include "litlab/programs/TexturedSky.cginc"

            sampler2D _MainTex;
            float4 _MainTex_TexelSize, _MainTex_HDR;
            float _ImageType, _MirrorOnBack, _Layout;

            // The picture's shape says how the faces lie: in a row, a wide cross, a tall cross or a column.
            float2 FacesUV(float3 direction)
            {
                const float2 wideCross[6] = { 2, 1, 0, 1, 1, 2, 1, 0, 1, 1, 3, 1 };
                float2 uv;
                int face = CubeFace(direction, uv);
                float aspect = _MainTex_TexelSize.z / _MainTex_TexelSize.w;

                float2 cells = float2(1, 6), cell = float2(0, 5 - face);
                if (aspect > 11.0 / 3) { cells = float2(6, 1); cell = float2(face, 0); }
                else if (aspect > 1) { cells = float2(4, 3); cell = wideCross[face]; }
                else if (aspect > 11.0 / 24)
                {
                    // The back hangs upside down from the foot of the cross.
                    cells = float2(3, 4);
                    cell = face == 5 ? float2(1, 0) : wideCross[face] + float2(0, 1);
                    if (face == 5) uv = 1 - uv;
                }
                return (cell + InsideFace(uv, _MainTex_TexelSize.xy * cells)) / cells;
            }

            float4 frag(Varyings i) : SV_Target
            {
                #ifdef _MAPPING_6_FRAMES_LAYOUT
                    float2 uv = FacesUV(i.direction);
                #else
                    float3 direction = normalize(i.direction);
                    float2 uv = float2(0.5 - atan2(direction.z, direction.x) * UNITY_INV_TWO_PI, 1 - acos(direction.y) * UNITY_INV_PI);
                    if (_ImageType != 0)
                    {
                        if (uv.x > 0.5 && _MirrorOnBack == 0) return float4(0, 0, 0, 1);
                        uv.x = frac(2 * uv.x);
                    }
                    // Of a stereo pair, show the left eye's half.
                    if (_Layout == 1) uv.x /= 2;
                    if (_Layout == 2) uv.y = (1 + uv.y) / 2;
                #endif
                // The UV jumps at the seam, so it cannot choose a mip level.
                return Expose(tex2Dlod(_MainTex, float4(uv, 0, 0)), _MainTex_HDR);
            }
            ENDCG
        }
    }
}
