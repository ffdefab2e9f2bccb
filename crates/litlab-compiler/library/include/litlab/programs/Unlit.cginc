// The program of the Unlit shaders. FLAT_COLOR takes _Color in place of the texture, TINTED multiplies
// the two, CUTOUT drops pixels below _Cutoff, and KEEP_ALPHA passes alpha on.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST;
float4 _Color;
float _Cutoff;

struct Varyings
{
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

Varyings vert(appdata_img v)
{
    Varyings o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    #ifdef FLAT_COLOR
        float4 color = _Color;
    #else
        float4 color = tex2D(_MainTex, i.uv);
    #endif
    #ifdef TINTED
        color *= _Color;
    #endif
    #ifdef CUTOUT
        clip(color.a - _Cutoff);
    #endif
    #ifndef KEEP_ALPHA
        color.a = 1;
    #endif
    UNITY_APPLY_FOG(i.fogCoord, color);
    return color;
}
