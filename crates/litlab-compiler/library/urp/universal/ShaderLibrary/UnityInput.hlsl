// The uniforms that the engine sets: time, the camera, the object, ambient light, fog and baked lighting.
#ifndef UNIVERSAL_SHADER_VARIABLES_INCLUDED
#define UNIVERSAL_SHADER_VARIABLES_INCLUDED

#include "litlab/Versions.hlsl"

// ---- Time

// Seconds since the scene was loaded: (t/20, t, 2t, 3t).
float4 _Time;
// Sines of (t/8, t/4, t/2, t).
float4 _SinTime;
// Cosines of (t/8, t/4, t/2, t).
float4 _CosTime;
// Length of the last frame: (dt, 1/dt, smoothed dt, 1/smoothed dt).
float4 unity_DeltaTime;
// (t, sin t, cos t, 0).
float4 _TimeParameters;
#if LITLAB_NAMES_SINCE(1500)
    // _TimeParameters, a frame ago.
    LITLAB_VERSIONED float4 _LastTimeParameters;
#endif

// ---- Camera

#ifdef STEREO_INSTANCING_ON
    #define UNITY_STEREO_INSTANCING_ENABLED
#endif
#if defined(UNITY_STEREO_INSTANCING_ENABLED) || defined(UNITY_STEREO_MULTIVIEW_ENABLED) \
    || (defined(UNITY_SINGLE_PASS_STEREO) && LITLAB_URP_VERSION < 1700)
    #include "litlab/StereoCamera.hlsl"
#else
    // The camera's position in world space.
    float3 _WorldSpaceCameraPos;
    // World to view space; see UNITY_MATRIX_V.
    float4x4 unity_MatrixV;
    // View to world space; see UNITY_MATRIX_I_V.
    float4x4 unity_MatrixInvV;
    // View to clip space; see UNITY_MATRIX_P.
    float4x4 glstate_matrix_projection;
    // Clip to view space; see UNITY_MATRIX_I_P.
    float4x4 unity_MatrixInvP;
    // World to clip space; see UNITY_MATRIX_VP.
    float4x4 unity_MatrixVP;
    // Clip to world space; see UNITY_MATRIX_I_VP.
    float4x4 unity_MatrixInvVP;
    // The camera's projection in OpenGL form: z from -1 to 1, never flipped.
    float4x4 unity_CameraProjection;
    // The inverse of unity_CameraProjection.
    float4x4 unity_CameraInvProjection;
    // World space to the camera's frame, which looks along +Z (view space looks along -Z).
    float4x4 unity_WorldToCamera;
    // The camera's frame, looking along +Z, to world space.
    float4x4 unity_CameraToWorld;
    // An eye's part of a double-wide target: scale (xy) and offset (zw).
    float4 unity_StereoScaleOffset;
    // The eye being drawn; 0 without stereo.
    int unity_StereoEyeIndex;
#endif

// (-1 if the projection is flipped else 1, near, far, 1/far).
float4 _ProjectionParams;
// The camera's size in pixels: (width, height, 1 + 1/width, 1 + 1/height).
float4 _ScreenParams;
// The target's size in pixels, after the render scale: (width, height, 1/width, 1/height).
float4 _ScreenSize;
// Terms that linearise depth: (far/near - 1, 1, 1/near - 1/far, 1/far).
float4 _ZBufferParams;
// An orthographic camera's (half width, half height, unused, 1); w is 0 in perspective.
float4 unity_OrthoParams;
// The frustum's planes in world space: left, right, bottom, top, near, far.
float4 unity_CameraWorldClipPlanes[6];
// Scale and offset of a copy's coordinates.
float4 _ScaleBias;
// x and y scale and offset a pixel's row, so that it counts the same way in every target.
float4 _ScaleBiasRt;
// How much of its textures the camera uses: xy in this frame, zw in the last.
extern float4 _RTHandleScale;
// World to clip space for motion vectors: a frame ago, and now without jitter.
float4x4 _PrevViewProjMatrix, _NonJitteredViewProjMatrix;
// Declared by URP but never set; use the UNITY_MATRIX macros.
float4x4 _ViewMatrix, _ProjMatrix, _ViewProjMatrix, _InvViewMatrix, _InvProjMatrix, _InvViewProjMatrix;
// Declared by URP but never set.
float4 _InvProjParam, _FrustumPlanes[6];
// An old uniform; use UNITY_MATRIX_T_MV.
float4x4 glstate_matrix_transpose_modelview0;

// A projection with the four entries that are always 0 written as such.
float4x4 OptimizeProjectionMatrix(float4x4 projection)
{
    projection._12_21_41_42 = 0;
    return projection;
}

// ---- Object

CBUFFER_START(UnityPerDraw)
// Object to world space: the model matrix.
float4x4 unity_ObjectToWorld;
// World to object space: the inverse of the model matrix.
float4x4 unity_WorldToObject;
// x is how far a level of detail has faded in; y is that in 16 steps.
float4 unity_LODFade;
// w is -1 if the transform mirrors the object, else 1.
real4 unity_WorldTransformParams;
// x holds the bits of the renderer's layer mask.
float4 unity_RenderingLayer;
// y is the object's number of additional lights; z is 1 if the main light shines on it. Forward+ does not set it.
half4 unity_LightData;
// Where the object's additional lights are in the arrays.
half4 unity_LightIndices[2];
// Baked shadows of up to four lights, from light probes.
float4 unity_ProbesOcclusion;
// How to decode a reflection probe, for DecodeHDREnvironment.
real4 unity_SpecCube0_HDR, unity_SpecCube1_HDR;
// The upper corner of a reflection probe's box; w is its blend distance.
float4 unity_SpecCube0_BoxMax, unity_SpecCube1_BoxMax;
// The lower corner of a reflection probe's box. The second probe's w is the sign of how much more the first matters.
float4 unity_SpecCube0_BoxMin, unity_SpecCube1_BoxMin;
// Where a reflection probe was captured; w is positive if it uses box projection.
float4 unity_SpecCube0_ProbePosition, unity_SpecCube1_ProbePosition;
// The object's part of its lightmap: scale (xy) and offset (zw).
float4 unity_LightmapST, unity_DynamicLightmapST;
// Ambient light as spherical harmonics: the linear (xyz) and constant (w) terms of one channel.
real4 unity_SHAr, unity_SHAg, unity_SHAb;
// Ambient light as spherical harmonics: four quadratic terms of one channel.
real4 unity_SHBr, unity_SHBg, unity_SHBb;
// Ambient light as spherical harmonics: the last quadratic term of each channel.
real4 unity_SHC;
// The object's matrices, a frame ago.
float4x4 unity_MatrixPreviousM, unity_MatrixPreviousMI;
// x is 1 if the mesh has last frame's positions; y is 0 if the object is to show no motion.
float4 unity_MotionVectorsParams;
#if LITLAB_NAMES_SINCE(1300)
    // A corner of the object's bounding box in world space.
    LITLAB_VERSIONED float4 unity_RendererBounds_Min, unity_RendererBounds_Max;
#endif
#if LITLAB_NAMES_SINCE(1500)
    // A Sprite Renderer's colour.
    LITLAB_VERSIONED float4 unity_SpriteColor;
    // xy are -1 where a sprite is flipped, else 1.
    LITLAB_VERSIONED float4 unity_SpriteProps;
#endif
#if LITLAB_NAMES_SINCE(1702)
    // A reflection probe's rotation, as a quaternion.
    LITLAB_VERSIONED float4 unity_SpecCube0_Rotation, unity_SpecCube1_Rotation;
    // The number that a script gave the renderer.
    #define unity_RendererUserValue asuint(unity_RenderingLayer.y)
#endif
CBUFFER_END

// ---- Ambient light and fog

// Half of the ambient colour.
real4 glstate_lightmodel_ambient;
// The ambient colour; SampleSH gives what the scene really uses.
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)
// One of the three colours of gradient ambient light.
real4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround;
// The average colour of the sky's reflection.
real4 unity_IndirectSpecColor;
// The colour of real-time shadows in subtractive mode.
real4 unity_ShadowColor;
// (density/sqrt(ln 2), density/ln 2, -1/(end - start), end/(end - start)).
float4 unity_FogParams;
// The fog's colour.
real4 unity_FogColor;

// ---- Baked lighting

// The object's reflection probe, or the sky. Rougher reflections are in smaller mip levels.
TEXTURECUBE(unity_SpecCube0);
// The reflection probe that is blended with unity_SpecCube0.
TEXTURECUBE(unity_SpecCube1);
// Baked light.
TEXTURE2D(unity_Lightmap);
// The main direction of baked light.
TEXTURE2D(unity_LightmapInd);
// Light from real-time global illumination.
TEXTURE2D(unity_DynamicLightmap);
// The main direction of the light in unity_DynamicLightmap.
TEXTURE2D(unity_DynamicDirectionality);
// Baked shadows of up to four lights.
TEXTURE2D(unity_ShadowMask);
// All of a scene's maps in one array, for Entities Graphics.
Texture2DArray unity_Lightmaps, unity_LightmapsInd, unity_ShadowMasks;
SamplerState samplerunity_SpecCube0, samplerunity_SpecCube1, samplerunity_Lightmap, samplerunity_Lightmaps,
    samplerunity_DynamicLightmap, samplerunity_ShadowMask, samplerunity_ShadowMasks;

#endif
