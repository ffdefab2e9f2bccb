// Decals by way of up to three screen textures. litlab draws no decals, so it never sets these keywords.
#ifndef UNIVERSAL_DBUFFER_INCLUDED
#define UNIVERSAL_DBUFFER_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "DecalInput.hlsl"

#if (defined(_DBUFFER_MRT1) || defined(_DBUFFER_MRT2) || defined(_DBUFFER_MRT3)) && !defined(_SURFACE_TYPE_TRANSPARENT)
    // Defined when this variant receives decals.
    #define _DBUFFER
#endif

#define DBufferType0 half4
#define DBufferType1 half4
#define DBufferType2 half4

// Writes `each` for every texture of the variant, with commas between.
#if defined(_DBUFFER_MRT3)
    #define LITLAB_DECAL_TARGETS 3
    #define LITLAB_DECAL_LIST(each, a, b, c) each(0, a, b, c), each(1, a, b, c), each(2, a, b, c)
#elif defined(_DBUFFER_MRT2)
    #define LITLAB_DECAL_TARGETS 2
    #define LITLAB_DECAL_LIST(each, a, b, c) each(0, a, b, c), each(1, a, b, c)
#else
    #define LITLAB_DECAL_TARGETS 1
    #define LITLAB_DECAL_LIST(each, a, b, c) each(0, a, b, c)
#endif
#define LITLAB_DECAL_NAME(n, name, type, unused) type name##n
#define LITLAB_DECAL_OUTPUT(n, name, b, c) out half4 name##n : SV_Target##n
#define LITLAB_DECAL_FETCH(n, name, tex, pixel) name##n = LOAD_TEXTURE2D_X(tex##n, pixel)

#define DECLARE_DBUFFER_TEXTURE(name) LITLAB_SCREEN_TEXTURE LITLAB_DECAL_LIST(LITLAB_DECAL_NAME, name, , );
#define OUTPUT_DBUFFER(name) LITLAB_DECAL_LIST(LITLAB_DECAL_OUTPUT, name, , )
#define FETCH_DBUFFER(name, tex, pixel) half4 LITLAB_DECAL_LIST(LITLAB_DECAL_FETCH, name, tex, pixel);
#define ENCODE_INTO_DBUFFER(decal, name) EncodeIntoDBuffer(decal, LITLAB_DECAL_LIST(LITLAB_DECAL_NAME, name, , ))
#define DECODE_FROM_DBUFFER(name, decal) DecodeFromDBuffer(LITLAB_DECAL_LIST(LITLAB_DECAL_NAME, name, , ), decal)

DECLARE_DBUFFER_TEXTURE(_DBufferTexture)

// A decal as the texels that hold it.
void EncodeIntoDBuffer(DecalSurfaceData decal, LITLAB_DECAL_LIST(LITLAB_DECAL_NAME, texel, out half4, ))
{
    texel0 = decal.baseColor;
#if LITLAB_DECAL_TARGETS > 1
    texel1 = half4(0.5 + 0.5 * decal.normalWS.xyz, decal.normalWS.w);
#endif
#if LITLAB_DECAL_TARGETS > 2
    texel2 = half4(decal.metallic, decal.occlusion, decal.smoothness, decal.MAOSAlpha);
#endif
}

// A decal from the texels that hold it.
void DecodeFromDBuffer(LITLAB_DECAL_LIST(LITLAB_DECAL_NAME, texel, half4, ), out DecalSurfaceData decal)
{
    decal = (DecalSurfaceData)0;
    decal.baseColor = texel0;
#if LITLAB_DECAL_TARGETS > 1
    decal.normalWS = half4(2 * texel1.xyz - 254.0 / 255, texel1.w);
#endif
#if LITLAB_DECAL_TARGETS > 2
    decal.metallic = texel2.r;
    decal.occlusion = texel2.g;
    decal.smoothness = texel2.b;
    decal.MAOSAlpha = texel2.a;
#endif
}

// Lays the decals at a pixel over a surface's values.
void ApplyDecal(float4 positionCS, inout half3 baseColor, inout half3 specularColor, inout half3 normalWS,
    inout half metallic, inout half occlusion, inout half smoothness)
{
    FETCH_DBUFFER(texel, _DBufferTexture, int2(positionCS.xy))
    DecalSurfaceData decal;
    DECODE_FROM_DBUFFER(texel, decal);
    baseColor = decal.baseColor.rgb + decal.baseColor.a * baseColor;
#if LITLAB_DECAL_TARGETS > 1
    if (decal.normalWS.w < 1) normalWS = SafeNormalize(decal.normalWS.xyz + decal.normalWS.w * normalWS);
#endif
#if LITLAB_DECAL_TARGETS > 2
    #ifdef _SPECULAR_SETUP
        half3 f0 = lerp(0.04, decal.baseColor.a < 1 ? decal.baseColor.rgb : 1, decal.metallic);
        specularColor = lerp(f0, specularColor, decal.MAOSAlpha);
    #else
        metallic = decal.metallic + decal.MAOSAlpha * metallic;
    #endif
    occlusion = decal.occlusion + decal.MAOSAlpha * occlusion;
    smoothness = decal.smoothness + decal.MAOSAlpha * smoothness;
#endif
}

// Lays the decals at a pixel over a colour and a normal.
void ApplyDecalToBaseColorAndNormal(float4 positionCS, inout half3 baseColor, inout half3 normalWS)
{
    SurfaceData rest = (SurfaceData)0;
    ApplyDecal(positionCS, baseColor, rest.specular, normalWS, rest.metallic, rest.occlusion, rest.smoothness);
}

// Lays the decals at a pixel over a colour.
void ApplyDecalToBaseColor(float4 positionCS, inout half3 baseColor)
{
    half3 normal = 0;
    ApplyDecalToBaseColorAndNormal(positionCS, baseColor, normal);
}

// Lays the decals at a pixel over a surface.
void ApplyDecalToSurfaceData(float4 positionCS, inout SurfaceData surface, inout InputData inputData)
{
    ApplyDecal(positionCS, surface.albedo, surface.specular, inputData.normalWS, surface.metallic, surface.occlusion,
        surface.smoothness);
}

#endif
