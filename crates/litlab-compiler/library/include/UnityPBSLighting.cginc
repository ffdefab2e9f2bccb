// The Standard and StandardSpecular models of surface shaders.
#ifndef UNITY_PBS_LIGHTING_INCLUDED
#define UNITY_PBS_LIGHTING_INCLUDED

#include "UnityShaderVariables.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#if defined(UNITY_BRDF_PBS)
#elif SHADER_TARGET < 30 || defined(UNITY_PBS_USE_BRDF3)
    // The reflection model in use: the cheapest, as the shader has no `#pragma target 3.0`.
    #define UNITY_BRDF_PBS BRDF3_Unity_PBS
#elif defined(UNITY_PBS_USE_BRDF2)
    // The reflection model in use: the mobile one.
    #define UNITY_BRDF_PBS BRDF2_Unity_PBS
#else
    // The reflection model in use: the desktop one.
    #define UNITY_BRDF_PBS BRDF1_Unity_PBS
#endif

// Obsolete: always black.
half3 BRDF_Unity_Indirect(half3 albedo, half3 specular, half oneMinusReflectivity, half smoothness, half3 normal, half3 viewDir, half occlusion, UnityGI gi)
{
    return 0;
}

#ifndef UNITY_BRDF_GI
    // Obsolete: always black.
    #define UNITY_BRDF_GI BRDF_Unity_Indirect
#endif

// Declares `g`, the probe look-up for a surface. The first argument is not used.
#define UNITY_GLOSSY_ENV_FROM_SURFACE(unused, surface, data) \
    Unity_GlossyEnvironmentData g = UnityGlossyEnvironmentSetup(surface.Smoothness, data.worldViewDir, surface.Normal, 0);
// Gathers all the light for a surface with Smoothness, Normal and Occlusion into `gi`.
#define UNITY_GI(gi, surface, data) \
    UNITY_GLOSSY_ENV_FROM_SURFACE(g, surface, data) \
    gi = UnityGlobalIllumination(data, surface.Occlusion, surface.Normal, g);

// What a surface function describes for the Standard model.
struct SurfaceOutputStandard
{
    // The diffuse colour, or a metal's mirrored colour.
    fixed3 Albedo;
    // In tangent space, if the surface function writes it.
    float3 Normal;
    half3 Emission;
    // 0 for a non-metal, 1 for a metal.
    half Metallic;
    // 0 is rough, 1 a mirror.
    half Smoothness;
    // The share of ambient light and reflections that arrives.
    half Occlusion;
    fixed Alpha;
};

// What a surface function describes for the StandardSpecular model.
struct SurfaceOutputStandardSpecular
{
    // The diffuse colour.
    fixed3 Albedo;
    // The mirrored colour.
    fixed3 Specular;
    // In tangent space, if the surface function writes it.
    float3 Normal;
    half3 Emission;
    // 0 is rough, 1 a mirror.
    half Smoothness;
    // The share of ambient light and reflections that arrives.
    half Occlusion;
    fixed Alpha;
};

// Either set-up, reduced to what the reflection models take.
struct litlab_PbsSurface
{
    UnityStandardData data;
    half oneMinusReflectivity;
};

litlab_PbsSurface litlab_Reduce(SurfaceOutputStandard surface)
{
    half3 specular;
    half oneMinusReflectivity;
    half3 diffuse = DiffuseAndSpecularFromMetallic(surface.Albedo, surface.Metallic, specular, oneMinusReflectivity);
    litlab_PbsSurface reduced = { diffuse, surface.Occlusion, specular, surface.Smoothness, surface.Normal, oneMinusReflectivity };
    return reduced;
}

litlab_PbsSurface litlab_ReduceSpecular(SurfaceOutputStandardSpecular surface)
{
    half oneMinusReflectivity;
    half3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(surface.Albedo, surface.Specular, oneMinusReflectivity);
    litlab_PbsSurface reduced = { diffuse, surface.Occlusion, surface.Specular, surface.Smoothness, surface.Normal, oneMinusReflectivity };
    return reduced;
}

half4 litlab_ShadePbs(litlab_PbsSurface surface, half alpha, float3 viewDir, UnityGI gi)
{
    half coverage;
    half3 diffuse = PreMultiplyAlpha(surface.data.diffuseColor, alpha, surface.oneMinusReflectivity, coverage);
    half4 color = UNITY_BRDF_PBS(diffuse, surface.data.specularColor, surface.oneMinusReflectivity, surface.data.smoothness,
        surface.data.normalWorld, viewDir, gi.light, gi.indirect);
    return half4(color.rgb, coverage);
}

half4 litlab_DeferPbs(litlab_PbsSurface surface, half3 emission, float3 viewDir, UnityGI gi, out half4 target0, out half4 target1, out half4 target2)
{
    UnityStandardDataToGbuffer(surface.data, target0, target1, target2);
    return half4(emission + litlab_ShadePbs(surface, 1, viewDir, gi).rgb, 1);
}

// The Standard model. The surface's normal is in world space by now.
half4 LightingStandard(SurfaceOutputStandard surface, float3 viewDir, UnityGI gi)
{
    surface.Normal = normalize(surface.Normal);
    return litlab_ShadePbs(litlab_Reduce(surface), surface.Alpha, viewDir, gi);
}

// The StandardSpecular model. The surface's normal is in world space by now.
half4 LightingStandardSpecular(SurfaceOutputStandardSpecular surface, float3 viewDir, UnityGI gi)
{
    surface.Normal = normalize(surface.Normal);
    return litlab_ShadePbs(litlab_ReduceSpecular(surface), surface.Alpha, viewDir, gi);
}

// Gathers the light and reflections for LightingStandard.
void LightingStandard_GI(SurfaceOutputStandard surface, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, surface, data) }

// Gathers the light and reflections for LightingStandardSpecular.
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular surface, UnityGIInput data, inout UnityGI gi) { UNITY_GI(gi, surface, data) }

// Standard for the deferred path: fills the G-buffer and returns emitted plus ambient light.
half4 LightingStandard_Deferred(SurfaceOutputStandard surface, float3 viewDir, UnityGI gi, out half4 target0, out half4 target1, out half4 target2)
{
    return litlab_DeferPbs(litlab_Reduce(surface), surface.Emission, viewDir, gi, target0, target1, target2);
}

// StandardSpecular for the deferred path: fills the G-buffer and returns emitted plus ambient light.
half4 LightingStandardSpecular_Deferred(SurfaceOutputStandardSpecular surface, float3 viewDir, UnityGI gi, out half4 target0, out half4 target1, out half4 target2)
{
    return litlab_DeferPbs(litlab_ReduceSpecular(surface), surface.Emission, viewDir, gi, target0, target1, target2);
}

#endif
