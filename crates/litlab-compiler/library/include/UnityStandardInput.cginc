// The Standard shader's material: its properties, and functions that read its maps.
// A `uvs` argument holds the main UV in xy and the detail UV in zw.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityPBSLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "litlab/StandardCoverage.cginc"

#if _NORMALMAP || _PARALLAXMAP || DIRLIGHTMAP_COMBINED
    // This variant needs the mesh's tangents.
    #define _TANGENT_TO_WORLD 1
#endif
#if _DETAIL_MULX2 || _DETAIL_MUL || _DETAIL_ADD || _DETAIL_LERP
    // This variant has detail maps.
    #define _DETAIL 1
#endif

// Smoothness, where no map gives it.
float _Glossiness;
// The factor on smoothness that comes from a map.
float _GlossMapScale;
// Metalness in red, smoothness in alpha.
sampler2D _MetallicGlossMap;
// The specular colour, and smoothness in alpha.
sampler2D _SpecGlossMap;
// The normal map.
sampler2D _BumpMap;
// The strength of the normal map.
half _BumpScale;
// Height, in green.
sampler2D _ParallaxMap;
// How deep the height map looks.
half _Parallax;
// Ambient occlusion, in green.
sampler2D _OcclusionMap;
// How much of the occlusion map applies.
half _OcclusionStrength;
// Emitted light, multiplied by _EmissionColor.
sampler2D _EmissionMap;
// The colour of emitted light.
half4 _EmissionColor;
// Where the detail maps apply, in alpha.
sampler2D _DetailMask;
// Fine colour; mid grey changes nothing.
sampler2D _DetailAlbedoMap;
// Tiling and offset of both detail maps.
float4 _DetailAlbedoMap_ST;
// Fine normals.
sampler2D _DetailNormalMap;
// The strength of the detail normal map.
half _DetailNormalMapScale;
// The UV set of the detail maps: 0 or 1.
half _UVSec;

// A vertex as the Standard shader reads it.
struct VertexInput
{
    float4 vertex : POSITION;
    half3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    #if defined(UNITY_PASS_META) || defined(DYNAMICLIGHTMAP_ON)
        float2 uv2 : TEXCOORD2;
    #endif
    #ifdef _TANGENT_TO_WORLD
        half4 tangent : TANGENT;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// The main UV (xy) and the detail UV (zw), tiled and offset.
float4 TexCoords(VertexInput v)
{
    float2 detail = _UVSec == 0 ? v.uv0 : v.uv1;
    return float4(TRANSFORM_TEX(v.uv0, _MainTex), TRANSFORM_TEX(detail, _DetailAlbedoMap));
}

// Shifts both UVs by the height map, for a tangent-space view direction.
float4 Parallax(float4 uvs, half3 viewDir)
{
    #ifdef _PARALLAXMAP
        uvs += ParallaxOffset(tex2D(_ParallaxMap, uvs.xy).g, _Parallax, viewDir).xyxy;
    #endif
    return uvs;
}

// How much the detail maps apply.
half DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }

// The base colour, with detail.
half3 Albedo(float4 uvs)
{
    half3 base = tex2D(_MainTex, uvs.xy).rgb * _Color.rgb;
    #if _DETAIL
        half3 detail = tex2D(_DetailAlbedoMap, uvs.zw).rgb;
        #if _DETAIL_MULX2
            detail *= base * unity_ColorSpaceDouble.rgb;
        #elif _DETAIL_MUL
            detail *= base;
        #elif _DETAIL_ADD
            detail += base;
        #endif
        base = lerp(base, detail, SHADER_TARGET < 30 ? 1 : DetailMask(uvs.xy));
    #endif
    return base;
}

// The surface's opacity.
half Alpha(float2 uv) { return litlab_StandardAlpha(uv); }

// The share of ambient light and reflections that arrives.
half Occlusion(float2 uv) { return LerpOneTo(tex2D(_OcclusionMap, uv).g, SHADER_TARGET < 30 ? 1 : _OcclusionStrength); }

// The smoothness that a set-up gives, unless the material keeps it in the albedo's alpha.
half litlab_Smoothness(half ofSetup, float2 uv)
{
    #ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
        return tex2D(_MainTex, uv).a * _GlossMapScale;
    #else
        return ofSetup;
    #endif
}

// The specular set-up's mirrored colour (rgb) and smoothness (a).
half4 SpecularGloss(float2 uv)
{
    #ifdef _SPECGLOSSMAP
        half4 given = tex2D(_SpecGlossMap, uv) * half4(1, 1, 1, _GlossMapScale);
    #else
        half4 given = half4(_SpecColor.rgb, _Glossiness);
    #endif
    return half4(given.rgb, litlab_Smoothness(given.a, uv));
}

// The metallic set-up's metalness (x) and smoothness (y).
half2 MetallicGloss(float2 uv)
{
    #ifdef _METALLICGLOSSMAP
        half2 given = tex2D(_MetallicGlossMap, uv).ra * half2(1, _GlossMapScale);
    #else
        half2 given = half2(_Metallic, _Glossiness);
    #endif
    return half2(given.x, litlab_Smoothness(given.y, uv));
}

// The roughness set-up's metalness (x) and smoothness (y). Its _Glossiness and _SpecGlossMap hold roughness.
half2 MetallicRough(float2 uv)
{
    #ifdef _SPECGLOSSMAP
        half roughness = tex2D(_SpecGlossMap, uv).r;
    #else
        half roughness = _Glossiness;
    #endif
    return half2(MetallicGloss(uv).x, 1 - roughness);
}

// The emitted light; black without the keyword _EMISSION.
half3 Emission(float2 uv)
{
    #ifdef _EMISSION
        return _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb;
    #else
        return 0;
    #endif
}

#ifdef _NORMALMAP
    // The normal from the normal map, with detail.
    half3 NormalInTangentSpace(float4 uvs)
    {
        half3 base = UnpackScaleNormal(tex2D(_BumpMap, uvs.xy), _BumpScale);
        #if _DETAIL && defined(UNITY_ENABLE_DETAIL_NORMALMAP)
            half3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uvs.zw), _DetailNormalMapScale);
            #if !_DETAIL_LERP
                detail = BlendNormals(base, detail);
            #endif
            base = lerp(base, detail, DetailMask(uvs.xy));
        #endif
        return base;
    }
#endif

#endif
