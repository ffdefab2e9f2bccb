// The pass of Particles/Unlit.
#ifndef UNIVERSAL_PARTICLES_UNLIT_FORWARD_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_UNLIT_FORWARD_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleStages.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"

void InitializeInputData(VaryingsParticle input, SurfaceData surfaceData, out InputData inputData)
{
    InitializeInputData(input, surfaceData.normalTS, inputData);
}

// Reads every map of a Particles/Unlit material, and does the alpha test.
void InitializeSurfaceData(ParticleParams particleParams, out SurfaceData surfaceData)
{
    half4 albedo = SampleAlbedo(TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap), particleParams);
    surfaceData = litlab_ParticleSurface(albedo, particleParams.uv, particleParams.blendUv, 1);
    litlab_Distort(surfaceData, particleParams.projectedPosition);
    // URP 12 applies alpha a second time.
    #if LITLAB_URP_VERSION < 1300
        surfaceData.albedo = AlphaModulate(surfaceData.albedo, albedo.a);
    #endif
}

VaryingsParticle vertParticleUnlit(AttributesParticle input) { return litlab_ParticleVertex(input); }

half4 fragParticleUnlit(VaryingsParticle input) : SV_Target
{
    SurfaceData surface;
    InitializeSurfaceData(litlab_ParticleAt(input), surface);
    InputData data;
    InitializeInputData(input, surface, data);
    half4 color = UniversalFragmentUnlit(data, surface);
    #if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
        color.rgb *= GetScreenSpaceAmbientOcclusion(data.normalizedScreenSpaceUV).directAmbientOcclusion;
    #endif
    return litlab_Finish(color, data.fogCoord, _Surface);
}

#endif
