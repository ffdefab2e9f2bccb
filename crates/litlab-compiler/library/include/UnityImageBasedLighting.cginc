// Blurry reflections, read from a cube map whose mip levels stand for rougher and rougher surfaces.
#ifndef UNITY_IMAGE_BASED_LIGHTING_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"
#include "UnityStandardBRDF.cginc"

// One look-up in a reflection probe.
struct Unity_GlossyEnvironmentData
{
    // Perceptual roughness: 1 - smoothness.
    half roughness;
    // The mirror direction in world space.
    half3 reflUVW;
};

// The look-up for a surface. `viewDir` points at the camera; the last argument is not used.
Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(half smoothness, half3 viewDir, half3 worldNormal, half3 reflectance)
{
    Unity_GlossyEnvironmentData lookup = { 1 - smoothness, reflect(-viewDir, worldNormal) };
    return lookup;
}

// The probe's mip level for a roughness, on a straight scale.
half perceptualRoughnessToMipmapLevel(half perceptualRoughness) { return perceptualRoughness * UNITY_SPECCUBE_LOD_STEPS; }

// Undoes perceptualRoughnessToMipmapLevel.
half mipmapLevelToPerceptualRoughness(half level) { return level / UNITY_SPECCUBE_LOD_STEPS; }

// The light that a probe shows in a direction at a roughness. Pass UNITY_PASS_TEXCUBE(probe) and its `_HDR` uniform.
half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 format, Unity_GlossyEnvironmentData lookup)
{
    // The blur of the mip levels does not grow evenly; this parabola makes up for it.
    half level = perceptualRoughnessToMipmapLevel(lookup.roughness * (1.7 - 0.7 * lookup.roughness));
    return DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(probe, lookup.reflUVW, level), format);
}

// An older form, which takes the direction and roughness apart.
half3 Unity_GlossyEnvironment(UNITY_ARGS_TEXCUBE(probe), half4 format, half3 direction, half perceptualRoughness)
{
    Unity_GlossyEnvironmentData lookup = { perceptualRoughness, direction };
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(probe), format, lookup);
}

#endif
