// The ShadowCaster program that shaders reach through their Fallback. CUTOUT drops pixels below _Cutoff.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST;
float4 _Color;
float _Cutoff;

struct Varyings
{
    V2F_SHADOW_CASTER;
    #ifdef CUTOUT
        float2 uv : TEXCOORD1;
    #endif
};

Varyings vert(appdata_base v)
{
    Varyings o;
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
    #ifdef CUTOUT
        o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    #endif
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    #ifdef CUTOUT
        clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
    #endif
    SHADOW_CASTER_FRAGMENT(i)
}
