// Part of Common.hlsl: declaring, passing and reading textures. The sampler of texture `_Foo` is `sampler_Foo`.

// ---- Declarations and parameters

// Declares a sampler. `sampler_Foo` takes the settings of the texture `_Foo`.
#define SAMPLER(name) SamplerState name
// Declares a sampler that compares depths, for a shadow map.
#define SAMPLER_CMP(name) SamplerComparisonState name
// Copies a sampler into a variable or a field.
#define ASSIGN_SAMPLER(target, source) target = source

// Declares a 2D texture.
#define TEXTURE2D(name) Texture2D name
// TEXTURE2D; only mobile heeds the precision.
#define TEXTURE2D_FLOAT(name) Texture2D name
// TEXTURE2D; only mobile heeds the precision.
#define TEXTURE2D_HALF(name) Texture2D name
// In a parameter list: a 2D texture and its sampler.
#define TEXTURE2D_PARAM(map, state) Texture2D map, SamplerState state
// In a call: the arguments for TEXTURE2D_PARAM.
#define TEXTURE2D_ARGS(map, state) map, state
// Declares a 2D texture of shadow depths.
#define TEXTURE2D_SHADOW(name) Texture2D name
// In a parameter list: a 2D texture of shadow depths and its SAMPLER_CMP.
#define TEXTURE2D_SHADOW_PARAM(map, state) Texture2D map, SamplerComparisonState state
// In a call: the arguments for TEXTURE2D_SHADOW_PARAM.
#define TEXTURE2D_SHADOW_ARGS(map, state) map, state
// Declares a 2D texture with texels of the given type.
#define TYPED_TEXTURE2D(type, name) Texture2D<type> name
// Declares a 2D texture that can be written to.
#define RW_TEXTURE2D(type, name) RWTexture2D<type> name

// Declares an array of 2D textures.
#define TEXTURE2D_ARRAY(name) Texture2DArray name
// TEXTURE2D_ARRAY; only mobile heeds the precision.
#define TEXTURE2D_ARRAY_FLOAT(name) Texture2DArray name
// TEXTURE2D_ARRAY; only mobile heeds the precision.
#define TEXTURE2D_ARRAY_HALF(name) Texture2DArray name
// In a parameter list: an array of 2D textures and its sampler.
#define TEXTURE2D_ARRAY_PARAM(map, state) Texture2DArray map, SamplerState state
// In a call: the arguments for TEXTURE2D_ARRAY_PARAM.
#define TEXTURE2D_ARRAY_ARGS(map, state) map, state
// Declares an array of 2D textures of shadow depths.
#define TEXTURE2D_ARRAY_SHADOW(name) Texture2DArray name
// In a parameter list: an array of 2D textures of shadow depths and its SAMPLER_CMP.
#define TEXTURE2D_ARRAY_SHADOW_PARAM(map, state) Texture2DArray map, SamplerComparisonState state
// In a call: the arguments for TEXTURE2D_ARRAY_SHADOW_PARAM.
#define TEXTURE2D_ARRAY_SHADOW_ARGS(map, state) map, state
// Declares an array of 2D textures with texels of the given type.
#define TYPED_TEXTURE2D_ARRAY(type, name) Texture2DArray<type> name
// Declares an array of 2D textures that can be written to.
#define RW_TEXTURE2D_ARRAY(type, name) RWTexture2DArray<type> name

// Declares a cubemap.
#define TEXTURECUBE(name) TextureCube name
// TEXTURECUBE; only mobile heeds the precision.
#define TEXTURECUBE_FLOAT(name) TextureCube name
// TEXTURECUBE; only mobile heeds the precision.
#define TEXTURECUBE_HALF(name) TextureCube name
// In a parameter list: a cubemap and its sampler.
#define TEXTURECUBE_PARAM(map, state) TextureCube map, SamplerState state
// In a call: the arguments for TEXTURECUBE_PARAM.
#define TEXTURECUBE_ARGS(map, state) map, state
// Declares a cubemap of shadow depths.
#define TEXTURECUBE_SHADOW(name) TextureCube name
// In a parameter list: a cubemap of shadow depths and its SAMPLER_CMP.
#define TEXTURECUBE_SHADOW_PARAM(map, state) TextureCube map, SamplerComparisonState state
// In a call: the arguments for TEXTURECUBE_SHADOW_PARAM.
#define TEXTURECUBE_SHADOW_ARGS(map, state) map, state

// Declares an array of cubemaps.
#define TEXTURECUBE_ARRAY(name) TextureCubeArray name
// TEXTURECUBE_ARRAY; only mobile heeds the precision.
#define TEXTURECUBE_ARRAY_FLOAT(name) TextureCubeArray name
// TEXTURECUBE_ARRAY; only mobile heeds the precision.
#define TEXTURECUBE_ARRAY_HALF(name) TextureCubeArray name
// In a parameter list: an array of cubemaps and its sampler.
#define TEXTURECUBE_ARRAY_PARAM(map, state) TextureCubeArray map, SamplerState state
// In a call: the arguments for TEXTURECUBE_ARRAY_PARAM.
#define TEXTURECUBE_ARRAY_ARGS(map, state) map, state
// Declares an array of cubemaps of shadow depths.
#define TEXTURECUBE_ARRAY_SHADOW(name) TextureCubeArray name
// In a parameter list: an array of cubemaps of shadow depths and its SAMPLER_CMP.
#define TEXTURECUBE_ARRAY_SHADOW_PARAM(map, state) TextureCubeArray map, SamplerComparisonState state
// In a call: the arguments for TEXTURECUBE_ARRAY_SHADOW_PARAM.
#define TEXTURECUBE_ARRAY_SHADOW_ARGS(map, state) map, state

// Declares a 3D texture.
#define TEXTURE3D(name) Texture3D name
// TEXTURE3D; only mobile heeds the precision.
#define TEXTURE3D_FLOAT(name) Texture3D name
// TEXTURE3D; only mobile heeds the precision.
#define TEXTURE3D_HALF(name) Texture3D name
// In a parameter list: a 3D texture and its sampler.
#define TEXTURE3D_PARAM(map, state) Texture3D map, SamplerState state
// In a call: the arguments for TEXTURE3D_PARAM.
#define TEXTURE3D_ARGS(map, state) map, state
// Declares a 3D texture with texels of the given type.
#define TYPED_TEXTURE3D(type, name) Texture3D<type> name
// Declares a 3D texture that can be written to.
#define RW_TEXTURE3D(type, name) RWTexture3D<type> name

// ---- Filtered reads

// Reads a 2D texture.
#define SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
// Reads a 2D texture at a given mip level, in any stage.
#define SAMPLE_TEXTURE2D_LOD(map, state, uv, mip) map.SampleLevel(state, uv, mip)
// Reads a 2D texture, with a number added to the mip level.
#define SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) map.SampleBias(state, uv, bias)
// Reads a 2D texture at the mip level that the given derivatives call for.
#define SAMPLE_TEXTURE2D_GRAD(map, state, uv, dx, dy) map.SampleGrad(state, uv, dx, dy)
// Reads an array of 2D textures.
#define SAMPLE_TEXTURE2D_ARRAY(map, state, uv, layer) map.Sample(state, float3(uv, layer))
// Reads an array of 2D textures at a given mip level, in any stage.
#define SAMPLE_TEXTURE2D_ARRAY_LOD(map, state, uv, layer, mip) map.SampleLevel(state, float3(uv, layer), mip)
// Reads an array of 2D textures, with a number added to the mip level.
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(map, state, uv, layer, bias) map.SampleBias(state, float3(uv, layer), bias)
// Reads an array of 2D textures at the mip level that the given derivatives call for.
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(map, state, uv, layer, dx, dy) map.SampleGrad(state, float3(uv, layer), dx, dy)
// Reads a cubemap.
#define SAMPLE_TEXTURECUBE(map, state, dir) map.Sample(state, dir)
// Reads a cubemap at a given mip level, in any stage.
#define SAMPLE_TEXTURECUBE_LOD(map, state, dir, mip) map.SampleLevel(state, dir, mip)
// Reads a cubemap, with a number added to the mip level.
#define SAMPLE_TEXTURECUBE_BIAS(map, state, dir, bias) map.SampleBias(state, dir, bias)
// Reads an array of cubemaps.
#define SAMPLE_TEXTURECUBE_ARRAY(map, state, dir, layer) map.Sample(state, float4(dir, layer))
// Reads an array of cubemaps at a given mip level, in any stage.
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(map, state, dir, layer, mip) map.SampleLevel(state, float4(dir, layer), mip)
// Reads an array of cubemaps, with a number added to the mip level.
#define SAMPLE_TEXTURECUBE_ARRAY_BIAS(map, state, dir, layer, bias) map.SampleBias(state, float4(dir, layer), bias)
// Reads a 3D texture.
#define SAMPLE_TEXTURE3D(map, state, uvw) map.Sample(state, uvw)
// Reads a 3D texture at a given mip level, in any stage.
#define SAMPLE_TEXTURE3D_LOD(map, state, uvw, mip) map.SampleLevel(state, uvw, mip)

// ---- The same, where a pipeline's mip bias must not apply

// SAMPLE_TEXTURE2D, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D(map, state, uv) map.Sample(state, uv)
// SAMPLE_TEXTURE2D_LOD, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_LOD(map, state, uv, mip) map.SampleLevel(state, uv, mip)
// SAMPLE_TEXTURE2D_BIAS, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_BIAS(map, state, uv, bias) map.SampleBias(state, uv, bias)
// SAMPLE_TEXTURE2D_GRAD, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_GRAD(map, state, uv, dx, dy) map.SampleGrad(state, uv, dx, dy)
// SAMPLE_TEXTURE2D_ARRAY, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY(map, state, uv, layer) map.Sample(state, float3(uv, layer))
// SAMPLE_TEXTURE2D_ARRAY_LOD, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_LOD(map, state, uv, layer, mip) map.SampleLevel(state, float3(uv, layer), mip)
// SAMPLE_TEXTURE2D_ARRAY_BIAS, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_BIAS(map, state, uv, layer, bias) map.SampleBias(state, float3(uv, layer), bias)
// SAMPLE_TEXTURE2D_ARRAY_GRAD, never biased.
#define PLATFORM_SAMPLE_TEXTURE2D_ARRAY_GRAD(map, state, uv, layer, dx, dy) \
    map.SampleGrad(state, float3(uv, layer), dx, dy)
// SAMPLE_TEXTURECUBE, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE(map, state, dir) map.Sample(state, dir)
// SAMPLE_TEXTURECUBE_LOD, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE_LOD(map, state, dir, mip) map.SampleLevel(state, dir, mip)
// SAMPLE_TEXTURECUBE_BIAS, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE_BIAS(map, state, dir, bias) map.SampleBias(state, dir, bias)
// SAMPLE_TEXTURECUBE_ARRAY, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE_ARRAY(map, state, dir, layer) map.Sample(state, float4(dir, layer))
// SAMPLE_TEXTURECUBE_ARRAY_LOD, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE_ARRAY_LOD(map, state, dir, layer, mip) \
    map.SampleLevel(state, float4(dir, layer), mip)
// SAMPLE_TEXTURECUBE_ARRAY_BIAS, never biased.
#define PLATFORM_SAMPLE_TEXTURECUBE_ARRAY_BIAS(map, state, dir, layer, bias) \
    map.SampleBias(state, float4(dir, layer), bias)
// SAMPLE_TEXTURE3D, never biased.
#define PLATFORM_SAMPLE_TEXTURE3D(map, state, uvw) map.Sample(state, uvw)
// SAMPLE_TEXTURE3D_LOD, never biased.
#define PLATFORM_SAMPLE_TEXTURE3D_LOD(map, state, uvw, mip) map.SampleLevel(state, uvw, mip)

// ---- Depth

// Reads a depth texture's raw value: 1 at the near plane, 0 at the far plane.
#define SAMPLE_DEPTH_TEXTURE(map, state, uv) SAMPLE_TEXTURE2D(map, state, uv).r
// SAMPLE_DEPTH_TEXTURE at a given mip level.
#define SAMPLE_DEPTH_TEXTURE_LOD(map, state, uv, mip) SAMPLE_TEXTURE2D_LOD(map, state, uv, mip).r
// How much of the shadow map around `at.xy` lets light through to the depth `at.z`.
#define SAMPLE_TEXTURE2D_SHADOW(map, state, at) map.SampleCmpLevelZero(state, (at).xy, (at).z)
// SAMPLE_TEXTURE2D_SHADOW in one layer of an array.
#define SAMPLE_TEXTURE2D_ARRAY_SHADOW(map, state, at, layer) \
    map.SampleCmpLevelZero(state, float3((at).xy, layer), (at).z)
// How much of the shadow cubemap around `at.xyz` lets light through to the depth `at.w`.
#define SAMPLE_TEXTURECUBE_SHADOW(map, state, at) map.SampleCmpLevelZero(state, (at).xyz, (at).w)
// SAMPLE_TEXTURECUBE_SHADOW in one layer of an array.
#define SAMPLE_TEXTURECUBE_ARRAY_SHADOW(map, state, at, layer) \
    map.SampleCmpLevelZero(state, float4((at).xyz, layer), (at).w)

// ---- Single texels, by whole coordinates

// One texel of a 2D texture.
#define LOAD_TEXTURE2D(map, texel) map.Load(int3(texel, 0))
// One texel of a mip level.
#define LOAD_TEXTURE2D_LOD(map, texel, mip) map.Load(int3(texel, mip))
// One sample of a multisampled texel.
#define LOAD_TEXTURE2D_MSAA(map, texel, which) map.Load(texel, which)
// One texel of a layer.
#define LOAD_TEXTURE2D_ARRAY(map, texel, layer) map.Load(int4(texel, layer, 0))
// One texel of a layer's mip level.
#define LOAD_TEXTURE2D_ARRAY_LOD(map, texel, layer, mip) map.Load(int4(texel, layer, mip))
// One sample of a layer's multisampled texel.
#define LOAD_TEXTURE2D_ARRAY_MSAA(map, texel, layer, which) map.Load(int3(texel, layer), which)
// One texel of a 3D texture.
#define LOAD_TEXTURE3D(map, texel) map.Load(int4(texel, 0))
// One texel of a 3D texture's mip level.
#define LOAD_TEXTURE3D_LOD(map, texel, mip) map.Load(int4(texel, mip))

// ---- The four texels that a bilinear read would blend

// The GATHER macros exist.
#define PLATFORM_SUPPORT_GATHER
// The red of four texels of a 2D texture.
#define GATHER_TEXTURE2D(map, state, uv) map.Gather(state, uv)
// The red of four texels of an array of 2D textures.
#define GATHER_TEXTURE2D_ARRAY(map, state, uv, layer) map.Gather(state, float3(uv, layer))
// The red of four texels of a cubemap.
#define GATHER_TEXTURECUBE(map, state, dir) map.Gather(state, dir)
// The red of four texels of an array of cubemaps.
#define GATHER_TEXTURECUBE_ARRAY(map, state, dir, layer) map.Gather(state, float4(dir, layer))
// The red of four texels.
#define GATHER_RED_TEXTURE2D(map, state, uv) map.GatherRed(state, uv)
// The green of four texels.
#define GATHER_GREEN_TEXTURE2D(map, state, uv) map.GatherGreen(state, uv)
// The blue of four texels.
#define GATHER_BLUE_TEXTURE2D(map, state, uv) map.GatherBlue(state, uv)
// The alpha of four texels.
#define GATHER_ALPHA_TEXTURE2D(map, state, uv) map.GatherAlpha(state, uv)
// The mip level that SAMPLE_TEXTURE2D would read.
#define CALCULATE_TEXTURE2D_LOD(map, state, uv) map.CalculateLevelOfDetail(state, uv)

// ---- What the pass before drew; Direct3D 11 binds it as a texture

#define LITLAB_FRAMEBUFFER(type, n) type _UnityFBInput##n; float4 _UnityFBInput##n##_TexelSize
// Declares input attachment n, of floats.
#define FRAMEBUFFER_INPUT_FLOAT(n) LITLAB_FRAMEBUFFER(Texture2D<float4>, n)
// FRAMEBUFFER_INPUT_FLOAT, multisampled.
#define FRAMEBUFFER_INPUT_FLOAT_MS(n) LITLAB_FRAMEBUFFER(Texture2DMS<float4>, n)
// Declares input attachment n, of halfs.
#define FRAMEBUFFER_INPUT_HALF(n) LITLAB_FRAMEBUFFER(Texture2D<float4>, n)
// FRAMEBUFFER_INPUT_HALF, multisampled.
#define FRAMEBUFFER_INPUT_HALF_MS(n) LITLAB_FRAMEBUFFER(Texture2DMS<float4>, n)
// Declares input attachment n, of ints.
#define FRAMEBUFFER_INPUT_INT(n) LITLAB_FRAMEBUFFER(Texture2D<int4>, n)
// FRAMEBUFFER_INPUT_INT, multisampled.
#define FRAMEBUFFER_INPUT_INT_MS(n) LITLAB_FRAMEBUFFER(Texture2DMS<int4>, n)
// Declares input attachment n, of uints.
#define FRAMEBUFFER_INPUT_UINT(n) LITLAB_FRAMEBUFFER(Texture2D<uint4>, n)
// FRAMEBUFFER_INPUT_UINT, multisampled.
#define FRAMEBUFFER_INPUT_UINT_MS(n) LITLAB_FRAMEBUFFER(Texture2DMS<uint4>, n)
// Input attachment n at an SV_POSITION.
#define LOAD_FRAMEBUFFER_INPUT(n, pixel) _UnityFBInput##n.Load(uint3(pixel.xy, 0))
// One sample of input attachment n at an SV_POSITION.
#define LOAD_FRAMEBUFFER_INPUT_MS(n, which, pixel) _UnityFBInput##n.Load(uint2(pixel.xy), which)
