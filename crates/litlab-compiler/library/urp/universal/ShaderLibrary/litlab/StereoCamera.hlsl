// Part of UnityInput.hlsl: in stereo variants each camera value is a pair, indexed by the eye.
#ifndef LITLAB_STEREO_CAMERA_INCLUDED
#define LITLAB_STEREO_CAMERA_INCLUDED

// Camera values come in pairs, one per eye.
#define USING_STEREO_MATRICES

#ifdef UNITY_SINGLE_PASS_STEREO
    // The eye being drawn.
    int unity_StereoEyeIndex;
#else
    // The eye being drawn, set by UNITY_SETUP_INSTANCE_ID.
    static uint unity_StereoEyeIndex;
#endif

// Each eye's position in world space.
float3 unity_StereoWorldSpaceCameraPos[2];
// Each eye's part of a double-wide target: scale (xy) and offset (zw).
float4 unity_StereoScaleOffset[2];
// Each eye's view, projection and view-projection matrix.
float4x4 unity_StereoMatrixV[2], unity_StereoMatrixP[2], unity_StereoMatrixVP[2];
// The inverse of each eye's view, projection and view-projection matrix.
float4x4 unity_StereoMatrixInvV[2], unity_StereoMatrixInvP[2], unity_StereoMatrixInvVP[2];
// Each eye's projection in OpenGL form, and its inverse.
float4x4 unity_StereoCameraProjection[2], unity_StereoCameraInvProjection[2];
// Each eye's matrices for motion vectors.
extern float4x4 _PrevViewProjMatrixStereo[2], _NonJitteredViewProjMatrixStereo[2];

#define _WorldSpaceCameraPos unity_StereoWorldSpaceCameraPos[unity_StereoEyeIndex]
#define unity_MatrixV unity_StereoMatrixV[unity_StereoEyeIndex]
#define unity_MatrixInvV unity_StereoMatrixInvV[unity_StereoEyeIndex]
#define glstate_matrix_projection unity_StereoMatrixP[unity_StereoEyeIndex]
#define unity_MatrixInvP unity_StereoMatrixInvP[unity_StereoEyeIndex]
#define unity_MatrixVP unity_StereoMatrixVP[unity_StereoEyeIndex]
#define unity_MatrixInvVP unity_StereoMatrixInvVP[unity_StereoEyeIndex]
#define unity_CameraProjection unity_StereoCameraProjection[unity_StereoEyeIndex]
#define unity_CameraInvProjection unity_StereoCameraInvProjection[unity_StereoEyeIndex]
#define unity_WorldToCamera unity_MatrixV
#define unity_CameraToWorld unity_MatrixInvV

#endif
