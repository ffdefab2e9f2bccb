// The platform layer. Every CGPROGRAM gets it without asking. The one platform is desktop Direct3D 11.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

// The compiler speaks HLSL, not Cg.
#define UNITY_COMPILER_HLSL
// Row 0 of a render target is its top row.
#define UNITY_UV_STARTS_AT_TOP 1
// Depth is 1 at the near plane and 0 at the far plane.
#define UNITY_REVERSED_Z 1
// Clip-space z/w at the near plane.
#define UNITY_NEAR_CLIP_VALUE (1.0)
// The depth buffer can be read while it is bound.
#define UNITY_SUPPORT_DEPTH_FETCH 1
// How many render targets a pass may write.
#define UNITY_ALLOWED_MRT_COUNT 8
// Hull and domain functions are accepted.
#define UNITY_CAN_COMPILE_TESSELLATION 1
// Textures and samplers are separate objects.
#define UNITY_SEPARATE_TEXTURE_SAMPLER
// The sampler compares shadow depths itself.
#define SHADOWS_NATIVE
// For #if: true from `#pragma target 3.0` upward.
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#if SHADER_TARGET >= 30
    // A branch that neighbouring pixels agree on is cheap.
    #define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#endif
#ifdef STEREO_INSTANCING_ON
    // Both eyes are drawn in one call, as two instances.
    #define UNITY_STEREO_INSTANCING_ENABLED
#endif

// Keywords of older versions, derived from today's.
#ifndef LIGHTMAP_ON
    // The object has no baked lightmap.
    #define LIGHTMAP_OFF 1
#endif
#ifndef DIRLIGHTMAP_COMBINED
    // Lightmaps hold no direction.
    #define DIRLIGHTMAP_OFF 1
#endif
#ifndef DYNAMICLIGHTMAP_ON
    // The object has no realtime lightmap.
    #define DYNAMICLIGHTMAP_OFF 1
#endif
#if defined(UNITY_COLORSPACE_GAMMA) && !defined(UNITY_NO_LINEAR_COLORSPACE)
    // Older name of UNITY_COLORSPACE_GAMMA.
    #define UNITY_NO_LINEAR_COLORSPACE 1
#endif
#ifdef UNITY_HDR_ON
    // Older name of UNITY_HDR_ON.
    #define HDR_LIGHT_PREPASS_ON 1
#endif

// A low-precision number. On desktop it is a full 32-bit float and never clamps.
#define fixed half
// Two `fixed` numbers; full floats on desktop.
#define fixed2 half2
// Three `fixed` numbers; full floats on desktop.
#define fixed3 half3
// Four `fixed` numbers; full floats on desktop.
#define fixed4 half4
// A 2x2 matrix of `fixed`.
#define fixed2x2 half2x2
// A 3x3 matrix of `fixed`.
#define fixed3x3 half3x3
// A 4x4 matrix of `fixed`.
#define fixed4x4 half4x4

// Opens a constant buffer; its members are ordinary uniforms.
#define CBUFFER_START(name) cbuffer name {
// Closes CBUFFER_START.
#define CBUFFER_END };
// Opens a constant buffer that all shaders share.
#define GLOBAL_CBUFFER_START(name) CBUFFER_START(name)
// Closes GLOBAL_CBUFFER_START.
#define GLOBAL_CBUFFER_END CBUFFER_END
// CBUFFER_START; only Vulkan uses the slot.
#define CBUFFER_START_WITH_BINDING(name, set, slot) CBUFFER_START(name)
// A plain declaration; only Vulkan uses the slot.
#define DECL_WITH_BINDING(type, name, set, slot) type name
// Marks a sampler parameter for consoles; nothing here.
#define SAMPLER_UNIFORM
// Asks OpenGL ES for a blend equation; nothing here.
#define UNITY_REQUIRE_ADVANCED_BLEND(mode)

// Fills the struct variable `name` with zeros.
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
// Declares the clip-space position field of a vertex output.
#define UNITY_POSITION(name) float4 name : SV_POSITION
// The type of a VPOS input.
#define UNITY_VPOS_TYPE float4
// Cg's name for the VPOS semantic.
#define WPOS VPOS
// Cg's name for the FOG semantic.
#define FOGC FOG

// Before `if`: run only the side that is taken.
#define UNITY_BRANCH [branch]
// Before `if`: run both sides and pick a result.
#define UNITY_FLATTEN [flatten]
// Before a loop: write its iterations out.
#define UNITY_UNROLL [unroll]
// Before a loop: keep it a loop.
#define UNITY_LOOP [loop]
// Before a loop: optimise it less, to compile sooner.
#define UNITY_FASTOPT [fastopt]

// Tessellation attribute: the kind of patch.
#define UNITY_domain domain
// Tessellation attribute: how edges are divided.
#define UNITY_partitioning partitioning
// Tessellation attribute: the primitives that come out.
#define UNITY_outputtopology outputtopology
// Tessellation attribute: the function that gives the factors.
#define UNITY_patchconstantfunc patchconstantfunc
// Tessellation attribute: control points per patch.
#define UNITY_outputcontrolpoints outputcontrolpoints

#include "litlab/Textures.cginc"
#include "litlab/ScreenTextures.cginc"

#endif
