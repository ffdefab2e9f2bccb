// What the particle shaders' surfaces have in common.
#ifndef LITLAB_PARTICLE_SURFACE_INCLUDED
#define LITLAB_PARTICLE_SURFACE_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl"

// All but the finish: the colour as given, and the normal and emission maps.
SurfaceData litlab_ParticleSurface(half4 albedo, float2 uv, float3 nextFrame, half bumpScale)
{
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo.rgb;
    surface.alpha = albedo.a;
    surface.normalTS = SampleNormalTS(uv, nextFrame, TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap), bumpScale);
    surface.occlusion = surface.smoothness = surface.clearCoatSmoothness = 1;
    #ifdef _EMISSION
        half4 glow = BlendTexture(TEXTURE2D_ARGS(_EmissionMap, sampler_EmissionMap), uv, nextFrame);
        surface.emission = glow.rgb * _EmissionColor.rgb;
    #endif
    return surface;
}

// Shows the opaque picture through a surface, shifted along its normal.
void litlab_Distort(inout SurfaceData surface, float4 projected)
{
    #ifdef _DISTORTION_ON
        half4 own = half4(surface.albedo, surface.alpha);
        surface.albedo = Distortion(own, surface.normalTS, _DistortionStrengthScaled, _DistortionBlend, projected);
    #endif
}

#endif
