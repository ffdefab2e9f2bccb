// Part of UnityStandardCore.cginc: the surface at one pixel, and the light that reaches it.

#include "litlab/Gathering.cginc"

#if SHADER_TARGET < 30 || UNITY_STANDARD_SIMPLE
    #define LITLAB_NORMALIZE_EARLY true
#else
    #define LITLAB_NORMALIZE_EARLY false
#endif

// Normalises a vector in the vertex program, but only below target 3.0.
half3 NormalizePerVertexNormal(float3 direction) { return LITLAB_NORMALIZE_EARLY ? normalize(direction) : direction; }

// Normalises a vector in the fragment program, from target 3.0 upward.
float3 NormalizePerPixelNormal(float3 direction) { return LITLAB_NORMALIZE_EARLY ? direction : normalize(direction); }

// The unit normal of an interpolated tangent frame.
half3 WorldNormal(half4 frame[3]) { return normalize(frame[2].xyz); }

half3x3 litlab_FrameRows(half3 tangent, half3 binormal, half3 normal)
{
    #if UNITY_TANGENT_ORTHONORMALIZE
        normal = NormalizePerPixelNormal(normal);
        tangent = normalize(tangent - dot(tangent, normal) * normal);
        half3 across = cross(normal, tangent);
        binormal = sign(dot(across, binormal)) * across;
    #endif
    return half3x3(tangent, binormal, normal);
}

// The rows (tangent, binormal, normal) of an interpolated frame; zero in variants without tangents.
half3x3 ExtractTangentToWorldPerPixel(half4 frame[3])
{
    #ifdef _TANGENT_TO_WORLD
        return litlab_FrameRows(frame[0].xyz, frame[1].xyz, frame[2].xyz);
    #else
        return 0;
    #endif
}

// The world-space normal at a pixel, with the normal map applied.
float3 PerPixelWorldNormal(float4 uvs, float4 frame[3])
{
    #ifdef _NORMALMAP
        return NormalizePerPixelNormal(mul(NormalInTangentSpace(uvs), litlab_FrameRows(frame[0].xyz, frame[1].xyz, frame[2].xyz)));
    #else
        return normalize(frame[2].xyz);
    #endif
}

// The surface at one pixel.
struct FragmentCommonData
{
    half3 diffColor;
    half3 specColor;
    half oneMinusReflectivity;
    half smoothness;
    float3 normalWorld;
    // Unit vector from the camera to the surface.
    float3 eyeVec;
    half alpha;
    float3 posWorld;
};

// The colours and smoothness of the specular set-up.
FragmentCommonData SpecularSetup(float4 uvs)
{
    half4 given = SpecularGloss(uvs.xy);
    FragmentCommonData surface = (FragmentCommonData)0;
    surface.specColor = given.rgb;
    surface.smoothness = given.a;
    surface.diffColor = EnergyConservationBetweenDiffuseAndSpecular(Albedo(uvs), given.rgb, surface.oneMinusReflectivity);
    return surface;
}

FragmentCommonData litlab_MetalSurface(float4 uvs, half2 metalAndSmoothness)
{
    FragmentCommonData surface = (FragmentCommonData)0;
    surface.smoothness = metalAndSmoothness.y;
    surface.diffColor = DiffuseAndSpecularFromMetallic(Albedo(uvs), metalAndSmoothness.x, surface.specColor, surface.oneMinusReflectivity);
    return surface;
}

// The colours and smoothness of the metallic set-up.
FragmentCommonData MetallicSetup(float4 uvs) { return litlab_MetalSurface(uvs, MetallicGloss(uvs.xy)); }

// The colours and smoothness of the roughness set-up.
FragmentCommonData RoughnessSetup(float4 uvs) { return litlab_MetalSurface(uvs, MetallicRough(uvs.xy)); }

#ifndef UNITY_SETUP_BRDF_INPUT
    // The set-up in use: SpecularSetup, MetallicSetup, RoughnessSetup or a function of your own.
    #define UNITY_SETUP_BRDF_INPUT SpecularSetup
#endif

// The whole surface at a pixel. It shifts `uvs` by the height map, and drops the pixel if it is cut out.
FragmentCommonData FragmentSetup(inout float4 uvs, float3 fromCamera, half3 tangentViewDir, float4 frame[3], float3 worldPos)
{
    uvs = Parallax(uvs, tangentViewDir);
    half opacity = Alpha(uvs.xy);
    #ifdef _ALPHATEST_ON
        clip(opacity - _Cutoff);
    #endif
    FragmentCommonData surface = UNITY_SETUP_BRDF_INPUT(uvs);
    surface.diffColor = PreMultiplyAlpha(surface.diffColor, opacity, surface.oneMinusReflectivity, surface.alpha);
    surface.posWorld = worldPos;
    surface.normalWorld = PerPixelWorldNormal(uvs, frame);
    surface.eyeVec = NormalizePerPixelNormal(fromCamera);
    return surface;
}

// The base pass's directional light.
UnityLight MainLight()
{
    UnityLight light = { _LightColor0.rgb, _WorldSpaceLightPos0.xyz, 0 };
    return light;
}

// An add pass's light, dimmed by `attenuation`.
UnityLight AdditiveLight(half3 toLight, half attenuation)
{
    #ifndef USING_DIRECTIONAL_LIGHT
        toLight = NormalizePerPixelNormal(toLight);
    #endif
    UnityLight light = { _LightColor0.rgb * attenuation, toLight, 0 };
    return light;
}

// A black light.
UnityLight DummyLight()
{
    UnityLight light;
    ResetUnityLight(light);
    return light;
}

// No light from the surroundings.
UnityIndirect ZeroIndirect() { return (UnityIndirect)0; }

// All the light that reaches a surface. `gathered` comes from VertexGIForward.
UnityGI FragmentGI(FragmentCommonData surface, half occlusion, half4 gathered, half attenuation, UnityLight light, bool reflections)
{
    UnityGIInput data = litlab_GIInput(light, attenuation, surface.posWorld, -surface.eyeVec, gathered);
    return UnityGlobalIllumination(data, occlusion, surface.smoothness, surface.normalWorld, reflections);
}

// All the light that reaches a surface, reflections included.
UnityGI FragmentGI(FragmentCommonData surface, half occlusion, half4 gathered, half attenuation, UnityLight light)
{
    return FragmentGI(surface, occlusion, gathered, attenuation, light, true);
}

// An older form, which takes the surface's fields apart.
UnityGI FragmentGI(float3 worldPos, half occlusion, half4 gathered, half attenuation, half smoothness, half3 worldNormal, half3 fromCamera,
    UnityLight light, bool reflections = true)
{
    FragmentCommonData surface = { half3(0, 0, 0), half3(0, 0, 0), 0, smoothness, worldNormal, fromCamera, 0, worldPos };
    return FragmentGI(surface, occlusion, gathered, attenuation, light, reflections);
}
