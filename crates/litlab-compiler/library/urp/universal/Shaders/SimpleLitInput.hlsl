// The properties of Simple Lit, and the surface that they describe.
#ifndef UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED

#include "litlab/stock/Common.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

CBUFFER_START(UnityPerMaterial)
    LITLAB_BASE_PROPERTIES;
    half4 _SpecColor, _EmissionColor;
CBUFFER_END

TEXTURE2D(_SpecGlossMap);
SAMPLER(sampler_SpecGlossMap);

// The highlight's colour, with smoothness in alpha.
half4 SampleSpecularSmoothness(float2 uv, half alpha, half4 specColor, TEXTURE2D_PARAM(specMap, sampler_specMap))
{
    #if defined(_SPECGLOSSMAP)
        specColor *= SAMPLE_TEXTURE2D(specMap, sampler_specMap, uv);
    #elif !defined(_SPECULAR_COLOR)
        specColor = half4(0, 0, 0, 1);
    #endif
    #ifdef _GLOSSINESS_FROM_BASE_ALPHA
        specColor.a = alpha;
    #endif
    return specColor;
}

// Reads every map of a Simple Lit material, and does the alpha test.
void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData outSurfaceData)
{
    SurfaceData surface = (SurfaceData)0;
    half4 base = _BaseColor * SampleAlbedoAlpha(uv, TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap));
    surface.alpha = litlab_TestAlpha(base.a, _Cutoff);
    surface.albedo = litlab_FadeToWhite(base.rgb, surface.alpha);
    #if defined(_ALPHAPREMULTIPLY_ON) && LITLAB_URP_VERSION < 1300
        surface.albedo *= surface.alpha;
    #endif
    surface.normalTS = SampleNormal(uv, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap));
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, TEXTURE2D_ARGS(_EmissionMap, sampler_EmissionMap));
    surface.occlusion = 1;
    half4 shine =
        SampleSpecularSmoothness(uv, surface.alpha, _SpecColor, TEXTURE2D_ARGS(_SpecGlossMap, sampler_SpecGlossMap));
    surface.specular = shine.rgb;
    surface.smoothness = shine.a;
    outSurfaceData = surface;
}

#endif
