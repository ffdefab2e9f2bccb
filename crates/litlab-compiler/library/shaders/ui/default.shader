// An element of a UI canvas: a tinted texture that masks can cut through the stencil buffer or a rectangle.
Shader "UI/Default"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _Stencil ("Stencil reference", Float) = 0
        _StencilComp ("Stencil test", Float) = 8
        _StencilOp ("Stencil operation", Float) = 0
        _StencilReadMask ("Stencil bits to read", Float) = 255
        _StencilWriteMask ("Stencil bits to write", Float) = 255
        _ColorMask ("Channels to write", Float) = 15
        [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Drop clear pixels", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "PreviewType" = "Plane" }
        Pass
        {
            Name "Default"
            Cull Off
            ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha
            ColorMask [_ColorMask]
            Stencil
            {
                Ref [_Stencil]
                Comp [_StencilComp]
                Pass [_StencilOp]
                ReadMask [_StencilReadMask]
                WriteMask [_StencilWriteMask]
            }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _ UNITY_UI_CLIP_RECT
            #pragma multi_compile_local _ UNITY_UI_ALPHACLIP
            #include "UnityCG.cginc"
            #include "UnityUI.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST, _Color, _TextureSampleAdd, _ClipRect;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float4 tint : COLOR;
                float2 uv : TEXCOORD0;
                float2 onCanvas : TEXCOORD1;
            };

            Varyings vert(appdata_full v)
            {
                Varyings o = { UnityObjectToClipPos(v.vertex), v.color * _Color, TRANSFORM_TEX(v.texcoord, _MainTex), v.vertex.xy };
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float4 color = i.tint * (tex2D(_MainTex, i.uv) + _TextureSampleAdd);
                #ifdef UNITY_UI_CLIP_RECT
                    color.a *= UnityGet2DClipping(i.onCanvas, _ClipRect);
                #endif
                #ifdef UNITY_UI_ALPHACLIP
                    clip(color.a - 0.001);
                #endif
                return color;
            }
            ENDCG
        }
    }
}
