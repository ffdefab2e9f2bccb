#include "UnityCG.cginc"

$uniforms$

struct FixedVaryings
{
    float4 pos : SV_POSITION;
    half4 primary : COLOR0;
@specular|     half3 highlight : COLOR1;
    UNITY_FOG_COORDS(0)
    $coordinates$
};

FixedVaryings fixedVertex(appdata_full v)
{
    FixedVaryings o = (FixedVaryings)0;
    o.pos = UnityObjectToClipPos(v.vertex);
@!lighting|     o.primary = saturate($color$);
@lighting|     float3 position = UnityObjectToViewPos(v.vertex.xyz);
@lighting|     float3 normal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal));
@lighting|     half4 diffuse = $diffuse$;
@lighting|     // These colours are half of the true ones, which is why such passes end with `Double`.
@lighting|     half3 sum = $emission$.rgb + $ambient$.rgb * glstate_lightmodel_ambient.rgb;
@lighting|     for (int i = 0; i < 8; i++)
@lighting|     {
@lighting|         float4 light = unity_LightPosition[i], falloff = unity_LightAtten[i];
@lighting|         float3 toLight = light.xyz - position * light.w;
@lighting|         float distanceSquared = max(dot(toLight, toLight), 0.000001);
@lighting|         toLight *= rsqrt(distanceSquared);
@lighting|         float cone = saturate((max(dot(toLight, unity_SpotDirection[i].xyz), 0) - falloff.x) * falloff.y);
@lighting|         float facing = dot(normal, toLight);
@lighting|         if (facing > 0 && (light.w == 0 || distanceSquared <= falloff.w))
@lighting|         {
@lighting|             half3 incoming = 0.5 * unity_LightColor[i].rgb * cone / (1 + falloff.z * distanceSquared);
@lighting|             sum += min(incoming * diffuse.rgb * facing, 1);
@specular|             float3 halfway = normalize(toLight - normalize(position));
@specular|             o.highlight += incoming * saturate(pow(max(dot(normal, halfway), 0), $shininess$ * 128));
@lighting|         }
@lighting|     }
@lighting|     o.primary = saturate(half4(sum, diffuse.a));
@specular|     o.highlight = saturate(o.highlight * $specular$.rgb);
    $mapping$
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

fixed4 fixedFragment(FixedVaryings i) : SV_Target
{
    fixed4 previous = i.primary, texel;
    $stages$
@specular|     previous.rgb += i.highlight;
@alpha_test|     if (!($alpha_test$)) discard;
@!fog_color|     UNITY_APPLY_FOG(i.fogCoord, previous);
@fog_color|     UNITY_APPLY_FOG_COLOR(i.fogCoord, previous, $fog_color$);
    return previous;
}
