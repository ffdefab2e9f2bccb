// The surface function of the legacy and mobile shaders. Each picks its features by defining them first:
// SPECULAR, BUMPED, PARALLAX (with BUMPED), SELF_ILLUMIN, REFLECTIVE, DETAIL, DECAL, and MOBILE, which has
// no _Color and one UV for all maps.

sampler2D _MainTex, _BumpMap, _ParallaxMap, _Illum, _Detail, _DecalTex;
samplerCUBE _Cube;
float4 _Color, _ReflectColor;
float _Shininess, _Parallax;

struct Input
{
    float2 uv_MainTex;
    #if defined(BUMPED) && !defined(MOBILE)
        float2 uv_BumpMap;
    #endif
    #ifdef PARALLAX
        float3 viewDir;
    #endif
    #ifdef SELF_ILLUMIN
        float2 uv_Illum;
    #endif
    #ifdef DETAIL
        float2 uv_Detail;
    #endif
    #ifdef DECAL
        float2 uv_DecalTex;
    #endif
    #ifdef REFLECTIVE
        float3 worldRefl;
        #ifdef BUMPED
            INTERNAL_DATA
        #endif
    #endif
};

void surf(Input i, inout SurfaceOutput o)
{
    float2 shift = 0;
    #ifdef PARALLAX
        shift = ParallaxOffset(tex2D(_ParallaxMap, i.uv_BumpMap).a, _Parallax, i.viewDir);
    #endif

    // The texture's alpha is opacity, gloss and reflectivity at once.
    float4 texel = tex2D(_MainTex, i.uv_MainTex + shift);
    #ifdef DETAIL
        texel.rgb *= tex2D(_Detail, i.uv_Detail).rgb * unity_ColorSpaceDouble.rgb;
    #endif
    #ifdef DECAL
        float4 decal = tex2D(_DecalTex, i.uv_DecalTex);
        texel.rgb = lerp(texel.rgb, decal.rgb, decal.a);
    #endif
    #ifdef MOBILE
        o.Albedo = texel.rgb;
    #else
        o.Albedo = texel.rgb * _Color.rgb;
        o.Alpha = texel.a * _Color.a;
    #endif

    #ifdef SPECULAR
        o.Specular = _Shininess;
        o.Gloss = texel.a;
    #endif
    #if defined(BUMPED) && defined(MOBILE)
        o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv_MainTex));
    #elif defined(BUMPED)
        o.Normal = UnpackNormal(tex2D(_BumpMap, i.uv_BumpMap + shift));
    #endif
    #ifdef SELF_ILLUMIN
        o.Emission = o.Albedo * tex2D(_Illum, i.uv_Illum + shift).a;
    #endif
    #ifdef REFLECTIVE
        #ifdef BUMPED
            float3 mirrored = WorldReflectionVector(i, o.Normal);
        #else
            float3 mirrored = i.worldRefl;
        #endif
        o.Emission = texCUBE(_Cube, mirrored).rgb * _ReflectColor.rgb * texel.a;
    #endif
}
