// Part of HLSLSupport.cginc: depth textures, shadow maps and other screen-sized textures.

// The coordinate for tex2Dproj, unchanged.
#define UNITY_PROJ_COORD(coord) coord
// The depth in a texel of a depth texture.
#define UNITY_SAMPLE_DEPTH(texel) (texel).r
// The channel of the light attenuation textures that holds the falloff.
#define UNITY_ATTEN_CHANNEL r

#ifdef UNITY_STEREO_INSTANCING_ENABLED
    // With stereo instancing a screen texture is an array with one slice per eye.
    #define LITLAB_SCREEN_TEXTURE(name) UNITY_DECLARE_TEX2DARRAY(name)
    #define LITLAB_SCREEN_TEXTURE_END
    #define LITLAB_SCREEN_TEXTURE_MS(name) UNITY_DECLARE_TEX2DARRAY_MS(name)
    #define LITLAB_SCREEN_READ(name, uv) UNITY_SAMPLE_TEX2DARRAY(name, float3((uv).xy, unity_StereoEyeIndex))
    #define LITLAB_SCREEN_READ_PROJ(name, uv) LITLAB_SCREEN_READ(name, (uv).xy / (uv).w)
    #define LITLAB_SCREEN_READ_LOD(name, uv) UNITY_SAMPLE_TEX2DARRAY_LOD(name, float3((uv).xy, unity_StereoEyeIndex), (uv).w)
#else
    #define LITLAB_SCREEN_TEXTURE(name) sampler2D name
    #define LITLAB_SCREEN_TEXTURE_END ;
    #define LITLAB_SCREEN_TEXTURE_MS(name) Texture2DMS<float> name;
    #define LITLAB_SCREEN_READ(name, uv) tex2D(name, uv)
    #define LITLAB_SCREEN_READ_PROJ(name, uv) tex2Dproj(name, uv)
    #define LITLAB_SCREEN_READ_LOD(name, uv) tex2Dlod(name, uv)
#endif

// Declares a screen-sized colour texture, such as an image effect's input.
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) LITLAB_SCREEN_TEXTURE(name) LITLAB_SCREEN_TEXTURE_END
// Reads a texture declared with UNITY_DECLARE_SCREENSPACE_TEXTURE.
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) LITLAB_SCREEN_READ(name, uv)
// Declares the screen-sized mask of a directional light's shadows.
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(name) LITLAB_SCREEN_TEXTURE(name)
// Reads the shadow mask at a ComputeScreenPos coordinate: 1 is lit.
#define UNITY_SAMPLE_SCREEN_SHADOW(name, screenPos) LITLAB_SCREEN_READ_PROJ(name, screenPos).r

// Declares a depth texture, such as _CameraDepthTexture.
#define UNITY_DECLARE_DEPTH_TEXTURE(name) LITLAB_SCREEN_TEXTURE(name)
// Declares a multisampled depth texture.
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(name) LITLAB_SCREEN_TEXTURE_MS(name)
// The stored, non-linear depth at `uv`. LinearEyeDepth turns it into a distance.
#define SAMPLE_DEPTH_TEXTURE(name, uv) (LITLAB_SCREEN_READ(name, uv).r)
// The stored depth at uv.xy / uv.w, as for a ComputeScreenPos coordinate.
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, uv) (LITLAB_SCREEN_READ_PROJ(name, uv).r)
// The stored depth at uv.xy in mip level uv.w.
#define SAMPLE_DEPTH_TEXTURE_LOD(name, uv) (LITLAB_SCREEN_READ_LOD(name, uv).r)
// SAMPLE_DEPTH_TEXTURE, with all four channels.
#define SAMPLE_RAW_DEPTH_TEXTURE(name, uv) (LITLAB_SCREEN_READ(name, uv))
// SAMPLE_DEPTH_TEXTURE_PROJ, with all four channels.
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(name, uv) (LITLAB_SCREEN_READ_PROJ(name, uv))
// SAMPLE_DEPTH_TEXTURE_LOD, with all four channels.
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(name, uv) (LITLAB_SCREEN_READ_LOD(name, uv))
// The depth that a cube map stores in a direction.
#define SAMPLE_DEPTH_CUBE_TEXTURE(name, direction) (texCUBE(name, direction).r)

// Declares a shadow map and its comparison sampler.
#define UNITY_DECLARE_SHADOWMAP(name) Texture2D name; SamplerComparisonState sampler##name
// Declares a point light's shadow cube and its comparison sampler.
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(name) TextureCube name; SamplerComparisonState sampler##name
// Compares depth coord.z with the shadow map at coord.xy: 1 is lit.
#define UNITY_SAMPLE_SHADOW(name, coord) name.SampleCmpLevelZero(sampler##name, (coord).xy, (coord).z)
// UNITY_SAMPLE_SHADOW after dividing by coord.w.
#define UNITY_SAMPLE_SHADOW_PROJ(name, coord) name.SampleCmpLevelZero(sampler##name, (coord).xy / (coord).w, (coord).z / (coord).w)
// Compares depth coord.w with the shadow cube in direction coord.xyz: 1 is lit.
#define UNITY_SAMPLE_TEXCUBE_SHADOW(name, coord) name.SampleCmpLevelZero(sampler##name, (coord).xyz, (coord).w)

#define LITLAB_FRAMEBUFFER_INPUT(type, n) type _UnityFBInput##n; float4 _UnityFBInput##n##_TexelSize
// Declares input attachment `n` of a render pass.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT(n) LITLAB_FRAMEBUFFER_INPUT(Texture2D, n)
// Declares input attachment `n` of a render pass.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF(n) LITLAB_FRAMEBUFFER_INPUT(Texture2D, n)
// Declares input attachment `n`, holding integers.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_INT(n) LITLAB_FRAMEBUFFER_INPUT(Texture2D<int4>, n)
// Declares input attachment `n`, holding unsigned integers.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT(n) LITLAB_FRAMEBUFFER_INPUT(Texture2D<uint4>, n)
// Reads input attachment `n` at a pixel position.
#define UNITY_READ_FRAMEBUFFER_INPUT(n, pixel) _UnityFBInput##n.Load(uint3(pixel.xy, 0))
// Declares a multisampled input attachment.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_FLOAT_MS(n) LITLAB_FRAMEBUFFER_INPUT(Texture2DMS<float4>, n)
// Declares a multisampled input attachment.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_HALF_MS(n) LITLAB_FRAMEBUFFER_INPUT(Texture2DMS<float4>, n)
// Declares a multisampled input attachment of integers.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_INT_MS(n) LITLAB_FRAMEBUFFER_INPUT(Texture2DMS<int4>, n)
// Declares a multisampled input attachment of unsigned integers.
#define UNITY_DECLARE_FRAMEBUFFER_INPUT_UINT_MS(n) LITLAB_FRAMEBUFFER_INPUT(Texture2DMS<uint4>, n)
// Reads one sample of input attachment `n` at a pixel position.
#define UNITY_READ_FRAMEBUFFER_INPUT_MS(n, index, pixel) _UnityFBInput##n.Load(uint2(pixel.xy), index)
