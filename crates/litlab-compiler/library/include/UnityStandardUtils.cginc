// Helpers of physically based shading: material colours, normal maps, ambient light and probes.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

// ---- Material colours

// How much a specular colour reflects: its strongest channel, or red below target 3.0.
half SpecularStrength(half3 specular)
{
    return SHADER_TARGET < 30 ? specular.r : max(specular.r, max(specular.g, specular.b));
}

// The specular set-up's diffuse colour: the albedo, less what is mirrored.
half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specular, out half oneMinusReflectivity)
{
    oneMinusReflectivity = 1 - SpecularStrength(specular);
    #if UNITY_CONSERVE_ENERGY && UNITY_CONSERVE_ENERGY_MONOCHROME
        albedo *= oneMinusReflectivity;
    #elif UNITY_CONSERVE_ENERGY
        albedo *= 1 - specular;
    #endif
    return albedo;
}

// The share of light that is left for diffuse reflection. A metal leaves none.
half OneMinusReflectivityFromMetallic(half metallic) { return (1 - metallic) * unity_ColorSpaceDielectricSpec.a; }

// The metallic set-up's diffuse colour, and in `specular` its mirrored colour. A metal mirrors in its albedo.
half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specular, out half oneMinusReflectivity)
{
    half diffuseShare = OneMinusReflectivityFromMetallic(metallic);
    half3 diffuse = albedo * diffuseShare;
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    oneMinusReflectivity = diffuseShare;
    return diffuse;
}

// With _ALPHAPREMULTIPLY_ON, fades the diffuse colour but not the reflection, as glass does.
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half oneMinusReflectivity, out half coverage)
{
    #ifdef _ALPHAPREMULTIPLY_ON
        // Light that is mirrored does not pass through either.
        coverage = SHADER_TARGET < 30 ? alpha : 1 - oneMinusReflectivity * (1 - alpha);
        return diffuse * alpha;
    #else
        coverage = alpha;
        return diffuse;
    #endif
}

// Goes from 1 to `value` as `amount` goes from 0 to 1.
half LerpOneTo(half value, half amount) { return lerp(1, value, amount); }

// Goes from white to `color` as `amount` goes from 0 to 1.
half3 LerpWhiteTo(half3 color, half amount) { return lerp(half3(1, 1, 1), color, amount); }

// ---- Normals

// The same as ParallaxOffset.
half2 ParallaxOffset1Step(half height, half depthScale, half3 viewDir) { return ParallaxOffset(height, depthScale, viewDir); }

// UnpackScaleNormal for a texel with x in alpha and y in green.
half3 UnpackScaleNormalDXT5nm(half4 texel, half scale) { return litlab_NormalFromXY((texel.ag * 2 - 1) * (SHADER_TARGET < 30 ? 1 : scale)); }

// UnpackScaleNormal for a texel with x in red or alpha, and y in green.
half3 UnpackScaleNormalRGorAG(half4 texel, half scale) { return UnpackNormalWithScale(texel, SHADER_TARGET < 30 ? 1 : scale); }

// UnpackNormal with the slope multiplied by `scale`. Below target 3.0 the scale is ignored.
half3 UnpackScaleNormal(half4 texel, half scale) { return UnpackScaleNormalRGorAG(texel, scale); }

// Lays one tangent-space normal over another.
half3 BlendNormals(half3 first, half3 second) { return normalize(half3(first.xy + second.xy, first.z * second.z)); }

// The rows (tangent, binormal, normal), from world-space vectors and the mesh's tangent.w.
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness)
{
    return half3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// The slope of a height field along the surface, from screen derivatives of position and height.
half3 CalculateSurfaceGradient(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy)
{
    half3 acrossY = cross(positionDy, normal);
    return (heightDx * acrossY + heightDy * cross(normal, positionDx)) / dot(positionDx, acrossY);
}

// Tilts a normal by a height field, from screen derivatives of position and height.
half3 PerturbNormal(half3 normal, half3 positionDx, half3 positionDy, half heightDx, half heightDy)
{
    return normalize(normal - CalculateSurfaceGradient(normal, positionDx, positionDy, heightDx, heightDy));
}

// Tilts a normal by a height field's slope in UV space. It needs no tangents.
half3 CalculateSurfaceNormal(half3 position, half3 normal, half2 slope, half2 uv)
{
    return PerturbNormal(normal, ddx(position), ddy(position), dot(slope, ddx(uv)), dot(slope, ddy(uv)));
}

// ---- Ambient light and probes

// The vertex program's part of the harmonics, added to `ambient`: all below target 3.0, else the quadratic terms.
half3 ShadeSHPerVertex(half3 normal, half3 ambient)
{
    #if UNITY_SAMPLE_FULL_SH_PER_PIXEL
        return ambient;
    #elif SHADER_TARGET < 30 || UNITY_STANDARD_SIMPLE
        return ambient + max(ShadeSH9(half4(normal, 1)), 0);
    #else
        return LITLAB_BY_COLOR_SPACE(GammaToLinearSpace(ambient), ambient) + SHEvalLinearL2(half4(normal, 1));
    #endif
}

// Completes what ShadeSHPerVertex began.
half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 worldPos)
{
    #if UNITY_SAMPLE_FULL_SH_PER_PIXEL
        return litlab_LinearToProjectSpace(ambient + max(SHEvalLinearL0L1(half4(normal, 1)) + SHEvalLinearL2(half4(normal, 1)), 0));
    #elif SHADER_TARGET < 30 || UNITY_STANDARD_SIMPLE
        return ambient;
    #else
        return litlab_LinearToProjectSpace(max(ambient + SHEvalLinearL0L1(half4(normal, 1)), 0));
    #endif
}

// Where a ray meets a probe's box, as a direction from the probe. Unchanged unless probePosition.w > 0.
float3 BoxProjectedCubemapDirection(float3 ray, float3 worldPos, float4 probePosition, float4 boxMin, float4 boxMax)
{
    UNITY_BRANCH
    if (probePosition.w > 0)
    {
        float3 heading = normalize(ray);
        float3 toWalls = ((heading > 0 ? boxMax.xyz : boxMin.xyz) - worldPos) / heading;
        ray = worldPos - probePosition.xyz + heading * min(toWalls.x, min(toWalls.y, toWalls.z));
    }
    return ray;
}

#endif
