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
    float3 fromCamera : TEXCOORD1;
    float3 normal : TEXCOORD2;
    float4 tangent : TEXCOORD3;
    float3 light : TEXCOORD4;
    UNITY_FOG_COORDS(5)
};

Varyings vert(appdata_tan v)
{
    Varyings o = (Varyings)0;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uvs = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(v.texcoord, _BumpMap));
    o.fromCamera = -WorldSpaceViewDir(v.vertex);
    o.normal = UnityObjectToWorldNormal(v.normal);
    #ifdef BUMPED
        o.tangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
        o.light = UNITY_LIGHTMODEL_AMBIENT.rgb;
    #endif
    #ifdef VERTEX_LIGHTS
        o.light += _Color.rgb * ShadeVertexLightsFull(v.vertex, v.normal, 4, true);
    #endif
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    float3 normal = normalize(i.normal);
    #ifdef BUMPED
        float3x3 frame = float3x3(i.tangent.xyz, cross(i.normal, i.tangent.xyz) * i.tangent.w, i.normal);
        normal = mul(UnpackNormal(tex2D(_BumpMap, i.uvs.zw)), frame);
    #endif
    float4 texel = tex2D(_MainTex, i.uvs.xy);
    float3 mirrored = texCUBE(_Cube, reflect(i.fromCamera, normal)).rgb * _ReflectColor.rgb;
    float4 color = float4(texel.rgb * i.light + texel.a * mirrored, 1);
    UNITY_APPLY_FOG(i.fogCoord, color);
    return color;
}
