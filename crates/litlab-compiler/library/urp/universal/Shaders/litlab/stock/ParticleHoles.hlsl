// The alpha test of the particle shaders' depth and normals passes, which ignores the fades.
#include "ParticleFrames.hlsl"

void litlab_CutParticle(float2 uv, float3 nextFrame, half4 particleColor)
{
    #ifdef _ALPHATEST_ON
        half texel = BlendTexture(TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap), uv, nextFrame).a;
        AlphaDiscard(texel * _BaseColor.a * particleColor.a, _Cutoff);
    #endif
}
