// The indirect light of a forward base pass: what its vertex stage gathers, and what its fragment stage makes of that.
#ifndef LITLAB_GATHERING_INCLUDED
#define LITLAB_GATHERING_INCLUDED

// The lightmaps' UVs, or else the light of the probes and of the lesser lights.
half4 litlab_GatherAtVertex(float2 bakedUV, float2 realtimeUV, float3 worldPos, half3 worldNormal)
{
    half4 gathered = 0;
    #if defined(LIGHTMAP_ON)
        gathered.xy = bakedUV * unity_LightmapST.xy + unity_LightmapST.zw;
    #elif UNITY_SHOULD_SAMPLE_SH
        #ifdef VERTEXLIGHT_ON
            gathered.rgb = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
                unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                unity_4LightAtten0, worldPos, worldNormal);
        #endif
        gathered.rgb = ShadeSHPerVertex(worldNormal, gathered.rgb);
    #endif
    #ifdef DYNAMICLIGHTMAP_ON
        gathered.zw = realtimeUV * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
    #endif
    return gathered;
}

UnityGIInput litlab_GIInput(UnityLight light, half attenuation, float3 worldPos, half3 toCamera, half4 gathered)
{
    UnityGIInput data = (UnityGIInput)0;
    data.light = light;
    data.atten = attenuation;
    data.worldPos = worldPos;
    data.worldViewDir = toCamera;
    #if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)
        data.lightmapUV = gathered;
    #else
        data.ambient = gathered.rgb;
    #endif

    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
    #if defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_SPECCUBE_BOX_PROJECTION)
        // Its w is the first probe's weight.
        data.boxMin[0] = unity_SpecCube0_BoxMin;
    #endif
    #ifdef UNITY_SPECCUBE_BOX_PROJECTION
        data.boxMin[1] = unity_SpecCube1_BoxMin;
        data.boxMax[0] = unity_SpecCube0_BoxMax;
        data.boxMax[1] = unity_SpecCube1_BoxMax;
        data.probePosition[0] = unity_SpecCube0_ProbePosition;
        data.probePosition[1] = unity_SpecCube1_ProbePosition;
    #endif
    return data;
}

#endif
