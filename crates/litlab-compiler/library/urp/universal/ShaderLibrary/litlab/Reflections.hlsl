// Part of GlobalIllumination.hlsl: reflection probes. They come per object, under Forward+ too.
#ifndef LITLAB_REFLECTIONS_INCLUDED
#define LITLAB_REFLECTIONS_INCLUDED

#if !LITLAB_FORWARD_PLUS || LITLAB_NAMES_BEFORE(1400)
    #define LITLAB_REFLECTS_WITHOUT_SCREEN_UV
#endif

// Bends a reflected ray to where it meets a probe's box, as seen from the probe. Only if the probe's w is positive.
half3 BoxProjectedCubemapDirection(half3 reflectionWS, float3 positionWS, float4 cubemapPositionWS, float4 boxMin,
    float4 boxMax)
{
    if (cubemapPositionWS.w <= 0) return reflectionWS;
    float3 toWalls = ((reflectionWS > 0 ? boxMax.xyz : boxMin.xyz) - positionWS) / reflectionWS;
    return positionWS - cubemapPositionWS.xyz + reflectionWS * min(min(toWalls.x, toWalls.y), toWalls.z);
}

#if LITLAB_NAMES_SINCE(1702)
    float3 litlab_Turned(float4 q, float3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
    // The middle of a probe's box.
    extern float3 GetReflectionProbeCenter(float4 boxMin, float4 boxMax) { return 0.5 * (boxMin + boxMax).xyz; }

    // A point turned about a centre.
    extern float3 GetRotatedPoint(float3 centre, float4 quaternion, float3 position)
    {
        return centre + litlab_Turned(quaternion, position - centre);
    }

    // Box projection for a probe that is turned. The position is already in the box's frame; see GetRotatedPoint.
    extern half3 BoxProjectedCubemapDirection(float4 rotation, half3 reflectionWS, float3 position,
        float4 cubemapPositionWS, float4 boxMin, float4 boxMax)
    {
        half3 ray = litlab_Turned(rotation, reflectionWS);
        ray = BoxProjectedCubemapDirection(ray, position, cubemapPositionWS, boxMin, boxMax);
        return litlab_Turned(rotation * float4(-1, -1, -1, 1), ray);
    }
#endif

// How much a probe counts at a point: 0 at the walls of its box, 1 from its blend distance inwards.
float CalculateProbeWeight(float3 positionWS, float4 probeBoxMin, float4 probeBoxMax)
{
    float3 depth = min(probeBoxMax.xyz - positionWS, positionWS - probeBoxMin.xyz) / probeBoxMax.w;
    return saturate(min(min(depth.x, depth.y), depth.z));
}

// The squared diagonal of a probe's box.
half CalculateProbeVolumeSqrMagnitude(float4 probeBoxMin, float4 probeBoxMax)
{
    half3 diagonal = probeBoxMax.xyz - probeBoxMin.xyz;
    return dot(diagonal, diagonal);
}

// Under Forward+, only URP 17.1 and later let the asset turn blending off.
#if defined(_REFLECTION_PROBE_BLENDING) || (LITLAB_FORWARD_PLUS && LITLAB_URP_VERSION < 1701)
    #define LITLAB_BLENDS_PROBES
#endif
#ifdef _REFLECTION_PROBE_BOX_PROJECTION
    #define LITLAB_PROBE_RAY(probe, ray, positionWS) \
        BoxProjectedCubemapDirection(ray, positionWS, probe##_ProbePosition, probe##_BoxMin, probe##_BoxMax)
#else
    #define LITLAB_PROBE_RAY(probe, ray, positionWS) ray
#endif
#define LITLAB_PROBE(probe, ray, mip) DecodeHDREnvironment(probe.SampleLevel(sampler##probe, ray, mip), probe##_HDR)

// The object's two probes blended by the point's place in their boxes; the sky fills what they leave.
half3 CalculateIrradianceFromReflectionProbes(half3 reflectVector, float3 positionWS, half perceptualRoughness,
    float2 normalizedScreenSpaceUV = 0)
{
    float2 weights = float2(CalculateProbeWeight(positionWS, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax),
        CalculateProbeWeight(positionWS, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax));
    // The more important probe goes first, or else the smaller one.
    float lead = unity_SpecCube1_BoxMin.w;
    half smallerBy = CalculateProbeVolumeSqrMagnitude(unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax)
        - CalculateProbeVolumeSqrMagnitude(unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
    if (lead == 0 && abs(smallerBy) > 0.0001) lead = smallerBy;
    weights = bool2(lead < 0, lead > 0) ? min(weights, 1 - weights.yx) : weights;
    float total = weights.x + weights.y;
    weights /= max(total, 1);

    half mip = PerceptualRoughnessToMipmapLevel(perceptualRoughness);
    half3 light = 0;
    [branch] if (weights.x > 0.01)
    {
        half3 ray = LITLAB_PROBE_RAY(unity_SpecCube0, reflectVector, positionWS);
        light += weights.x * LITLAB_PROBE(unity_SpecCube0, ray, mip);
    }
    [branch] if (weights.y > 0.01)
    {
        half3 ray = LITLAB_PROBE_RAY(unity_SpecCube1, reflectVector, positionWS);
        light += weights.y * LITLAB_PROBE(unity_SpecCube1, ray, mip);
    }
    [branch] if (total < 0.99) light += (1 - total) * LITLAB_PROBE(_GlossyEnvironmentCubeMap, reflectVector, mip);
    return light;
}

// What is mirrored along a ray, blurred by roughness, from the object's first probe and with no box projection.
half3 GlossyEnvironmentReflection(half3 reflectVector, half perceptualRoughness, half occlusion)
{
#ifdef _ENVIRONMENTREFLECTIONS_OFF
    return occlusion * _GlossyEnvironmentColor.rgb;
#else
    half mip = PerceptualRoughnessToMipmapLevel(perceptualRoughness);
    return occlusion * LITLAB_PROBE(unity_SpecCube0, reflectVector, mip);
#endif
}

// What is mirrored along a ray from a point, with whatever blending and box projection the variant has.
half3 litlab_Reflection(half3 ray, float3 positionWS, half perceptualRoughness)
{
#if defined(LITLAB_BLENDS_PROBES) && !defined(_ENVIRONMENTREFLECTIONS_OFF)
    return CalculateIrradianceFromReflectionProbes(ray, positionWS, perceptualRoughness);
#else
    return GlossyEnvironmentReflection(LITLAB_PROBE_RAY(unity_SpecCube0, ray, positionWS), perceptualRoughness, 1);
#endif
}

// What is mirrored along a ray from a point, blurred by roughness.
half3 GlossyEnvironmentReflection(half3 reflectVector, float3 positionWS, half perceptualRoughness, half occlusion,
    float2 normalizedScreenSpaceUV)
{
    return occlusion * litlab_Reflection(reflectVector, positionWS, perceptualRoughness);
}

#ifdef LITLAB_REFLECTS_WITHOUT_SCREEN_UV
    // What is mirrored along a ray from a point, blurred by roughness. Forward+ needs the screen position too.
    half3 GlossyEnvironmentReflection(half3 reflectVector, float3 positionWS, half perceptualRoughness, half occlusion)
    {
        return occlusion * litlab_Reflection(reflectVector, positionWS, perceptualRoughness);
    }
#endif

// From URP 17.3 a plain `if` may test these two keywords, even in a shader that does not declare them.
#if LITLAB_URP_VERSION >= 1703
    #if !defined(_REFLECTION_PROBE_BLENDING) && !defined(_REFLECTION_PROBE_BLENDING_KEYWORD_DECLARED)
        #define _REFLECTION_PROBE_BLENDING 0
    #endif
    #if !defined(_REFLECTION_PROBE_BOX_PROJECTION) && !defined(_REFLECTION_PROBE_BOX_PROJECTION_KEYWORD_DECLARED)
        #define _REFLECTION_PROBE_BOX_PROJECTION 0
    #endif
#endif

#endif
