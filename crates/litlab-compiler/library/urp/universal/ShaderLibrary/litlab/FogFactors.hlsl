// Part of Core.hlsl: fog. It needs `#pragma multi_compile_fog`; without that, nothing here changes a colour.
#ifndef LITLAB_FOG_FACTORS_INCLUDED
#define LITLAB_FOG_FACTORS_INCLUDED

// From URP 17.1 a fog keyword may be a `dynamic_branch`, which only a plain `if` can test.
#if defined(FOG_LINEAR)
    #define LITLAB_FOG_LINEAR true
#elif defined(FOG_LINEAR_KEYWORD_DECLARED) && LITLAB_URP_VERSION >= 1701
    #define LITLAB_FOG_LINEAR (FOG_LINEAR)
#else
    #define LITLAB_FOG_LINEAR false
#endif
#if defined(FOG_EXP)
    #define LITLAB_FOG_EXP true
#elif defined(FOG_EXP_KEYWORD_DECLARED) && LITLAB_URP_VERSION >= 1701
    #define LITLAB_FOG_EXP (FOG_EXP)
#else
    #define LITLAB_FOG_EXP false
#endif
#if defined(FOG_EXP2)
    #define LITLAB_FOG_EXP2 true
#elif defined(FOG_EXP2_KEYWORD_DECLARED) && LITLAB_URP_VERSION >= 1701
    #define LITLAB_FOG_EXP2 (FOG_EXP2)
#else
    #define LITLAB_FOG_EXP2 false
#endif
#define LITLAB_FOG (LITLAB_FOG_LINEAR || LITLAB_FOG_EXP || LITLAB_FOG_EXP2)

// The stock shaders work out fog for each pixel.
#define _FOG_FRAGMENT 1

// The fog factor, for MixFog, at a distance beyond the near plane.
real ComputeFogFactorZ0ToFar(float z)
{
    if (LITLAB_FOG_LINEAR) return saturate(unity_FogParams.z * z + unity_FogParams.w);
    return LITLAB_FOG ? unity_FogParams.x * z : 0;
}

// The fog factor, for MixFog, from clip-space z. Call it in the vertex stage.
real ComputeFogFactor(float zPositionCS) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(zPositionCS)); }

// The fog factor at a view-space z, which is negative in front of the camera.
real litlab_FogFactorAt(float viewZ) { return ComputeFogFactorZ0ToFar(max(-viewZ - _ProjectionParams.y, 0)); }

// The fog factor of a pixel, from its position with w = 1. The vertex's own factor is ignored.
real InitializeInputDataFog(float4 positionWS, real vertFogFactor)
{
    return litlab_FogFactorAt(mul(UNITY_MATRIX_V, positionWS).z);
}

// How much of a surface shows through the fog: 1 is clear. Without a fog keyword it is 0.
float ComputeFogIntensity(float fogFactor)
{
    if (LITLAB_FOG_EXP) return saturate(exp2(-fogFactor));
    if (LITLAB_FOG_EXP2) return saturate(exp2(-fogFactor * fogFactor));
    return LITLAB_FOG_LINEAR ? fogFactor : 0;
}

// A colour as seen through fog of the given colour.
float3 MixFogColor(float3 fragColor, float3 fogColor, float fogFactor)
{
    return LITLAB_FOG ? lerp(fogColor, fragColor, ComputeFogIntensity(fogFactor)) : fragColor;
}

// A colour as seen through the scene's fog. The factor comes from ComputeFogFactor.
float3 MixFog(float3 fragColor, float fogFactor) { return MixFogColor(fragColor, unity_FogColor.rgb, fogFactor); }

#endif
