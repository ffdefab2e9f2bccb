// The platform layer, which Common.hlsl brings in. The one platform is desktop Direct3D 11.

// Row 0 of a render target is its top row.
#define UNITY_UV_STARTS_AT_TOP 1
// Depth is 1 at the near plane and 0 at the far plane.
#define UNITY_REVERSED_Z 1
// Clip-space z/w at the near plane.
#define UNITY_NEAR_CLIP_VALUE (1.0)
// The depth buffer's value at the far plane.
#define UNITY_RAW_FAR_CLIP_VALUE (0.0)
// A resource may name its register.
#define PLATFORM_SUPPORTS_EXPLICIT_BINDING
// A writable texture of bytes must be declared `unorm`.
#define PLATFORM_NEEDS_UNORM_UAV_SPECIFIER
// A fragment program may use the Interlocked functions.
#define PLATFORM_SUPPORTS_BUFFER_ATOMICS_IN_PIXEL_SHADER
// A fragment program may read SV_PrimitiveID.
#define PLATFORM_SUPPORTS_PRIMITIVE_ID_IN_PIXEL_SHADER

// The semantic of the vertex's number.
#define VERTEXID_SEMANTIC SV_VertexID
// The semantic of the instance's number.
#define INSTANCEID_SEMANTIC SV_InstanceID
// The semantic of a fragment input that tells the two sides of a triangle apart.
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
// The type of a FRONT_FACE_SEMANTIC input.
#define FRONT_FACE_TYPE bool
// Picks one of two values by a FRONT_FACE_SEMANTIC input.
#define IS_FRONT_VFACE(facing, front, back) ((facing) ? (front) : (back))
#ifdef _CONSERVATIVE_DEPTH_OFFSET
    // What SV_POSITION needs in a fragment program that writes DEPTH_OFFSET_SEMANTIC.
    #define SV_POSITION_QUALIFIERS linear noperspective centroid
    // The semantic of a depth output that only moves away from the camera.
    #define DEPTH_OFFSET_SEMANTIC SV_DepthLessEqual
#else
    // What SV_POSITION needs in a fragment program that writes DEPTH_OFFSET_SEMANTIC.
    #define SV_POSITION_QUALIFIERS
    // The semantic of a depth output.
    #define DEPTH_OFFSET_SEMANTIC SV_Depth
#endif

// Opens a constant buffer. The SRP Batcher wants all of a material's numbers in one named UnityPerMaterial.
#define CBUFFER_START(name) cbuffer name {
// Closes CBUFFER_START.
#define CBUFFER_END };

// Before `if`: run only the side that is taken.
#define UNITY_BRANCH [branch]
// Before `if`: run both sides and pick a result.
#define UNITY_FLATTEN [flatten]
// Before a loop: write its iterations out.
#define UNITY_UNROLL [unroll]
// Before a loop: write at most this many of its iterations out.
#define UNITY_UNROLLX(count) [unroll(count)]
// Before a loop: keep it a loop.
#define UNITY_LOOP [loop]

// Fills the variable `name` with zeros.
#define ZERO_INITIALIZE(type, name) name = (type)0;
// Fills the array `name` with zeros.
#define ZERO_INITIALIZE_ARRAY(type, name, count) \
    { for (int litlabAt = 0; litlabAt < count; litlabAt++) name[litlabAt] = (type)0; }

#include "../litlab/Textures.hlsl"
