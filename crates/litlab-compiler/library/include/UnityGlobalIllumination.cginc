// Gathers the light at a surface point: the pass's own, ambient light, lightmaps and reflections.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

// Makes a black light, shining from above.
void ResetUnityLight(out UnityLight light)
{
    light = (UnityLight)0;
    light.dir.y = 1;
}

// Makes a UnityGI with no light in it.
void ResetUnityGI(out UnityGI gi)
{
    gi = (UnityGI)0;
    ResetUnityLight(gi.light);
}

// Obsolete: splits a directional lightmap's texel into a light and the ambient rest, which it returns.
half3 DecodeDirectionalSpecularLightmap(half3 color, half4 directionTexel, half3 worldNormal, bool isRealtime, fixed4 normalTexel, out UnityLight light)
{
    half3 direction = directionTexel.xyz * 2 - 1;
    half focus = max(length(direction), 0.001);
    light.dir = direction / focus;
    #ifdef DYNAMICLIGHTMAP_ON
        if (isRealtime) color /= max(dot(normalTexel.xyz * 2 - 1, light.dir), 0.125);
    #endif
    light.color = color * focus;
    light.ndotl = 0;
    return (color - light.color) * saturate(dot(worldNormal, light.dir));
}

// Darkens a subtractive lightmap where the main light has a realtime shadow.
half3 SubtractMainLightWithRealtimeAttenuationFromLightmap(half3 baked, half attenuation, half4 bakedTexel, half3 worldNormal)
{
    half3 blocked = _LightColor0.rgb * LambertTerm(worldNormal, _WorldSpaceLightPos0.xyz) * (1 - attenuation);
    return min(baked, lerp(max(baked - blocked, unity_ShadowColor.rgb), baked, _LightShadowData.x));
}

// The attenuated light of the pass, and diffuse light from the harmonics and lightmaps.
UnityGI UnityGI_Base(UnityGIInput data, half occlusion, half3 worldNormal)
{
    #ifdef HANDLE_SHADOWS_BLENDING_IN_GI
        data.atten = litlab_FadeShadow(data.atten, data.lightmapUV.xy, data.worldPos);
    #endif
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;

    half3 diffuse = 0;
    #if UNITY_SHOULD_SAMPLE_SH
        diffuse = ShadeSHPerPixel(worldNormal, data.ambient, data.worldPos);
    #endif
    #ifdef LIGHTMAP_ON
        half3 baked = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, data.lightmapUV.xy));
        #ifdef DIRLIGHTMAP_COMBINED
            baked = DecodeDirectionalLightmap(baked, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, data.lightmapUV.xy), worldNormal);
        #endif
        diffuse += baked;
        #if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
            diffuse = SubtractMainLightWithRealtimeAttenuationFromLightmap(diffuse, data.atten, 0, worldNormal);
            ResetUnityLight(gi.light);
        #endif
    #endif
    #ifdef DYNAMICLIGHTMAP_ON
        half3 bounced = DecodeRealtimeLightmap(UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, data.lightmapUV.zw));
        #ifdef DIRLIGHTMAP_COMBINED
            bounced = DecodeDirectionalLightmap(bounced, UNITY_SAMPLE_TEX2D_SAMPLER(unity_DynamicDirectionality, unity_DynamicLightmap, data.lightmapUV.zw), worldNormal);
        #endif
        diffuse += bounced;
    #endif
    gi.indirect.diffuse = diffuse * occlusion;
    return gi;
}

// The look-up as seen from reflection probe 0 or 1.
Unity_GlossyEnvironmentData litlab_AimAtProbe(Unity_GlossyEnvironmentData lookup, UnityGIInput data, int probe)
{
    #ifdef UNITY_SPECCUBE_BOX_PROJECTION
        lookup.reflUVW = BoxProjectedCubemapDirection(lookup.reflUVW, data.worldPos, data.probePosition[probe], data.boxMin[probe], data.boxMax[probe]);
    #endif
    return lookup;
}

// The reflection of the surroundings, from the object's one or two probes.
half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, Unity_GlossyEnvironmentData lookup)
{
    #ifdef _GLOSSYREFLECTIONS_OFF
        half3 reflected = unity_IndirectSpecColor.rgb;
    #else
        half3 reflected = Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0], litlab_AimAtProbe(lookup, data, 0));
        #ifdef UNITY_SPECCUBE_BLENDING
            float firstShare = data.boxMin[0].w;
            UNITY_BRANCH
            if (firstShare < 0.99999)
            {
                half3 second = Unity_GlossyEnvironment(
                    UNITY_PASS_TEXCUBE_SAMPLER(unity_SpecCube1, unity_SpecCube0), data.probeHDR[1], litlab_AimAtProbe(lookup, data, 1));
                reflected = lerp(second, reflected, firstShare);
            }
        #endif
    #endif
    return reflected * occlusion;
}

// An older form; the normal is not used.
half3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, half3 worldNormal, Unity_GlossyEnvironmentData lookup)
{
    return UnityGI_IndirectSpecular(data, occlusion, lookup);
}

// All the light at a surface point, without reflections.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 worldNormal) { return UnityGI_Base(data, occlusion, worldNormal); }

// All the light at a surface point, with reflections.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 worldNormal, Unity_GlossyEnvironmentData lookup)
{
    UnityGI gi = UnityGI_Base(data, occlusion, worldNormal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, lookup);
    return gi;
}

// An older form, which takes the smoothness and whether to reflect.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 worldNormal, bool reflections)
{
    UnityGI gi = UnityGI_Base(data, occlusion, worldNormal);
    if (reflections)
        gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, worldNormal, 0));
    return gi;
}

// An older form, which takes the smoothness.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 worldNormal)
{
    return UnityGlobalIllumination(data, occlusion, smoothness, worldNormal, true);
}

#endif
