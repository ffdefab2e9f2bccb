// Full-screen passes: a vertex program that needs no mesh, and the picture so far. Include URP's Core.hlsl first.
#ifndef UNITY_CORE_BLIT_INCLUDED
#define UNITY_CORE_BLIT_INCLUDED

#include "../../ShaderLibrary/EntityLighting.hlsl"
#include "../../ShaderLibrary/UnityInstancing.hlsl"
#include "../../ShaderLibrary/GlobalSamplers.hlsl"
#ifdef LITLAB_NAMES_OF_17
    #include "../../ShaderLibrary/DynamicScaling.hlsl"
#endif
#include "litlab/FullScreen.hlsl"

TEXTURE2D_X(_BlitTexture); // The source: in a Full Screen Pass, the picture so far.
TEXTURECUBE(_BlitCubeTexture); // The source, when it is a cubemap.
float4 _BlitScaleBiasRt; // The part of the target that VertQuad fills: a size and a corner, from 0 to 1.
float2 _BlitTextureSize; // The source's size, for VertQuadPadding.
uint _BlitPaddingSize; // The texels that VertQuadPadding adds, both sides together.
int _BlitTexArraySlice; // The source's layer.
float4 _BlitDecodeInstructions; // The source's instructions for DecodeHDREnvironment.
#ifdef LITLAB_NAMES_OF_17
    LITLAB_IF_FREE float4 _BlitTexture_TexelSize; // The source's (1/width, 1/height, width, height).
#endif

float4 LitlabBlitQuad(uint vertex)
{
    float2 at = _BlitScaleBiasRt.zw + _BlitScaleBiasRt.xy * GetQuadTexCoord(vertex);
    return ComputeClipSpacePosition(at, UNITY_NEAR_CLIP_VALUE);
}

// The vertex program of a quad that covers _BlitScaleBiasRt.
Varyings VertQuad(Attributes corner)
{
    return LitlabBlitCorner(corner, LitlabBlitQuad(corner.vertexID), GetQuadTexCoord(corner.vertexID));
}
// VertQuad with a margin around the source.
Varyings VertQuadPadding(Attributes corner)
{
    float2 uv = GetQuadTexCoord(corner.vertexID);
    uv += (uv - 0.5) * _BlitPaddingSize / _BlitTextureSize;
    return LitlabBlitCorner(corner, LitlabBlitQuad(corner.vertexID), uv);
}

// The source's colour at a fragment, through a sampler.
float4 FragBlit(Varyings pixel, SamplerState state)
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
    return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, state, pixel.texcoord, _BlitMipLevel);
}
// Copies the nearest texel.
float4 FragNearest(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_PointClamp); }
// Copies with bilinear filtering.
float4 FragBilinear(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_LinearClamp); }
// Copies the nearest texel of a source that tiles.
float4 FragNearestRepeat(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_PointRepeat); }
// Copies a source that tiles, with bilinear filtering.
float4 FragBilinearRepeat(Varyings pixel) : SV_Target { return FragBlit(pixel, sampler_LinearRepeat); }
// Copies the luminance into all four channels.
float4 FragBilinearLuminance(Varyings pixel) : SV_Target { return Luminance(FragBilinearRepeat(pixel)); }
// Copies red into all four channels.
float4 FragBilinearRedToRGBA(Varyings pixel) : SV_Target { return FragBilinearRepeat(pixel).r; }
// Copies alpha into all four channels.
float4 FragBilinearAlphaToRGBA(Varyings pixel) : SV_Target { return FragBilinearRepeat(pixel).a; }

#endif
