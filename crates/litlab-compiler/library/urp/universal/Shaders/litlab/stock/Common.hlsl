// What all stock passes share. It names no property outside a macro, since a pass may be given any material's inputs.
#ifndef LITLAB_STOCK_COMMON_INCLUDED
#define LITLAB_STOCK_COMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

#if defined(LOD_FADE_CROSSFADE) && LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
    #define LITLAB_CROSS_FADE(pixel) LODFadeCrossFade(pixel)
#else
    #define LITLAB_CROSS_FADE(pixel)
#endif

#define LITLAB_BEGIN_VERTEX(Type, from, to) \
    Type to = (Type)0; \
    UNITY_SETUP_INSTANCE_ID(from); \
    UNITY_TRANSFER_INSTANCE_ID(from, to); \
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(to)

#define LITLAB_BEGIN_FRAGMENT(from) UNITY_SETUP_INSTANCE_ID(from); UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(from)

// LITLAB_FRAGMENT declares a fragment program around a function that returns its colour. People call these from their
// own programs: they return the colour before URP 14, and have `out` parameters since.
#if !defined(_WRITE_RENDERING_LAYERS)
    #define LITLAB_LAYERS_PARAMETER
    #define LITLAB_WRITE_LAYERS
#elif LITLAB_URP_VERSION >= 1702
    #define LITLAB_LAYERS_PARAMETER , out uint outRenderingLayers : SV_Target1
    #define LITLAB_WRITE_LAYERS outRenderingLayers = GetMeshRenderingLayer();
#else
    #define LITLAB_LAYERS_PARAMETER , out float4 outRenderingLayers : SV_Target1
    #define LITLAB_WRITE_LAYERS outRenderingLayers = float4(EncodeMeshRenderingLayer(GetMeshRenderingLayer()), 0, 0, 0);
#endif
#define LITLAB_RETURNING(name, shade) half4 name(Varyings input) : SV_Target { return shade(input); }
#define LITLAB_WRITING(name, shade) \
    void name(Varyings input, out half4 outColor : SV_Target0 LITLAB_LAYERS_PARAMETER) \
    { \
        outColor = shade(input); \
        LITLAB_WRITE_LAYERS \
    }
#if defined(LITLAB_URP_ANY_VERSION)
    #define LITLAB_FRAGMENT(name, shade) LITLAB_RETURNING(name, shade) LITLAB_WRITING(name, shade)
#elif LITLAB_URP_VERSION >= 1400
    #define LITLAB_FRAGMENT LITLAB_WRITING
#else
    #define LITLAB_FRAGMENT LITLAB_RETURNING
#endif

// A pass that writes no colour still has the holes of the base map. Since URP 14 it needs no map without them.
#if defined(_ALPHATEST_ON) || LITLAB_URP_VERSION < 1400
    #define LITLAB_HOLES_UV(uv) TRANSFORM_TEX(uv, _BaseMap)
    #define LITLAB_CUT_HOLES(uv) \
        Alpha(SampleAlbedoAlpha(uv, TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap)).a, _BaseColor, _Cutoff)
#else
    #define LITLAB_HOLES_UV(uv) uv
    #define LITLAB_CUT_HOLES(uv)
#endif

// Until URP 17, SurfaceInput.hlsl declares the base map's size. Utils/SurfaceType.hlsl makes `_Surface` a constant.
#if LITLAB_URP_VERSION >= 1700
    #define LITLAB_BASE_MAP float4 _BaseMap_ST, _BaseMap_TexelSize
#else
    #define LITLAB_BASE_MAP float4 _BaseMap_ST
#endif
#ifdef _Surface
    #define LITLAB_BASE_PROPERTIES LITLAB_BASE_MAP; half4 _BaseColor; half _Cutoff
#else
    #define LITLAB_BASE_PROPERTIES LITLAB_BASE_MAP; half4 _BaseColor; half _Cutoff, _Surface
#endif

// The alpha test. From URP 14 it also sharpens alpha, for alpha to coverage.
half litlab_TestAlpha(half alpha, half cutoff)
{
    #if LITLAB_URP_VERSION >= 1400
        return AlphaDiscard(alpha, cutoff);
    #else
        AlphaDiscard(alpha, cutoff);
        return alpha;
    #endif
}

// Under multiplying, clear means white. URP 12 does this for particles alone.
half3 litlab_FadeToWhite(half3 color, half alpha)
{
    #if defined(_ALPHAMODULATE_ON) && LITLAB_URP_VERSION >= 1300
        return lerp(1, color, alpha);
    #else
        return color;
    #endif
}

// Fogs a shaded colour, and makes it opaque unless `surfaceType` is 1.
half4 litlab_Finish(half4 color, half fog, half surfaceType)
{
    return half4(MixFog(color.rgb, fog), OutputAlpha(color.a, surfaceType == 1));
}

// The world-space tangent, with the bitangent's sign in w.
half4 litlab_SignedTangent(VertexNormalInputs axes, float4 tangentOS)
{
    return half4(axes.tangentWS, tangentOS.w * GetOddNegativeScale());
}

half3x3 litlab_TangentToWorld(float3 normal, half4 tangent)
{
    return half3x3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal);
}

// What a normals pass writes: the unit normal, or its octahedral code in 24 bits.
half4 litlab_EncodeNormal(float3 normalWS)
{
    normalWS = NormalizeNormalPerPixel(normalWS);
    #ifdef _GBUFFER_NORMALS_OCT
        normalWS = PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normalWS)));
    #endif
    return half4(normalWS, 0);
}

// Simple Lit and the particles interpolate three axes for a normal map, with the view direction spread over their w.
#define LITLAB_AXES_FIELDS(n, t, b) half4 n : TEXCOORD2; half4 t : TEXCOORD3; half4 b : TEXCOORD4
#define LITLAB_WRITE_AXES(n, t, b, axes, view) \
    n = half4(axes.normalWS, view.x); t = half4(axes.tangentWS, view.y); b = half4(axes.bitangentWS, view.z)
#define LITLAB_AXES(n, t, b) half3x3(t.xyz, b.xyz, n.xyz)
#define LITLAB_AXES_VIEW(n, t, b) SafeNormalize(half3(n.w, t.w, b.w))

#endif
