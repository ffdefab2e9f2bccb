// The program of the legacy and mobile particle shaders. Each first defines SHADE, a function of the texel
// and the vertex colour, and may define NEUTRAL: the output that fog fades to in place of the fog's colour.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _TintColor;

// A mid-grey tint changes nothing.
float4 Tinted(float4 texel, float4 color)
{
    float4 tinted = 2 * _TintColor * color * texel;
    return float4(tinted.rgb, saturate(tinted.a));
}

float4 Plain(float4 texel, float4 color) { return texel * color; }
float4 Faded(float4 texel, float4 color) { return Plain(texel, color) * color.a; }
float4 Softened(float4 texel, float4 color) { return Plain(texel, color) * float4((texel.a * color.a).xxx, 1); }
float4 Darkening(float4 texel, float4 color) { return lerp(1, Plain(texel, color), texel.a * color.a); }
float4 Doubling(float4 texel, float4 color) { return lerp(0.5, Plain(texel, color) * float4(2, 2, 2, 1), texel.a * color.a); }
float4 GlowOverShade(float4 texel, float4 color) { return Tinted(float4(texel.rgb, 1 - texel.a), color); }

struct Varyings
{
    float4 pos : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

Varyings vert(appdata_full v)
{
    Varyings o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.color = v.color;
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    float4 color = SHADE(tex2D(_MainTex, i.uv), i.color);
    #ifdef NEUTRAL
        float4 neutral = NEUTRAL;
        UNITY_APPLY_FOG_COLOR(i.fogCoord, color, neutral);
    #else
        UNITY_APPLY_FOG(i.fogCoord, color);
    #endif
    return color;
}
