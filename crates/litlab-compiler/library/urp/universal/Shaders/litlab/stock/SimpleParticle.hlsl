// What the forward and G-buffer passes of Particles/Simple Lit share.
#include "ParticleStages.hlsl"

void InitializeParticleSimpleLitSurfaceData(VaryingsParticle input, out SurfaceData outSurfaceData)
{
    ParticleParams particle = litlab_ParticleAt(input);
    half4 albedo = SampleAlbedo(TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap), particle);
    albedo.rgb = AlphaModulate(albedo.rgb, albedo.a);
    outSurfaceData = litlab_ParticleSurface(albedo, particle.uv, particle.blendUv, 1);
    litlab_Distort(outSurfaceData, particle.projectedPosition);
    half4 shine = SampleSpecularSmoothness(particle.uv, particle.blendUv, albedo.a, _SpecColor,
        TEXTURE2D_ARGS(_SpecGlossMap, sampler_SpecGlossMap));
    outSurfaceData.specular = shine.rgb;
    outSurfaceData.smoothness = shine.a;
}
