// Helpers for particle shaders. The shader declares VaryingsParticle and _BaseColor first.
#ifndef UNIVERSAL_PARTICLES_INCLUDED
#define UNIVERSAL_PARTICLES_INCLUDED

#include "Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
#include "SurfaceInput.hlsl"
#include "DeclareDepthTexture.hlsl"
#include "DeclareOpaqueTexture.hlsl"
#include "ParticlesInstancing.hlsl"

// What the particle helpers need to know of a pixel.
struct ParticleParams
{
    float4 positionWS, vertexColor;
    // A result of ComputeScreenPos.
    float4 projectedPosition;
    half4 baseColor;
    // The coordinate in a flip-book's next frame (xy), and that frame's weight (z).
    float3 blendUv;
    float2 uv;
};

// Fills a ParticleParams from the interpolators that the variant has.
void InitParticleParams(VaryingsParticle pixel, out ParticleParams particle)
{
    particle = (ParticleParams)0;
    particle.vertexColor = pixel.color;
    particle.uv = pixel.texcoord;
#ifdef _FLIPBOOKBLENDING_ON
    particle.blendUv = pixel.texcoord2AndBlend;
#endif
#ifndef PARTICLES_EDITOR_META_PASS
    particle.baseColor = _BaseColor;
    particle.positionWS = pixel.positionWS;
    #if defined(_SOFTPARTICLES_ON) || defined(_FADING_ON) || defined(_DISTORTION_ON)
        particle.projectedPosition = pixel.projectedPosition;
    #endif
#endif
}

#ifdef _ALPHAPREMULTIPLY_ON
    #define ALBEDO_MUL albedo
    #define SOFT_PARTICLE_MUL_ALBEDO(albedo, fade) albedo * fade
#else
    // The part of `albedo` that a fade scales.
    #define ALBEDO_MUL albedo.a
    #ifdef _ALPHAMODULATE_ON
        #define SOFT_PARTICLE_MUL_ALBEDO(albedo, fade) half4(lerp(1, albedo.rgb, albedo.a * fade), albedo.a * fade)
    #else
        // A colour faded in the way that suits the blend mode.
        #define SOFT_PARTICLE_MUL_ALBEDO(albedo, fade) albedo * half4(1, 1, 1, fade)
    #endif
#endif

// Combines the material's colour with the particle's, by the material's colour mode.
half4 MixParticleColor(half4 baseColor, half4 particleColor, half4 colorAddSubDiff)
{
    half3 a = baseColor.rgb, b = particleColor.rgb;
#if defined(_COLOROVERLAY_ON)
    half3 mixed = a <= 0.5 ? 2 * a * b : 1 - 2 * (1 - a) * (1 - b);
#elif defined(_COLORCOLOR_ON)
    half3 mixed = HsvToRgb(half3(RgbToHsv(b).xy, RgbToHsv(a).z));
#elif defined(_COLORADDSUBDIFF_ON)
    half3 sum = a + colorAddSubDiff.x * b, mixed = lerp(sum, abs(sum), colorAddSubDiff.y);
#else
    half3 mixed = a * b;
#endif
    return half4(mixed, baseColor.a * particleColor.a);
}

float litlab_SoftFade(float near, float far, float4 projection, float depth)
{
    if (near <= 0 && far <= 0) return 1;
    float raw = SampleSceneDepth(projection.xy / projection.w);
    float behind = IsPerspectiveProjection() ? LinearEyeDepth(raw, _ZBufferParams) : LinearDepthToEyeDepth(raw);
    return saturate(far * (behind - near - depth));
}

// Fades a particle out as it nears what is behind it: 0 within `near`. Here `far` is 1/the length of the fade.
float SoftParticles(float near, float far, float4 projection)
{
    return litlab_SoftFade(near, far, projection, LinearEyeDepth(projection.z / projection.w, _ZBufferParams));
}

// Fades a particle out as it nears what is behind it, under an orthographic camera too.
float SoftParticles(float near, float far, ParticleParams params)
{
    float depth = LinearEyeDepth(params.positionWS.xyz, GetWorldToViewMatrix());
    return litlab_SoftFade(near, far, params.projectedPosition, depth);
}

// Fades a particle out as it nears the camera: 0 within `near`. Here `far` is 1/the length of the fade.
half CameraFade(float near, float far, float4 projection)
{
    return saturate(far * (LinearEyeDepth(projection.z / projection.w, _ZBufferParams) - near));
}

// Prepares a colour for a multiplying or a premultiplied blend. URP 12 calls it AlphaModulate.
#if LITLAB_NAMES_SINCE(1300)
half3 AlphaModulateAndPremultiply(half3 albedo, half alpha)
#else
half3 AlphaModulate(half3 albedo, half alpha)
#endif
{
#if defined(_ALPHAMODULATE_ON)
    albedo = lerp(1, albedo, alpha);
#elif defined(_ALPHAPREMULTIPLY_ON)
    albedo *= alpha;
#endif
    return albedo;
}

// The opaque texture, displaced by a normal and mixed with the particle's colour.
half3 Distortion(float4 baseColor, float3 normal, half strength, half blend, float4 projection)
{
    float3 behind = SampleSceneColor(projection.xy / projection.w + baseColor.a * strength * normal.xy);
    return lerp(behind, baseColor.rgb, saturate(baseColor.a - blend));
}

// Samples a texture; under _FLIPBOOKBLENDING_ON it is mixed with the next frame.
half4 BlendTexture(TEXTURE2D_PARAM(map, state), float2 uv, float3 blendUv)
{
#ifdef _FLIPBOOKBLENDING_ON
    return lerp(map.Sample(state, uv), map.Sample(state, blendUv.xy), blendUv.z);
#else
    return map.Sample(state, uv);
#endif
}

// A particle's normal in tangent space. Without _NORMALMAP it is (0, 0, 1).
half3 SampleNormalTS(float2 uv, float3 blendUv, TEXTURE2D_PARAM(map, state), half scale = 1)
{
#ifdef _NORMALMAP
    return UnpackNormalScale(BlendTexture(map, state, uv, blendUv), scale);
#else
    return half3(0, 0, 1);
#endif
}

// A vertex colour, times the particle's when particles are instances.
half4 GetParticleColor(half4 color)
{
#if defined(UNITY_PARTICLE_INSTANCING_ENABLED) && !defined(UNITY_PARTICLE_INSTANCE_DATA_NO_COLOR)
    uint4 bytes = (unity_ParticleInstanceData[unity_InstanceID].color >> uint4(0, 8, 16, 24)) & 255;
    color = lerp(1, color, unity_ParticleUseMeshColors) * bytes / 255.0;
#endif
    return color;
}

// A vertex's coordinate in its flip-book frame, and that in the next frame with its weight.
void GetParticleTexcoords(out float2 current, out float3 next, float4 texcoords, float blend)
{
    current = texcoords.xy;
    next = float3(texcoords.zw, blend);
#ifdef UNITY_PARTICLE_INSTANCING_ENABLED
    #ifdef UNITY_PARTICLE_INSTANCE_DATA_NO_ANIM_FRAME
        float frame = 0;
    #else
        float frame = unity_ParticleInstanceData[unity_InstanceID].animFrame;
    #endif
    if (unity_ParticleUVShiftData.x != 0)
    {
        // Frames run left to right, from the top row down.
        float2 frames = floor(frame) + float2(0, 1), rows = floor(frames / unity_ParticleUVShiftData.y);
        float4 corners = float4(frames - rows * unity_ParticleUVShiftData.y, -1 - rows).xzyw;
        float4 both = float4(0, 1, 0, 1) + (texcoords.xyxy + corners) * unity_ParticleUVShiftData.zwzw;
        current = both.xy;
        next = float3(both.zw, frac(frame));
    }
#endif
#ifndef _FLIPBOOKBLENDING_ON
    next = float3(texcoords.xy, 0.5);
#endif
}

// A vertex's coordinate in its flip-book frame.
void GetParticleTexcoords(out float2 current, float2 texcoord)
{
    float3 unused;
    GetParticleTexcoords(current, unused, texcoord.xyxy, 0);
}

#endif
