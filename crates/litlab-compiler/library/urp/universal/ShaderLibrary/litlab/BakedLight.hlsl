// Part of GlobalIllumination.hlsl: diffuse light from probes and lightmaps.
#ifndef LITLAB_BAKED_LIGHT_INCLUDED
#define LITLAB_BAKED_LIGHT_INCLUDED

#if LITLAB_URP_VERSION < 1400 && !defined(LIGHTMAP_ON) && !defined(_NORMALMAP)
    // Ambient light is worked out per vertex, as URP 12 does wherever there is no normal map.
    #define EVALUATE_SH_VERTEX
#endif

#if LITLAB_URP_VERSION >= 1600
    #define AMBIENT_PROBE_BUFFER 0
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/AmbientProbe.hlsl"
#else
    // The ambient light, or that of light probes, on a surface that faces this way.
    LITLAB_VERSIONED half3 SampleSH(half3 normalWS)
    {
        real4 terms[7] = { unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC };
        return max(SampleSH9(terms, normalWS), 0);
    }

    #if LITLAB_NAMES_SINCE(1500)
        // The ambient light on a surface that faces this way, in linear values.
        extern real3 EvaluateAmbientProbe(real3 normalWS)
        {
            return SHEvalLinearL0L1(normalWS, unity_SHAr, unity_SHAg, unity_SHAb)
                + SHEvalLinearL2(normalWS, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
        }

        // The ambient light on a surface that faces this way, in the project's colour space.
        extern real3 EvaluateAmbientProbeSRGB(real3 normalWS) { return SampleSH(normalWS); }
    #endif
#endif

// The vertex stage's share of the ambient light, for SampleSHPixel. On desktop it is usually none, so this is black.
half3 SampleSHVertex(half3 normalWS)
{
#if defined(EVALUATE_SH_VERTEX)
    return SampleSH(normalWS);
#elif defined(EVALUATE_SH_MIXED)
    return SHEvalLinearL2(normalWS, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
#else
    return 0;
#endif
}

// The ambient light at a pixel, given the result of SampleSHVertex.
half3 SampleSHPixel(half3 L2Term, half3 normalWS)
{
#if defined(EVALUATE_SH_VERTEX)
    return L2Term;
#elif defined(EVALUATE_SH_MIXED)
    half3 light = SHEvalLinearL0L1(normalWS, unity_SHAr, unity_SHAg, unity_SHAb) + L2Term;
    #ifdef UNITY_COLORSPACE_GAMMA
        light = LinearToSRGB(light);
    #endif
    return max(light, 0);
#else
    return SampleSH(normalWS);
#endif
}

// litlab has no adaptive probe volumes. These give the ambient light, as URP's do where none is baked.
#if LITLAB_NAMES_SINCE(1500)
    // The vertex stage's share of the light from probes.
    LITLAB_VERSIONED half3 SampleProbeSHVertex(float3 absolutePositionWS, float3 normalWS, float3 viewDir)
    {
        return SampleSHVertex(normalWS);
    }

    // The vertex stage's share of the light from probes, and their baked shadows.
    LITLAB_VERSIONED half3 SampleProbeSHVertex(float3 absolutePositionWS, float3 normalWS, float3 viewDir,
        out float4 probeOcclusion)
    {
        probeOcclusion = 1;
        return SampleSHVertex(normalWS);
    }

    #if defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2)
        #include "Packages/com.unity.render-pipelines.core/Runtime/Lighting/ProbeVolume/ProbeVolume.hlsl"
        #define LITLAB_PROBE_VOLUMES
        #define SampleProbeVolumeVertex SampleProbeSHVertex

        // The light from probe volumes at a pixel.
        half3 SampleProbeVolumePixel(half3 vertexValue, float3 absolutePositionWS, float3 normalWS, float3 viewDir,
            float2 positionSS)
        {
            return SampleSHPixel(vertexValue, normalWS);
        }

        // The light from probe volumes at a pixel, and their baked shadows.
        half3 SampleProbeVolumePixel(half3 vertexValue, float3 absolutePositionWS, float3 normalWS, float3 viewDir,
            float2 positionSS, float4 vertexProbeOcclusion, out float4 probeOcclusion)
        {
            probeOcclusion = 1;
            return SampleSHPixel(vertexValue, normalWS);
        }
    #endif
#endif

#define LIGHTMAP_NAME unity_Lightmap
#define LIGHTMAP_INDIRECTION_NAME unity_LightmapInd
#define LIGHTMAP_SAMPLER_NAME samplerunity_Lightmap
#define LIGHTMAP_SAMPLE_EXTRA_ARGS staticLightmapUV

// One lightmap's light on a surface. A map of directions makes it follow the normal, as a half-Lambert term.
half3 litlab_Lightmap(half3 light, Texture2D directions, SamplerState state, float2 uv, half3 normalWS)
{
#ifdef DIRLIGHTMAP_COMBINED
    half4 direction = directions.Sample(state, uv);
    light *= (0.5 + dot(direction.xyz - 0.5, normalWS)) / max(direction.w, 1e-4);
#endif
    return light;
}

// The light in the baked and real-time lightmaps. The coordinates are already scaled and offset.
half3 SampleLightmap(float2 staticLightmapUV, float2 dynamicLightmapUV, half3 normalWS)
{
    half3 light = 0;
#ifdef LIGHTMAP_ON
    half4 baked = unity_Lightmap.Sample(samplerunity_Lightmap, staticLightmapUV);
    #ifndef UNITY_LIGHTMAP_FULL_HDR
        baked.rgb = DecodeLightmap(baked, half4(LIGHTMAP_HDR_MULTIPLIER, LIGHTMAP_HDR_EXPONENT, 0, 0));
    #endif
    light = litlab_Lightmap(baked.rgb, unity_LightmapInd, samplerunity_Lightmap, staticLightmapUV, normalWS);
#endif
#ifdef DYNAMICLIGHTMAP_ON
    light += litlab_Lightmap(unity_DynamicLightmap.Sample(samplerunity_DynamicLightmap, dynamicLightmapUV).rgb,
        unity_DynamicDirectionality, samplerunity_DynamicLightmap, dynamicLightmapUV, normalWS);
#endif
    return light;
}

// The light in the baked lightmap. The coordinate is already scaled and offset.
half3 SampleLightmap(float2 staticLightmapUV, half3 normalWS) { return SampleLightmap(staticLightmapUV, 0, normalWS); }

#if defined(_SCREEN_SPACE_IRRADIANCE) && LITLAB_NAMES_SINCE(1702)
    // Indirect light as the camera sees it.
    TEXTURE2D_X(_ScreenSpaceIrradiance);
    // The indirect light at a pixel.
    half3 SampleScreenSpaceGI(float2 pixel) { return LOAD_TEXTURE2D_X(_ScreenSpaceIrradiance, pixel).rgb; }
    #define SAMPLE_GI(irradiance, pixel) SampleScreenSpaceGI(pixel)
#elif defined(DYNAMICLIGHTMAP_ON) && defined(LIGHTMAP_ON)
    #define SAMPLE_GI(staticUV, dynamicUV, sh, normalWS) SampleLightmap(staticUV, dynamicUV, normalWS)
#elif defined(DYNAMICLIGHTMAP_ON)
    #define SAMPLE_GI(staticUV, dynamicUV, sh, normalWS) SampleLightmap(0, dynamicUV, normalWS)
#elif defined(LIGHTMAP_ON)
    #define SAMPLE_GI(staticUV, sh, normalWS) SampleLightmap(staticUV, 0, normalWS)
#elif defined(LITLAB_PROBE_VOLUMES)
    // URP 17 added two arguments for baked shadows to the five of earlier versions.
    #define SAMPLE_GI(sh, positionWS, normalWS, viewDir, ...) SampleSHPixel(sh, normalWS)
#else
    // Baked light from the lightmap or from probes, whichever the variant has; see DECLARE_LIGHTMAP_OR_SH.
    #define SAMPLE_GI(staticUV, sh, normalWS) SampleSHPixel(sh, normalWS)
#endif

#endif
