// Samplers that belong to no texture. The words in a name set its filter and its wrap mode.
#ifndef UNITY_CORE_SAMPLERS_INCLUDED
#define UNITY_CORE_SAMPLERS_INCLUDED

#include "litlab/Versions.hlsl"

LITLAB_IF_FREE SamplerState sampler_PointClamp; // The nearest texel; the edge goes on for ever.
LITLAB_IF_FREE SamplerState sampler_PointRepeat; // The nearest texel; the picture tiles.
LITLAB_IF_FREE SamplerState sampler_LinearClamp; // Bilinear; the edge goes on for ever.
LITLAB_IF_FREE SamplerState sampler_LinearRepeat; // Bilinear; the picture tiles.
#ifdef LITLAB_NAMES_OF_17
    LITLAB_IF_FREE SamplerState sampler_TrilinearClamp; // Blends mip levels too; the edge goes on for ever.
    LITLAB_IF_FREE SamplerState sampler_TrilinearRepeat; // Blends mip levels too; the picture tiles.
#endif

#endif
