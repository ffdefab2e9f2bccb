// The properties and colour of a particle. The including file supplies LITLAB_PARTICLE_PROPERTIES, and
// LITLAB_UNLIT_PARTICLE for the shader that no lighting function blends for.
#include "Packages/com.unity.render-pipelines.universal/Shaders/Particles/ParticlesInput.hlsl"
#include "Common.hlsl"

CBUFFER_START(UnityPerMaterial)
    LITLAB_BASE_PROPERTIES;
    float4 _SoftParticleFadeParams, _CameraFadeParams;
    half4 _EmissionColor, _BaseColorAddSubDiff;
    half _DistortionStrengthScaled, _DistortionBlend;
    LITLAB_PARTICLE_PROPERTIES
CBUFFER_END

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl"

// The gap to the scene at which a soft particle is gone.
#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
// One over the length of that fade.
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
// The depth at which a particle near the camera is gone.
#define CAMERA_NEAR_FADE _CameraFadeParams.x
// One over the length of that fade.
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y

// `softness` falls to 0 where the particle meets the scene.
half4 litlab_ParticleAlbedo(half4 base, half4 particleColor, half softness, float4 projected)
{
    half4 albedo = MixParticleColor(base, particleColor, _BaseColorAddSubDiff);
    albedo.a = litlab_TestAlpha(albedo.a, _Cutoff);
    #if defined(LITLAB_UNLIT_PARTICLE) && defined(_ALPHAPREMULTIPLY_ON)
        albedo.rgb *= albedo.a;
    #elif defined(LITLAB_UNLIT_PARTICLE)
        albedo.rgb = AlphaModulate(albedo.rgb, albedo.a);
    #endif
    #if defined(_SOFTPARTICLES_ON) && defined(LITLAB_UNLIT_PARTICLE)
        albedo = SOFT_PARTICLE_MUL_ALBEDO(albedo, softness);
    #else
        ALBEDO_MUL *= softness;
    #endif
    #ifdef _FADING_ON
        ALBEDO_MUL *= CameraFade(CAMERA_NEAR_FADE, CAMERA_INV_FADE_DISTANCE, projected);
    #endif
    return albedo;
}

#ifdef _SOFTPARTICLES_ON
    #define LITLAB_SOFTNESS(place) SoftParticles(SOFT_PARTICLE_NEAR_FADE, SOFT_PARTICLE_INV_FADE_DISTANCE, place)
#else
    #define LITLAB_SOFTNESS(place) 1
#endif

// A particle's colour, after its colour mode, the alpha test and both fades.
half4 SampleAlbedo(TEXTURE2D_PARAM(albedoMap, sampler_albedoMap), ParticleParams params)
{
    half4 base = BlendTexture(TEXTURE2D_ARGS(albedoMap, sampler_albedoMap), params.uv, params.blendUv);
    base *= params.baseColor;
    return litlab_ParticleAlbedo(base, params.vertexColor, LITLAB_SOFTNESS(params), params.projectedPosition);
}

half4 SampleAlbedo(float2 uv, float3 blendUv, half4 color, float4 particleColor, float4 projectedPosition,
    TEXTURE2D_PARAM(albedoMap, sampler_albedoMap))
{
    half4 base = color * BlendTexture(TEXTURE2D_ARGS(albedoMap, sampler_albedoMap), uv, blendUv);
    return litlab_ParticleAlbedo(base, particleColor, LITLAB_SOFTNESS(projectedPosition), projectedPosition);
}
