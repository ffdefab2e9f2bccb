// Shader Graph's textures: each together with its sampler, so that one value can be passed around.
#ifndef UNITY_TEXTURE_INCLUDED
#define UNITY_TEXTURE_INCLUDED

SamplerState default_sampler_Linear_Repeat; // The sampler of a Sampler State port with nothing plugged in.

// A sampler as a value.
struct UnitySamplerState { SamplerState samplerstate; };

// Wraps a sampler.
UnitySamplerState UnityBuildSamplerStateStructInternal(SamplerState state)
{
    UnitySamplerState made;
    made.samplerstate = state;
    return made;
}
// Wraps a sampler.
#define UnityBuildSamplerStateStruct(state) UnityBuildSamplerStateStructInternal(state)

// A texture's own methods, for a bare sampler and for a wrapped one, so that the SAMPLE macros take these structs.
#define LITLAB_READ(f, At) \
    float4 f(SamplerState state, At at) { return tex.f(state, at); } \
    float4 f(UnitySamplerState state, At at) { return tex.f(state.samplerstate, at); }
#define LITLAB_READ_MIP(f, At) \
    float4 f(SamplerState state, At at, float mip) { return tex.f(state, at, mip); } \
    float4 f(UnitySamplerState state, At at, float mip) { return tex.f(state.samplerstate, at, mip); }
#define LITLAB_READS(At) LITLAB_READ(Sample, At) LITLAB_READ_MIP(SampleLevel, At) LITLAB_READ_MIP(SampleBias, At)
#define LITLAB_FLAT_READS(At) LITLAB_READS(At) \
    float4 SampleGrad(SamplerState state, At at, float2 dx, float2 dy) { return tex.SampleGrad(state, at, dx, dy); } \
    float4 SampleGrad(UnitySamplerState state, At at, float2 dx, float2 dy) \
    { return tex.SampleGrad(state.samplerstate, at, dx, dy); } \
    float4 SampleCmpLevelZero(SamplerComparisonState state, At at, float depth) \
    { return tex.SampleCmpLevelZero(state, at, depth); }
#define LITLAB_WRAPPER(Wrapper, Map, f) \
    Wrapper f(Map map, SamplerState state) { Wrapper made; made.tex = map; made.samplerstate = state; return made; }

// A 2D texture with its sampler, size and tiling.
struct UnityTexture2D
{
    Texture2D tex; // The texture.
    SamplerState samplerstate; // Its sampler.
    float4 texelSize; // (1/width, 1/height, width, height).
    float4 scaleTranslate; // Its tiling and offset.

    // Applies the tiling and offset.
    float2 GetTransformedUV(float2 uv) { return scaleTranslate.zw + scaleTranslate.xy * uv; }
    // One texel; z is the mip level.
    float4 Load(int3 texel) { return tex.Load(texel); }
    // The mip level that Sample would read.
    float CalculateLevelOfDetail(SamplerState state, float2 at) { return tex.CalculateLevelOfDetail(state, at); }
    // The mip level that Sample would read.
    float CalculateLevelOfDetail(UnitySamplerState state, float2 at)
    {
        return tex.CalculateLevelOfDetail(state.samplerstate, at);
    }
    LITLAB_FLAT_READS(float2) LITLAB_READ(Gather, float2) LITLAB_READ(GatherRed, float2)
    LITLAB_READ(GatherGreen, float2) LITLAB_READ(GatherBlue, float2) LITLAB_READ(GatherAlpha, float2)
};

// Wraps a 2D texture.
UnityTexture2D UnityBuildTexture2DStructInternal(Texture2D map, SamplerState state, float4 size, float4 tiling)
{
    UnityTexture2D made;
    made.scaleTranslate = tiling;
    made.texelSize = size;
    made.samplerstate = state;
    made.tex = map;
    return made;
}
// Wraps the texture `_Foo`. It needs `sampler_Foo`, `_Foo_TexelSize` and `_Foo_ST`.
#define UnityBuildTexture2DStruct(map) UnityBuildTexture2DStructInternal(map, sampler##map, map##_TexelSize, map##_ST)
// Wraps the texture `_Foo`, with no tiling. It needs `sampler_Foo` and `_Foo_TexelSize`.
#define UnityBuildTexture2DStructNoScale(map) \
    UnityBuildTexture2DStructInternal(map, sampler##map, map##_TexelSize, float4(1, 1, 0, 0))
// Wraps the texture `_Foo`, with a size of 1. It needs `sampler_Foo` and `_Foo_ST`.
#define UnityBuildTexture2DStructNoTexelSize(map) \
    UnityBuildTexture2DStructInternal(map, sampler##map, (float4)1, map##_ST)
// Wraps the texture `_Foo`, with a size of 1 and no tiling. It needs `sampler_Foo`.
#define UnityBuildTexture2DStructNoScaleNoTexelSize(map) \
    UnityBuildTexture2DStructInternal(map, sampler##map, (float4)1, float4(1, 1, 0, 0))

// Reads a wrapped texture.
float4 tex2D(UnityTexture2D map, float2 uv) { return map.tex.Sample(map.samplerstate, uv); }
// Reads a wrapped texture at the mip level in w.
float4 tex2Dlod(UnityTexture2D map, float4 at) { return map.tex.SampleLevel(map.samplerstate, at.xy, at.w); }
// Reads a wrapped texture, with w added to the mip level.
float4 tex2Dbias(UnityTexture2D map, float4 at) { return map.tex.SampleBias(map.samplerstate, at.xy, at.w); }

// An array of 2D textures with its sampler.
struct UnityTexture2DArray
{
    Texture2DArray tex; // The texture.
    SamplerState samplerstate; // Its sampler.

    // One texel of the top mip level; z is the layer.
    float4 Load(int4 texel) { return tex.Load(int4(texel.xyz, 0)); }
    LITLAB_FLAT_READS(float3)
};

// Wraps an array of 2D textures.
LITLAB_WRAPPER(UnityTexture2DArray, Texture2DArray, UnityBuildTexture2DArrayStructInternal)
// Wraps the array `_Foo`. It needs `sampler_Foo`.
#define UnityBuildTexture2DArrayStruct(map) UnityBuildTexture2DArrayStructInternal(map, sampler##map)

// A cubemap with its sampler.
struct UnityTextureCube
{
    TextureCube tex; // The texture.
    SamplerState samplerstate; // Its sampler.

    LITLAB_READS(float3) LITLAB_READ(Gather, float3)
};

// Wraps a cubemap.
LITLAB_WRAPPER(UnityTextureCube, TextureCube, UnityBuildTextureCubeStructInternal)
// Wraps the cubemap `_Foo`. It needs `sampler_Foo`.
#define UnityBuildTextureCubeStruct(map) UnityBuildTextureCubeStructInternal(map, sampler##map)
// Reads a wrapped cubemap.
float4 texCUBE(UnityTextureCube map, float3 direction) { return map.tex.Sample(map.samplerstate, direction); }
// Reads a wrapped cubemap, with w added to the mip level.
float4 texCUBEbias(UnityTextureCube map, float4 at) { return map.tex.SampleBias(map.samplerstate, at.xyz, at.w); }

// A 3D texture with its sampler.
struct UnityTexture3D
{
    Texture3D tex; // The texture.
    SamplerState samplerstate; // Its sampler.

    // One texel; w is the mip level.
    float4 Load(int4 texel) { return tex.Load(texel); }
    LITLAB_READS(float3)
};

// Wraps a 3D texture.
LITLAB_WRAPPER(UnityTexture3D, Texture3D, UnityBuildTexture3DStructInternal)
// Wraps the 3D texture `_Foo`. It needs `sampler_Foo`.
#define UnityBuildTexture3DStruct(map) UnityBuildTexture3DStructInternal(map, sampler##map)
// Reads a wrapped 3D texture.
float4 tex3D(UnityTexture3D map, float3 at) { return map.tex.Sample(map.samplerstate, at); }

#endif
