// The program of the VertexLit shaders: Blinn-Phong from up to eight lights, worked out per vertex.
// CUTOUT drops pixels up to _Cutoff, KEEP_ALPHA passes alpha on, MATTE has no material but white,
// VERTEX_COLOR takes the mesh's colour for the material's, and SELF_ILLUMIN glows by _Illum.
#include "UnityCG.cginc"

sampler2D _MainTex, _Illum;
float4 _MainTex_ST, _Illum_ST;
float4 _Color, _SpecColor, _Emission, _EmisColor;
float _Shininess, _Cutoff;

struct Varyings
{
    float4 pos : SV_POSITION;
    float4 uvs : TEXCOORD0;
    float4 diffuse : COLOR0;
    float3 highlight : COLOR1;
    UNITY_FOG_COORDS(1)
};

// Sums the lights in view space. As in fixed-function hardware, a light ends at its range.
void GatherLights(float3 position, float3 normal, out float3 diffuse, out float3 highlight)
{
    float3 toEye = -normalize(position);
    diffuse = 0;
    highlight = 0;
    for (int index = 0; index < 8; index++)
    {
        float4 light = unity_LightPosition[index], shape = unity_LightAtten[index];
        float3 offset = light.xyz - position * light.w;
        float squared = max(dot(offset, offset), 1e-6);
        float3 toLight = offset * rsqrt(squared);
        float cosine = dot(normal, toLight);
        if (cosine > 0 && squared * light.w <= shape.w)
        {
            float cone = saturate((max(dot(toLight, unity_SpotDirection[index].xyz), 0) - shape.x) * shape.y);
            float3 arriving = unity_LightColor[index].rgb * cone / (1 + squared * shape.z);
            diffuse += arriving * cosine;
            highlight += arriving * pow(saturate(dot(normal, normalize(toLight + toEye))), 128 * _Shininess);
        }
    }
}

Varyings vert(appdata_full v)
{
    float3 diffuse, highlight;
    GatherLights(UnityObjectToViewPos(v.vertex), normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal)), diffuse, highlight);

    // Light is carried at half strength, and doubled after the clamp, so that it can brighten a texture.
    Varyings o;
    float3 received = glstate_lightmodel_ambient.rgb + diffuse / 2;
    #if defined(MATTE)
        o.diffuse = saturate(float4(received, 1));
        o.highlight = 0;
    #elif defined(VERTEX_COLOR)
        o.diffuse = saturate(float4(received * v.color.rgb + _EmisColor.rgb, v.color.a));
        o.highlight = 0;
    #elif defined(SELF_ILLUMIN)
        o.diffuse = saturate(float4(diffuse / 2 * _Color.rgb, 1));
        o.highlight = saturate(highlight / 2 * _SpecColor.rgb);
    #else
        o.diffuse = saturate(float4(received * _Color.rgb + _Emission.rgb, _Color.a));
        o.highlight = saturate(highlight / 2 * _SpecColor.rgb);
    #endif
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uvs = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(v.texcoord, _Illum));
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 frag(Varyings i) : SV_Target
{
    float4 color = tex2D(_MainTex, i.uvs.xy);
    #if defined(SELF_ILLUMIN)
        color.rgb *= lerp(i.diffuse.rgb, _Color.rgb, tex2D(_Illum, i.uvs.zw).a);
    #elif defined(VERTEX_COLOR)
        color *= i.diffuse;
    #else
        color *= i.diffuse * float4(2, 2, 2, 1);
    #endif
    color.rgb += i.highlight;
    #ifdef CUTOUT
        if (color.a <= _Cutoff) discard;
    #endif
    #ifndef KEEP_ALPHA
        color.a = 1;
    #endif
    UNITY_APPLY_FOG(i.fogCoord, color);
    return color;
}
