// The program of the Reflective shaders that have no per-pixel lights: a cube map, masked by the texture's alpha.
// BUMPED adds a normal map and ambient light. VERTEX_LIGHTS adds four lights per vertex.
#include "UnityCG.cginc"

sampler2D _MainTex, _BumpMap;
float4 _MainTex_ST, _BumpMap_ST;
samplerCUBE _Cube;
float4 _Color, _ReflectColor;

struct Varyings
{
    float4 pos : SV_POSITION;
    float4 uvs : TEXCOORD0;
    // From the camera; without a normal map it is already mirrored.
    float3 ray : TEXCOORD1;
    float3 light : TEXCOORD2;
    UNITY_FOG_COORDS(3)
    #ifdef BUMPED
        float3 tangent : TEXCOORD4;
        float3 binormal : TEXCOORD5;
        float3 normal : TEXCOORD6;
    #endif
};

Varyings vert(appdata_tan v)
{
    Varyings o = (Varyings)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uvs = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(v.texcoord, _BumpMap));
    o.ray = -WorldSpaceViewDir(v.vertex);
    #ifdef BUMPED
        o.normal = UnityObjectToWorldNormal(v.normal);
        o.tangent = UnityObjectToWorldDir(v.tangent.xyz);
        o.binormal = cross(o.normal, o.tangent) * v.tangent.w;
        o.light = UNITY_LIGHTMODEL_AMBIENT.rgb;
    #else
        o.ray = reflect(o.ray, UnityObjectToWorldNormal(v.normal));
    #endif
    #ifdef VERTEX_LIGHTS
        o.light += _Color.rgb * ShadeVertexLightsFull(v.vertex, v.normal, 4, true);
    #endif
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    #ifdef BUMPED
        i.ray = reflect(i.ray, mul(UnpackNormal(tex2D(_BumpMap, i.uvs.zw)), float3x3(i.tangent, i.binormal, i.normal)));
    #endif
    float4 texel = tex2D(_MainTex, i.uvs.xy);
    float3 mirrored = texCUBE(_Cube, i.ray).rgb * _ReflectColor.rgb;
    float4 color = float4(texel.rgb * i.light + texel.a * mirrored, 1);
    UNITY_APPLY_FOG(i.fogCoord, color);
    return color;
}
