// Part of HLSLSupport.cginc: declaring and reading textures. The sampler of texture `_Foo` is named `sampler_Foo`.

// A sampler2D; only mobile heeds the precision.
#define sampler2D_half sampler2D
// A sampler2D; only mobile heeds the precision.
#define sampler2D_float sampler2D
// A samplerCUBE; only mobile heeds the precision.
#define samplerCUBE_half samplerCUBE
// A samplerCUBE; only mobile heeds the precision.
#define samplerCUBE_float samplerCUBE
// A sampler3D; only mobile heeds the precision.
#define sampler3D_half sampler3D
// A sampler3D; only mobile heeds the precision.
#define sampler3D_float sampler3D
// A Texture2D; only mobile heeds the precision.
#define Texture2D_half Texture2D
// A Texture2D; only mobile heeds the precision.
#define Texture2D_float Texture2D
// A Texture2DArray; only mobile heeds the precision.
#define Texture2DArray_half Texture2DArray
// A Texture2DArray; only mobile heeds the precision.
#define Texture2DArray_float Texture2DArray
// A Texture2DMS; only mobile heeds the precision.
#define Texture2DMS_half Texture2DMS
// A Texture2DMS; only mobile heeds the precision.
#define Texture2DMS_float Texture2DMS
// A TextureCube; only mobile heeds the precision.
#define TextureCube_half TextureCube
// A TextureCube; only mobile heeds the precision.
#define TextureCube_float TextureCube
// A TextureCubeArray; only mobile heeds the precision.
#define TextureCubeArray_half TextureCubeArray
// A TextureCubeArray; only mobile heeds the precision.
#define TextureCubeArray_float TextureCubeArray
// A Texture3D; only mobile heeds the precision.
#define Texture3D_half Texture3D
// A Texture3D; only mobile heeds the precision.
#define Texture3D_float Texture3D
// Cg's name for sampler2D.
#define samplerRECT sampler2D
// Cg's name for tex2D.
#define texRECT tex2D
// Cg's name for tex2Dlod.
#define texRECTlod tex2Dlod
// Cg's name for tex2Dbias.
#define texRECTbias tex2Dbias
// Cg's name for tex2Dproj.
#define texRECTproj tex2Dproj
// The channel in which a one-channel texture keeps its value.
#define UNITY_ALPHA_CHANNEL a
// Reads a one-channel texture.
#define UNITY_SAMPLE_1CHANNEL(name, uv) tex2D(name, uv).a

// ---- Texture2D

// Declares a 2D texture and its sampler.
#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
// Declares a 2D texture that borrows another texture's sampler.
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
// UNITY_DECLARE_TEX2D; only mobile heeds the precision.
#define UNITY_DECLARE_TEX2D_HALF(name) UNITY_DECLARE_TEX2D(name)
// UNITY_DECLARE_TEX2D_NOSAMPLER; only mobile heeds the precision.
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(name) UNITY_DECLARE_TEX2D_NOSAMPLER(name)
// UNITY_DECLARE_TEX2D; only mobile heeds the precision.
#define UNITY_DECLARE_TEX2D_FLOAT(name) UNITY_DECLARE_TEX2D(name)
// UNITY_DECLARE_TEX2D_NOSAMPLER; only mobile heeds the precision.
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(name) UNITY_DECLARE_TEX2D_NOSAMPLER(name)
// Declares a 2D texture of integers.
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(name) Texture2D<int4> name
// Declares a 2D texture of unsigned integers.
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(name) Texture2D<uint4> name
// Reads a 2D texture.
#define UNITY_SAMPLE_TEX2D(name, uv) name.Sample(sampler##name, uv)
// Reads a 2D texture at a mip level.
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, level) name.SampleLevel(sampler##name, uv, level)
// Reads a 2D texture with the sampler of `lender`.
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, lender, uv) name.Sample(sampler##lender, uv)
// Reads a 2D texture at a mip level with the sampler of `lender`.
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, lender, uv, level) name.SampleLevel(sampler##lender, uv, level)

// ---- TextureCube

// Declares a cube map and its sampler.
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
// Declares a cube map that borrows another texture's sampler.
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
// The parameters by which a function takes a cube map and its sampler.
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
// The arguments that match UNITY_ARGS_TEXCUBE.
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
// UNITY_PASS_TEXCUBE with the sampler of `lender`.
#define UNITY_PASS_TEXCUBE_SAMPLER(name, lender) name, sampler##lender
// UNITY_PASS_TEXCUBE_SAMPLER, followed by a mip level.
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(name, lender, level) name, sampler##lender, level
// Older name of UNITY_SAMPLE_TEXCUBE_LOD.
#define SampleCubeReflection(name, direction, level) UNITY_SAMPLE_TEXCUBE_LOD(name, direction, level)
// Reads a cube map.
#define UNITY_SAMPLE_TEXCUBE(name, direction) name.Sample(sampler##name, direction)
// Reads a cube map at a mip level.
#define UNITY_SAMPLE_TEXCUBE_LOD(name, direction, level) name.SampleLevel(sampler##name, direction, level)
// Reads a cube map with the sampler of `lender`.
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(name, lender, direction) name.Sample(sampler##lender, direction)
// Reads a cube map at a mip level with the sampler of `lender`.
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, lender, direction, level) name.SampleLevel(sampler##lender, direction, level)

// ---- Texture3D

// Declares a 3D texture and its sampler.
#define UNITY_DECLARE_TEX3D(name) Texture3D name; SamplerState sampler##name
// Declares a 3D texture that borrows another texture's sampler.
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
// UNITY_DECLARE_TEX3D; only mobile heeds the precision.
#define UNITY_DECLARE_TEX3D_HALF(name) UNITY_DECLARE_TEX3D(name)
// UNITY_DECLARE_TEX3D; only mobile heeds the precision.
#define UNITY_DECLARE_TEX3D_FLOAT(name) UNITY_DECLARE_TEX3D(name)
// Reads a 3D texture.
#define UNITY_SAMPLE_TEX3D(name, uvw) name.Sample(sampler##name, uvw)
// Reads a 3D texture at a mip level.
#define UNITY_SAMPLE_TEX3D_LOD(name, uvw, level) name.SampleLevel(sampler##name, uvw, level)
// Reads a 3D texture with the sampler of `lender`.
#define UNITY_SAMPLE_TEX3D_SAMPLER(name, lender, uvw) name.Sample(sampler##lender, uvw)
// Reads a 3D texture at a mip level with the sampler of `lender`.
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, lender, uvw, level) name.SampleLevel(sampler##lender, uvw, level)

// ---- Texture2DArray

// Declares a texture array and its sampler.
#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
// Declares a texture array that borrows another texture's sampler.
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
// The parameters by which a function takes a texture array and its sampler.
#define UNITY_ARGS_TEX2DARRAY(name) Texture2DArray name, SamplerState sampler##name
// The arguments that match UNITY_ARGS_TEX2DARRAY.
#define UNITY_PASS_TEX2DARRAY(name) name, sampler##name
// Declares a multisampled texture array and its sampler.
#define UNITY_DECLARE_TEX2DARRAY_MS(name) Texture2DMSArray<float> name; SamplerState sampler##name
// Declares a one-channel texture array without a sampler.
#define UNITY_DECLARE_TEX2DARRAY_MS_NOSAMPLER(name) Texture2DArray<float> name
// Reads a texture array.
#define UNITY_SAMPLE_TEX2DARRAY(name, uvSlice) name.Sample(sampler##name, uvSlice)
// Reads a texture array at a mip level.
#define UNITY_SAMPLE_TEX2DARRAY_LOD(name, uvSlice, level) name.SampleLevel(sampler##name, uvSlice, level)
// Reads a texture array with the sampler of `lender`.
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER(name, lender, uvSlice) name.Sample(sampler##lender, uvSlice)
// Reads a texture array at a mip level with the sampler of `lender`.
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD(name, lender, uvSlice, level) name.SampleLevel(sampler##lender, uvSlice, level)

// ---- TextureCubeArray

// Declares a cube map array and its sampler.
#define UNITY_DECLARE_TEXCUBEARRAY(name) TextureCubeArray name; SamplerState sampler##name
// Declares a cube map array that borrows another texture's sampler.
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(name) TextureCubeArray name
// The parameters by which a function takes a cube map array and its sampler.
#define UNITY_ARGS_TEXCUBEARRAY(name) TextureCubeArray name, SamplerState sampler##name
// The arguments that match UNITY_ARGS_TEXCUBEARRAY.
#define UNITY_PASS_TEXCUBEARRAY(name) name, sampler##name
// Reads a cube map array.
#define UNITY_SAMPLE_TEXCUBEARRAY(name, directionSlice) name.Sample(sampler##name, directionSlice)
// Reads a cube map array at a mip level.
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD(name, directionSlice, level) name.SampleLevel(sampler##name, directionSlice, level)
// Reads a cube map array with the sampler of `lender`.
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER(name, lender, directionSlice) name.Sample(sampler##lender, directionSlice)
// Reads a cube map array at a mip level with the sampler of `lender`.
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD(name, lender, directionSlice, level) name.SampleLevel(sampler##lender, directionSlice, level)
