// Dithering between two levels of detail, for variants with LOD_FADE_CROSSFADE.
#ifndef UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED
#define UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"

// The pattern of thresholds, in alpha.
TEXTURE2D(_DitheringTexture);
// 1/width of _DitheringTexture.
float _DitheringTextureInvSize;

// The size of x with the sign of s.
half CopySign(half x, half s) { return s < 0 ? -abs(x) : abs(x); }

// Discards the pixels that belong to the other level of detail. It takes SV_POSITION.
void LODFadeCrossFade(float4 positionCS)
{
    half threshold = _DitheringTexture.Sample(sampler_PointRepeat, _DitheringTextureInvSize * positionCS.xy).a;
    clip(unity_LODFade.x < 0 ? unity_LODFade.x + threshold : unity_LODFade.x - threshold);
}

#endif
