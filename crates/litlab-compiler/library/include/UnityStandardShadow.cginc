// The Standard shader's ShadowCaster pass. A cut-out surface casts a cut-out shadow, a see-through one a dithered shadow.
#ifndef UNITY_STANDARD_SHADOW_INCLUDED
#define UNITY_STANDARD_SHADOW_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityStandardUtils.cginc"
#include "litlab/StandardCoverage.cginc"

#if defined(_ALPHATEST_ON) || defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
    // The caster reads the material's opacity.
    #define UNITY_STANDARD_USE_SHADOW_UVS 1
    // The caster hands a VertexOutputShadowCaster to its fragment program.
    #define UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT 1
    #if (defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)) && defined(UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS)
        // Partial opacity becomes a pattern of holes.
        #define UNITY_STANDARD_USE_DITHER_MASK 1
        // Sixteen 4x4 patterns, from empty to full, in alpha.
        sampler3D _DitherMaskLOD;
    #endif
    #ifdef _PARALLAXMAP
        #define LITLAB_CASTER_PARALLAX
        // Height, in green.
        sampler2D _ParallaxMap;
        // How deep the height map looks.
        half _Parallax;
    #endif
#endif

// The specular colour, where no map gives it.
half4 _SpecColor;
#ifdef _SPECGLOSSMAP
    // The specular colour, and smoothness in alpha.
    sampler2D _SpecGlossMap;
#endif
#ifdef _METALLICGLOSSMAP
    // Metalness in red, smoothness in alpha.
    sampler2D _MetallicGlossMap;
#endif

// The share of light that the metallic set-up does not mirror.
half MetallicSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
    #ifdef _METALLICGLOSSMAP
        return OneMinusReflectivityFromMetallic(tex2D(_MetallicGlossMap, uv).r);
    #else
        return OneMinusReflectivityFromMetallic(_Metallic);
    #endif
}

// The share of light that the roughness set-up does not mirror.
half RoughnessSetup_ShadowGetOneMinusReflectivity(half2 uv) { return MetallicSetup_ShadowGetOneMinusReflectivity(uv); }

// The share of light that the specular set-up does not mirror.
half SpecularSetup_ShadowGetOneMinusReflectivity(half2 uv)
{
    #ifdef _SPECGLOSSMAP
        return 1 - SpecularStrength(tex2D(_SpecGlossMap, uv).rgb);
    #else
        return 1 - SpecularStrength(_SpecColor.rgb);
    #endif
}

// Pastes two tokens together.
#define SHADOW_JOIN2(left, right) left##right
// Pastes two tokens together after expanding them.
#define SHADOW_JOIN(left, right) SHADOW_JOIN2(left, right)
// The function above that belongs to UNITY_SETUP_BRDF_INPUT.
#define SHADOW_ONEMINUSREFLECTIVITY SHADOW_JOIN(UNITY_SETUP_BRDF_INPUT, _ShadowGetOneMinusReflectivity)

// A vertex as the Standard caster reads it.
struct VertexInput
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    #ifdef LITLAB_CASTER_PARALLAX
        half4 tangent : TANGENT;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#ifdef UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT
    // What the caster needs in order to read the opacity.
    struct VertexOutputShadowCaster
    {
        float2 tex : TEXCOORD1;
        #ifdef LITLAB_CASTER_PARALLAX
            half3 viewDirForParallax : TEXCOORD2;
        #endif
    };

    // Drops the pixel where the surface lets light through.
    void litlab_ClipCaster(VertexOutputShadowCaster i, float2 pixel)
    {
        #ifdef LITLAB_CASTER_PARALLAX
            i.tex += ParallaxOffset(tex2D(_ParallaxMap, i.tex).g, _Parallax, i.viewDirForParallax);
        #endif
        half opacity = litlab_StandardAlpha(i.tex);
        #ifdef _ALPHAPREMULTIPLY_ON
            PreMultiplyAlpha(0, opacity, SHADOW_ONEMINUSREFLECTIVITY(i.tex), opacity);
        #endif
        #ifdef UNITY_STANDARD_USE_DITHER_MASK
            if (tex3D(_DitherMaskLOD, float3(pixel / 4, opacity * 15 / 16)).a == 0) discard;
        #else
            clip(opacity - _Cutoff);
        #endif
    }
#endif

#ifdef UNITY_STEREO_INSTANCING_ENABLED
    // The caster's vertex program also outputs the eye.
    #define UNITY_STANDARD_USE_STEREO_SHADOW_OUTPUT_STRUCT 1
    // The eye that the caster is drawn for.
    struct VertexOutputStereoShadowCaster { UNITY_VERTEX_OUTPUT_STEREO };
#endif

// The caster's vertex program.
void vertShadowCaster(VertexInput v, out float4 clipPos : SV_POSITION
    #ifdef UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT
        , out VertexOutputShadowCaster o
    #endif
    #ifdef UNITY_STANDARD_USE_STEREO_SHADOW_OUTPUT_STRUCT
        , out VertexOutputStereoShadowCaster eye
    #endif
    )
{
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(eye);
    TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos)
    #ifdef UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT
        o.tex = TRANSFORM_TEX(v.uv0, _MainTex);
    #endif
    #ifdef LITLAB_CASTER_PARALLAX
        TANGENT_SPACE_ROTATION;
        o.viewDirForParallax = mul(rotation, ObjSpaceViewDir(v.vertex));
    #endif
}

// The caster's fragment program.
half4 fragShadowCaster(UNITY_POSITION(pixel)
    #ifdef UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT
        , VertexOutputShadowCaster i
    #endif
    ) : SV_Target
{
    #ifdef UNITY_STANDARD_USE_SHADOW_OUTPUT_STRUCT
        litlab_ClipCaster(i, pixel.xy);
    #endif
    UNITY_APPLY_DITHER_CROSSFADE(pixel.xy);
    return 0;
}

#endif
