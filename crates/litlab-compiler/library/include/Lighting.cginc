// The Lambert and BlinnPhong models of surface shaders. Other shaders include this for _LightColor0.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#if !defined(USING_DIRECTIONAL_LIGHT) && (defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE))
    // This variant is compiled for a directional light.
    #define USING_DIRECTIONAL_LIGHT
#endif

// Lighting functions should add gi.indirect, which is zero in add passes.
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

// What a surface function describes for the Lambert and BlinnPhong models.
struct SurfaceOutput
{
    // The diffuse colour.
    fixed3 Albedo;
    // In tangent space, if the surface function writes it.
    fixed3 Normal;
    fixed3 Emission;
    // The highlight's tightness from 0 to 1: its exponent is 128 times this.
    half Specular;
    // The highlight's strength.
    fixed Gloss;
    fixed Alpha;
};

// Diffuse reflection of one light.
fixed4 UnityLambertLight(SurfaceOutput surface, UnityLight light)
{
    return fixed4(surface.Albedo * light.color * max(dot(surface.Normal, light.dir), 0), surface.Alpha);
}

// Diffuse reflection of one light, plus a highlight in _SpecColor.
fixed4 UnityBlinnPhongLight(SurfaceOutput surface, half3 viewDir, UnityLight light)
{
    float alignment = max(dot(surface.Normal, normalize(light.dir + viewDir)), 0);
    float highlight = surface.Gloss * pow(alignment, 128 * surface.Specular);
    return UnityLambertLight(surface, light) + fixed4(light.color * _SpecColor.rgb * highlight, 0);
}

// The Lambert model: diffuse reflection of the pass's light and of ambient light.
fixed4 LightingLambert(SurfaceOutput surface, UnityGI gi)
{
    return UnityLambertLight(surface, gi.light) + fixed4(surface.Albedo * gi.indirect.diffuse, 0);
}

// The BlinnPhong model: Lambert with a highlight.
fixed4 LightingBlinnPhong(SurfaceOutput surface, half3 viewDir, UnityGI gi)
{
    return UnityBlinnPhongLight(surface, viewDir, gi.light) + fixed4(surface.Albedo * gi.indirect.diffuse, 0);
}

// Gathers the light for LightingLambert.
void LightingLambert_GI(SurfaceOutput surface, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, surface.Normal); }

// Gathers the light for LightingBlinnPhong.
void LightingBlinnPhong_GI(SurfaceOutput surface, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, surface.Normal); }

// Lambert for the deferred path: fills the G-buffer and returns emitted plus ambient light.
half4 LightingLambert_Deferred(SurfaceOutput surface, UnityGI gi, out half4 target0, out half4 target1, out half4 target2)
{
    UnityStandardData data = { surface.Albedo, 1, half3(0, 0, 0), 0, surface.Normal };
    UnityStandardDataToGbuffer(data, target0, target1, target2);
    return half4(surface.Emission + surface.Albedo * gi.indirect.diffuse, 1);
}

// BlinnPhong for the deferred path: fills the G-buffer and returns emitted plus ambient light.
half4 LightingBlinnPhong_Deferred(SurfaceOutput surface, half3 viewDir, UnityGI gi, out half4 target0, out half4 target1, out half4 target2)
{
    half4 emitted = LightingLambert_Deferred(surface, gi, target0, target1, target2);
    target1 = half4(_SpecColor.rgb * surface.Gloss * UNITY_INV_PI, surface.Specular);
    return emitted;
}

// Lambert for the old light pre-pass path.
fixed4 LightingLambert_PrePass(SurfaceOutput surface, half4 light) { return fixed4(surface.Albedo * light.rgb, surface.Alpha); }

// BlinnPhong for the old light pre-pass path, which keeps the highlight in light.a.
fixed4 LightingBlinnPhong_PrePass(SurfaceOutput surface, half4 light)
{
    return fixed4(light.rgb * (surface.Albedo + _SpecColor.rgb * light.a * surface.Gloss), surface.Alpha);
}

// How finely a triangle patch is divided: along each edge, and inside.
struct UnityTessellationFactors
{
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

// Declares `unity_DirBasis`, the three directions of Unity 4's directional lightmaps.
#define UNITY_DIRBASIS const half3x3 unity_DirBasis = half3x3( \
    0.81649658, 0, 0.57735027, \
    -0.4082483, 0.70710678, 0.57735027, \
    -0.4082483, -0.70710678, 0.57735027);

// Obsolete: decodes the lightmap texel and ignores direction.
half3 DirLightmapDiffuse(half3x3 basis, fixed4 texel, fixed4 scale, half3 normal, bool hasNormal, out half3 scalePerDirection)
{
    scalePerDirection = 1;
    return DecodeLightmap(texel);
}

#endif
