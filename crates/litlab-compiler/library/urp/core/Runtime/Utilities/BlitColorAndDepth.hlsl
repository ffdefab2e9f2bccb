// A full-screen copy of colour and depth. It cannot be used together with Blit.hlsl.
#ifndef UNITY_CORE_BLIT_COLOR_AND_DEPTH_INCLUDED
#define UNITY_CORE_BLIT_COLOR_AND_DEPTH_INCLUDED

#include "../../ShaderLibrary/Common.hlsl"
#include "../../ShaderLibrary/UnityInstancing.hlsl"
#include "../../ShaderLibrary/GlobalSamplers.hlsl"
#include "../../ShaderLibrary/DynamicScaling.hlsl"
#include "litlab/FullScreen.hlsl"

TEXTURE2D(_BlitTexture); // The colour to copy.
TEXTURE2D(_InputDepthTexture); // The depth to copy.

// The output of FragColorAndDepth.
struct PixelData { float4 color : SV_Target; float depth : SV_Depth; };

// Copies the colour, with bilinear filtering.
float4 FragColorOnly(Varyings pixel) : SV_Target
{
    return _BlitTexture.SampleLevel(sampler_LinearClamp, pixel.texcoord, _BlitMipLevel);
}
// Copies the colour and the nearest depth.
PixelData FragColorAndDepth(Varyings pixel)
{
    float4 depth = _InputDepthTexture.SampleLevel(sampler_PointClamp, pixel.texcoord, _BlitMipLevel);
    PixelData copy = { FragColorOnly(pixel), depth.r };
    return copy;
}

#endif
