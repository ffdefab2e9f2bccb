// The programs of Sprites/Default, for sprite shaders to build on.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

// The sprite's picture.
sampler2D _MainTex;
// The sprite's alpha, in red, where the picture's format has none.
sampler2D _AlphaTex;
// 1 to use _AlphaTex.
float _EnableExternalAlpha;
// The material's tint.
fixed4 _Color;
// The Sprite Renderer's colour.
fixed4 _RendererColor;
// -1 for each axis that the Sprite Renderer flips, else 1.
fixed2 _Flip;

// The input of SpriteVert.
struct appdata_t
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// The output of SpriteVert.
struct v2f
{
    float4 vertex : SV_POSITION;
    fixed4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

// Mirrors an object-space position by `flip`.
float4 UnityFlipSprite(float3 position, fixed2 flip) { return float4(position * float3(flip, 1), 1); }

// The sprite's colour and alpha at a UV.
fixed4 SampleSpriteTexture(float2 uv)
{
    fixed4 texel = tex2D(_MainTex, uv);
    #if ETC1_EXTERNAL_ALPHA
        texel.a = lerp(texel.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
    #endif
    return texel;
}

// The vertex program of Sprites/Default.
v2f SpriteVert(appdata_t corner)
{
    UNITY_SETUP_INSTANCE_ID(corner);
    v2f o;
    o.color = _RendererColor * _Color * corner.color;
    o.texcoord = corner.texcoord;
    o.vertex = UnityObjectToClipPos(UnityFlipSprite(corner.vertex.xyz, _Flip));
    #ifdef PIXELSNAP_ON
        o.vertex = UnityPixelSnap(o.vertex);
    #endif
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    return o;
}

// The fragment program of Sprites/Default. It premultiplies, for `Blend One OneMinusSrcAlpha`.
fixed4 SpriteFrag(v2f i) : SV_Target
{
    fixed4 color = i.color * SampleSpriteTexture(i.texcoord);
    return fixed4(color.rgb * color.a, color.a);
}

#endif
