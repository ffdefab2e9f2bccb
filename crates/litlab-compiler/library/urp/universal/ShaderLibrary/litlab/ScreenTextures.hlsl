// Part of Core.hlsl: macros for textures that cover the screen. In stereo such a texture has a slice for each eye.
#ifndef LITLAB_SCREEN_TEXTURES_INCLUDED
#define LITLAB_SCREEN_TEXTURES_INCLUDED

#if defined(UNITY_STEREO_INSTANCING_ENABLED) || defined(UNITY_STEREO_MULTIVIEW_ENABLED)
    #define SLICE_ARRAY_INDEX unity_StereoEyeIndex
    #define LITLAB_SCREEN_TEXTURE Texture2DArray
    #define LITLAB_SCREEN_UV(uv) float3(uv, SLICE_ARRAY_INDEX)
    #define LOAD_TEXTURE2D_X_LOD(tex, pixel, lod) LOAD_TEXTURE2D_ARRAY_LOD(tex, pixel, SLICE_ARRAY_INDEX, lod)
    #define LOAD_TEXTURE2D_X_MSAA(tex, pixel, index) LOAD_TEXTURE2D_ARRAY_MSAA(tex, pixel, SLICE_ARRAY_INDEX, index)
#else
    // The slice of a screen texture that belongs to the eye being drawn.
    #define SLICE_ARRAY_INDEX 0
    #define LITLAB_SCREEN_TEXTURE Texture2D
    #define LITLAB_SCREEN_UV(uv) uv
    // Reads one texel of a screen texture's mip level, unfiltered.
    #define LOAD_TEXTURE2D_X_LOD(tex, pixel, lod) LOAD_TEXTURE2D_LOD(tex, pixel, lod)
    // Reads one sample of a multisampled screen texture.
    #define LOAD_TEXTURE2D_X_MSAA(tex, pixel, index) LOAD_TEXTURE2D_MSAA(tex, pixel, index)
#endif

// Declares a screen texture.
#define TEXTURE2D_X(tex) LITLAB_SCREEN_TEXTURE tex
// Declares a screen texture of half precision.
#define TEXTURE2D_X_HALF(tex) TEXTURE2D_X(tex)
// Declares a screen texture of full precision.
#define TEXTURE2D_X_FLOAT(tex) TEXTURE2D_X(tex)
// Declares a screen texture whose texels have the given type.
#define TYPED_TEXTURE2D_X(type, tex) LITLAB_SCREEN_TEXTURE<type> tex
// A screen texture and its sampler, as a function's parameters.
#define TEXTURE2D_X_PARAM(tex, state) TEXTURE2D_X(tex), SAMPLER(state)
// A screen texture and its sampler, as a call's arguments.
#define TEXTURE2D_X_ARGS(tex, state) tex, state

// Reads one texel of a screen texture, unfiltered.
#define LOAD_TEXTURE2D_X(tex, pixel) LOAD_TEXTURE2D_X_LOD(tex, pixel, 0)
// Samples a screen texture.
#define SAMPLE_TEXTURE2D_X(tex, state, uv) tex.Sample(state, LITLAB_SCREEN_UV(uv))
// Samples one mip level of a screen texture.
#define SAMPLE_TEXTURE2D_X_LOD(tex, state, uv, lod) tex.SampleLevel(state, LITLAB_SCREEN_UV(uv), lod)
// The red channels of the four texels around a place in a screen texture.
#define GATHER_TEXTURE2D_X(tex, state, uv) tex.Gather(state, LITLAB_SCREEN_UV(uv))
#define GATHER_RED_TEXTURE2D_X(tex, state, uv) tex.GatherRed(state, LITLAB_SCREEN_UV(uv))
#define GATHER_GREEN_TEXTURE2D_X(tex, state, uv) tex.GatherGreen(state, LITLAB_SCREEN_UV(uv))
#define GATHER_BLUE_TEXTURE2D_X(tex, state, uv) tex.GatherBlue(state, LITLAB_SCREEN_UV(uv))
#define GATHER_ALPHA_TEXTURE2D_X(tex, state, uv) tex.GatherAlpha(state, LITLAB_SCREEN_UV(uv))

// Where to sample one of the camera's textures. From URP 17 the place stays half a texel inside its far edges.
#if LITLAB_URP_VERSION >= 1700
    #define LITLAB_CAMERA_UV(uv, tex) (min(uv, 1 - 0.5 * tex##_TexelSize.xy))
#else
    #define LITLAB_CAMERA_UV(uv, tex) UnityStereoTransformScreenSpaceTex(uv)
#endif

// Direct3D 11 has no framebuffer fetch, so a render pass's inputs are plain textures.
#define LITLAB_PASS_INPUT(type, n) TYPED_TEXTURE2D_X(type, _UnityFBInput##n); float4 _UnityFBInput##n##_TexelSize
// Declares input n of a render pass.
#define FRAMEBUFFER_INPUT_X_HALF(n) LITLAB_PASS_INPUT(half4, n)
#define FRAMEBUFFER_INPUT_X_FLOAT(n) LITLAB_PASS_INPUT(float4, n)
#define FRAMEBUFFER_INPUT_X_INT(n) LITLAB_PASS_INPUT(int4, n)
#define FRAMEBUFFER_INPUT_X_UINT(n) LITLAB_PASS_INPUT(uint4, n)
// Reads input n of a render pass at a pixel.
#define LOAD_FRAMEBUFFER_X_INPUT(n, pixel) LOAD_TEXTURE2D_X(_UnityFBInput##n, uint2((pixel).xy))
#define LOAD_FRAMEBUFFER_INPUT_X(n, pixel) LOAD_FRAMEBUFFER_X_INPUT(n, pixel)

#endif
