// Shader Graph's virtual textures. URP streams none, so each layer of a stack is an ordinary texture.
#ifndef TEXTURESTACK_include
// This file has been included.
#define TEXTURESTACK_include

#include "Packing.hlsl"

// The stack tiles.
#define VtAddressMode_Wrap 0
// The stack's edge goes on for ever.
#define VtAddressMode_Clamp 1
// Each unit square of UV has a picture of its own.
#define VtAddressMode_Udim 2
// The one filter.
#define VtFilter_Anisotropic 0
// The mip level is found as usual.
#define VtLevel_Automatic 0
// The mip level is `lodOrOffset`.
#define VtLevel_Lod 1
// `lodOrOffset` is added to the mip level.
#define VtLevel_Bias 2
// The mip level follows from `dx` and `dy`.
#define VtLevel_Derivatives 3
// The UV runs from 0 to 1 over the stack.
#define VtUvSpace_Regular 0
// The UV is already that of the atlas.
#define VtUvSpace_PreTransformed 1
// Cheaper filtering.
#define VtSampleQuality_Low 0
// Better filtering.
#define VtSampleQuality_High 1
// The layer holds colours.
#define TEXTURETYPE_DEFAULT 0
// The layer is a normal map.
#define TEXTURETYPE_NORMALTANGENTSPACE 1
// The layer holds object-space normals.
#define TEXTURETYPE_NORMALOBJECTSPACE 2

// Where and how to read a stack.
struct VtInputParameters
{
    float2 uv;
    float lodOrOffset;
    float2 dx, dy;
    int addressMode, filterMode, levelMode, uvMode, sampleQuality, enableGlobalMipBias;
};
// A read that has been prepared, for all layers.
struct StackInfo { VtInputParameters vt; };
// A stack of up to four textures.
struct VTProperty
{
    int layerCount;
    Texture2D Layer0, Layer1, Layer2, Layer3;
    SamplerState samplerLayer0, samplerLayer1, samplerLayer2, samplerLayer3;
};
// A stack, with the TEXTURETYPE of each layer.
struct VTPropertyWithTextureType { VTProperty vtProperty; int layerTextureType[4]; };

// Defines the function that gathers a stack's layers.
#define DECLARE_BUILD_PROPERTIES(name, count, a, b, c, d) VTProperty BuildVTProperties_##name() \
    { VTProperty stack = { count, a, b, c, d, sampler##a, sampler##b, sampler##c, sampler##d }; return stack; }
// Declares a stack of one texture.
#define DECLARE_STACK(name, a) DECLARE_BUILD_PROPERTIES(name, 1, a, a, a, a)
// Declares a stack of two textures.
#define DECLARE_STACK2(name, a, b) DECLARE_BUILD_PROPERTIES(name, 2, a, b, b, b)
// Declares a stack of three textures.
#define DECLARE_STACK3(name, a, b, c) DECLARE_BUILD_PROPERTIES(name, 3, a, b, c, c)
// Declares a stack of four textures.
#define DECLARE_STACK4(name, a, b, c, d) DECLARE_BUILD_PROPERTIES(name, 4, a, b, c, d)
// In UnityPerMaterial: a stack's uniforms, of which there are none.
#define DECLARE_STACK_CB(name)

// Notes the TEXTURETYPE of each layer.
VTPropertyWithTextureType AddTextureType(VTProperty stack, int a, int b = 0, int c = 0, int d = 0)
{
    VTPropertyWithTextureType typed = { stack, a, b, c, d };
    return typed;
}
// Unpacks the normal in a texel, if its TEXTURETYPE says that it holds one.
float4 ApplyTextureType(float4 texel, int type)
{
    return float4(type == 1 ? UnpackNormal(texel) : type == 2 ? UnpackNormalRGB(texel) : texel.rgb, texel.a);
}
// Prepares a read.
StackInfo MakeStackInfo(VtInputParameters how) { StackInfo read = { how }; return read; }
// Prepares a read of a stack.
StackInfo PrepareVT(VTProperty stack, VtInputParameters how) { return MakeStackInfo(how); }
// Reads one texture as prepared, by a VtLevel mode.
float4 SampleVTFallbackToTexture(StackInfo read, int mode, Texture2D map, SamplerState state)
{
    if (mode == VtLevel_Lod) return map.SampleLevel(state, read.vt.uv, read.vt.lodOrOffset);
    if (mode == VtLevel_Derivatives) return map.SampleGrad(state, read.vt.uv, read.vt.dx, read.vt.dy);
    return map.SampleBias(state, read.vt.uv, mode == VtLevel_Bias ? read.vt.lodOrOffset : 0.0);
}

// Prepares a read of the named stack.
#define PrepareStack(how, name) MakeStackInfo(how)
// Reads a layer by its texture's name.
#define SampleStack(read, mode, quality, map) SampleVTFallbackToTexture(read, mode, map, sampler##map)
// Reads a layer by its number.
#define SampleVTLayer(stack, how, read, n) \
    SampleVTFallbackToTexture(read, how.levelMode, stack.Layer##n, stack.samplerLayer##n)
// Reads a layer by its number, and unpacks a normal.
#define SampleVTLayerWithTextureType(typed, how, read, n) \
    ApplyTextureType(SampleVTLayer(typed.vtProperty, how, read, n), typed.layerTextureType[n])
// The tile that a read asks to have streamed in: none.
#define GetResolveOutput(read) ((float4)1)
// That tile, for a feedback target.
#define PackResolveOutput(tile) tile
// That tile, for a feedback target.
#define GetPackedVTFeedback(tile) tile

#endif
