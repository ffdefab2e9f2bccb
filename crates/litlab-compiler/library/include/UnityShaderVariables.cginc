// The uniforms that the engine sets. Every CGPROGRAM gets them without asking.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"

// ---- Time

// Seconds since the scene was loaded: (t/20, t, 2t, 3t).
float4 _Time;
// Sines of (t/8, t/4, t/2, t).
float4 _SinTime;
// Cosines of (t/8, t/4, t/2, t).
float4 _CosTime;
// Length of the last frame: (dt, 1/dt, smoothed dt, 1/smoothed dt).
float4 unity_DeltaTime;

// ---- Camera

#if defined(UNITY_SINGLE_PASS_STEREO) || defined(UNITY_STEREO_INSTANCING_ENABLED)
    #include "litlab/StereoCamera.cginc"
#else
    // The camera's position in world space.
    float3 _WorldSpaceCameraPos;
    // World to view space; see UNITY_MATRIX_V.
    float4x4 unity_MatrixV;
    // View to world space; see UNITY_MATRIX_I_V.
    float4x4 unity_MatrixInvV;
    // View to clip space; see UNITY_MATRIX_P.
    float4x4 glstate_matrix_projection;
    // World to clip space; see UNITY_MATRIX_VP.
    float4x4 unity_MatrixVP;
    // The camera's projection in OpenGL form: z from -1 to 1, never flipped.
    float4x4 unity_CameraProjection;
    // The inverse of unity_CameraProjection.
    float4x4 unity_CameraInvProjection;
    // World space to the camera's frame, which looks along +Z (view space looks along -Z).
    float4x4 unity_WorldToCamera;
    // The camera's frame, looking along +Z, to world space.
    float4x4 unity_CameraToWorld;
    // The eye being drawn; 0 without stereo.
    int unity_StereoEyeIndex;
#endif

// (-1 if the projection is flipped else 1, near, far, 1/far).
float4 _ProjectionParams;
// The target's size in pixels: (width, height, 1 + 1/width, 1 + 1/height).
float4 _ScreenParams;
// Terms that linearise depth: (far/near - 1, 1, 1/near - 1/far, 1/far).
float4 _ZBufferParams;
// An orthographic camera's (half width, half height, unused, 1); w is 0 in perspective.
float4 unity_OrthoParams;
// The frustum's planes in world space: left, right, bottom, top, near, far.
float4 unity_CameraWorldClipPlanes[6];

// ---- Object

// Object to world space: the model matrix.
float4x4 unity_ObjectToWorld;
// World to object space: the inverse of the model matrix.
float4x4 unity_WorldToObject;
// w is -1 if the transform mirrors the object, else 1.
float4 unity_WorldTransformParams;
// x is how far a level of detail has faded in; y is that in 16 steps.
float4 unity_LODFade;
// x holds the bits of the renderer's layer mask.
float4 unity_RenderingLayer;
// An old uniform; use UNITY_MATRIX_T_MV.
float4x4 glstate_matrix_transpose_modelview0;

// Object to clip space; see UNITY_MATRIX_MVP.
static float4x4 unity_MatrixMVP = mul(unity_MatrixVP, unity_ObjectToWorld);
// Object to view space; see UNITY_MATRIX_MV.
static float4x4 unity_MatrixMV = mul(unity_MatrixV, unity_ObjectToWorld);
// See UNITY_MATRIX_T_MV.
static float4x4 unity_MatrixTMV = transpose(unity_MatrixMV);
// See UNITY_MATRIX_IT_MV.
static float4x4 unity_MatrixITMV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));

// Object to world space.
#define UNITY_MATRIX_M unity_ObjectToWorld
// World to view space, in which the camera looks along -Z.
#define UNITY_MATRIX_V unity_MatrixV
// View to world space.
#define UNITY_MATRIX_I_V unity_MatrixInvV
// View to clip space.
#define UNITY_MATRIX_P glstate_matrix_projection
// World to clip space.
#define UNITY_MATRIX_VP unity_MatrixVP
// Object to view space.
#define UNITY_MATRIX_MV unity_MatrixMV
// Object to clip space. UnityObjectToClipPos does the same for a position.
#define UNITY_MATRIX_MVP unity_MatrixMVP
// The transpose of UNITY_MATRIX_MV.
#define UNITY_MATRIX_T_MV unity_MatrixTMV
// The inverse transpose of UNITY_MATRIX_MV: takes normals from object to view space.
#define UNITY_MATRIX_IT_MV unity_MatrixITMV
// A fixed-function texture matrix; always the identity.
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
// A fixed-function texture matrix; always the identity.
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
// A fixed-function texture matrix; always the identity.
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
// A fixed-function texture matrix; always the identity.
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// ---- The pass's own light

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    // This variant is compiled for a directional light.
    #define USING_DIRECTIONAL_LIGHT
#endif

// A directional light's (direction to the light, 0), or another light's (position, 1), in world space.
float4 _WorldSpaceLightPos0;
// A point light's (position, 1/range).
float4 _LightPositionRange;
// A point light's shadow projection: (far/(near - far), near*far/(near - far), bias, depth scale).
float4 _LightProjectionParams;

// ---- Vertex lights

// World x of the four vertex lights of a ForwardBase pass.
float4 unity_4LightPosX0;
// World y of the four vertex lights of a ForwardBase pass.
float4 unity_4LightPosY0;
// World z of the four vertex lights of a ForwardBase pass.
float4 unity_4LightPosZ0;
// 25/range² of the four vertex lights: each falls off as 1/(1 + distance² * this).
half4 unity_4LightAtten0;
// Colours of the vertex lights: four in a ForwardBase pass, eight in a Vertex pass.
half4 unity_LightColor[8];
// Vertex passes: each light's view-space (position, 1), or (direction to it, 0).
float4 unity_LightPosition[8];
// Vertex passes: (cosine of the cone's edge, 1/width of its fade, 25/range², range²).
half4 unity_LightAtten[8];
// Vertex passes: each spot light's axis in view space.
float4 unity_SpotDirection[8];
// Old names of the vertex lights' colours; use unity_LightColor.
half3 unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;

// ---- Ambient light and fog

// Half of the ambient colour; see UNITY_LIGHTMODEL_AMBIENT.
fixed4 glstate_lightmodel_ambient;
// The flat ambient colour. Light from a skybox arrives only through ShadeSH9.
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)
// Gradient ambient: the colour from above.
fixed4 unity_AmbientSky;
// Gradient ambient: the colour from the sides.
fixed4 unity_AmbientEquator;
// Gradient ambient: the colour from below.
fixed4 unity_AmbientGround;
// The colour that stands in for reflections when a material turns them off.
fixed4 unity_IndirectSpecColor;
// Spherical harmonics, red: weights of (x, y, z, 1).
half4 unity_SHAr;
// Spherical harmonics, green: weights of (x, y, z, 1).
half4 unity_SHAg;
// Spherical harmonics, blue: weights of (x, y, z, 1).
half4 unity_SHAb;
// Spherical harmonics, red: weights of (xy, yz, zz, zx).
half4 unity_SHBr;
// Spherical harmonics, green: weights of (xy, yz, zz, zx).
half4 unity_SHBg;
// Spherical harmonics, blue: weights of (xy, yz, zz, zx).
half4 unity_SHBb;
// Spherical harmonics: the colour that weights xx - yy.
half4 unity_SHC;
// The fog's colour.
fixed4 unity_FogColor;
// (density/sqrt(ln 2), density/ln 2, -1/(end - start), end/(end - start)).
float4 unity_FogParams;

// ---- Shadows

// World space to the shadow map: one matrix per cascade, or [0] for a spot light.
float4x4 unity_WorldToShadow[4];
// (1 - shadow strength, far/shadow distance, fade slope, fade offset).
half4 _LightShadowData;
// For casters: (depth bias, 1 to flatten onto the near plane, normal bias, unused).
float4 unity_LightShadowBias;
// The point from which shadows fade; w is 1 to fade by distance, 0 by depth.
float4 unity_ShadowFadeCenterAndType;
// Each cascade's bounding sphere: (centre, radius²).
float4 unity_ShadowSplitSpheres[4];
// The four cascades' squared radii.
float4 unity_ShadowSplitSqRadii;
// The view depth at which each cascade starts.
float4 _LightSplitsNear;
// The view depth at which each cascade ends.
float4 _LightSplitsFar;
// The darkest that a realtime shadow may make a subtractive lightmap.
fixed4 unity_ShadowColor;

// ---- Reflection probes

// The reflection cube map, blurred more at each mip level.
UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
// What DecodeHDR needs for unity_SpecCube0.
half4 unity_SpecCube0_HDR;
// The first probe's position; w > 0 turns box projection on.
float4 unity_SpecCube0_ProbePosition;
// The low corner of the first probe's box; w is its weight against the second probe.
float4 unity_SpecCube0_BoxMin;
// The high corner of the first probe's box.
float4 unity_SpecCube0_BoxMax;
// The second reflection probe. It shares the sampler of unity_SpecCube0.
UNITY_DECLARE_TEXCUBE_NOSAMPLER(unity_SpecCube1);
// What DecodeHDR needs for unity_SpecCube1.
half4 unity_SpecCube1_HDR;
// The second probe's position; w > 0 turns box projection on.
float4 unity_SpecCube1_ProbePosition;
// The low corner of the second probe's box.
float4 unity_SpecCube1_BoxMin;
// The high corner of the second probe's box.
float4 unity_SpecCube1_BoxMax;

// ---- Baked lighting. litlab bakes nothing: these exist so that shaders which name them compile.

// The baked lightmap.
UNITY_DECLARE_TEX2D(unity_Lightmap);
// The baked light's main direction. It shares the sampler of unity_Lightmap.
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_LightmapInd);
// Scale (xy) and offset (zw) from the second UV set to unity_Lightmap.
float4 unity_LightmapST;
// The realtime lightmap.
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
// The realtime light's main direction. It shares the sampler of unity_DynamicLightmap.
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_DynamicDirectionality);
// The normals for which the realtime lightmap was worked out.
UNITY_DECLARE_TEX2D_NOSAMPLER(unity_DynamicNormal);
// Scale (xy) and offset (zw) from the third UV set to unity_DynamicLightmap.
float4 unity_DynamicLightmapST;
// Baked shadows of up to four lights, one per channel.
UNITY_DECLARE_TEX2D(unity_ShadowMask);
// Picks the current light's channel of unity_ShadowMask.
fixed4 unity_OcclusionMaskSelector;
// Baked shadows of up to four lights at the object's light probe.
fixed4 unity_ProbesOcclusion;

#if defined(UNITY_LIGHT_PROBE_PROXY_VOLUME) && !defined(UNITY_NO_LPPV)
    #undef UNITY_LIGHT_PROBE_PROXY_VOLUME
    // Light probe proxy volumes are available.
    #define UNITY_LIGHT_PROBE_PROXY_VOLUME 1
    // The probe volume: red, green and blue harmonics and occlusion, side by side along x.
    UNITY_DECLARE_TEX3D(unity_ProbeVolumeSH);
    // (1 if the object uses a volume, 1 if it has its own space, texel width, unused).
    float4 unity_ProbeVolumeParams;
    // World space to the probe volume's space.
    float4x4 unity_ProbeVolumeWorldToObject;
    // The probe volume's low corner.
    float3 unity_ProbeVolumeMin;
    // One over the probe volume's size.
    float3 unity_ProbeVolumeSizeInv;

    // Reads quarter 0 to 3 of the probe volume, without bleeding into its neighbours.
    half4 litlab_ReadProbeVolume(float3 worldPos, float quarter)
    {
        if (unity_ProbeVolumeParams.y == 1)
            worldPos = mul(unity_ProbeVolumeWorldToObject, float4(worldPos, 1)).xyz;
        float3 uvw = (worldPos - unity_ProbeVolumeMin) * unity_ProbeVolumeSizeInv;
        float margin = unity_ProbeVolumeParams.z / 2;
        uvw.x = quarter / 4 + clamp(uvw.x / 4, margin, 0.25 - margin);
        return UNITY_SAMPLE_TEX3D_LOD(unity_ProbeVolumeSH, uvw, 0);
    }
#else
    #undef UNITY_LIGHT_PROBE_PROXY_VOLUME
    // Light probe proxy volumes are not available.
    #define UNITY_LIGHT_PROBE_PROXY_VOLUME 0
#endif

#endif
