// Part of UnityShaderVariables.cginc: in stereo variants each camera value is a pair, indexed by the eye.

// Camera values come in pairs, one per eye.
#define USING_STEREO_MATRICES

#ifdef UNITY_STEREO_INSTANCING_ENABLED
    // The eye being drawn, set by UNITY_SETUP_INSTANCE_ID.
    static uint unity_StereoEyeIndex;
#else
    // The eye being drawn.
    int unity_StereoEyeIndex;
#endif

// Each eye's position in world space.
float3 unity_StereoWorldSpaceCameraPos[2];
// Each eye's part of a double-wide target: scale (xy) and offset (zw).
float4 unity_StereoScaleOffset[2];
// Each eye's view, inverse view, projection and view-projection matrix.
float4x4 unity_StereoMatrixV[2], unity_StereoMatrixInvV[2], unity_StereoMatrixP[2], unity_StereoMatrixVP[2];
// Each eye's projection in OpenGL form, and its inverse.
float4x4 unity_StereoCameraProjection[2], unity_StereoCameraInvProjection[2];
// World space to each eye's frame, and back.
float4x4 unity_StereoWorldToCamera[2], unity_StereoCameraToWorld[2];

// The current eye's position in world space.
#define _WorldSpaceCameraPos unity_StereoWorldSpaceCameraPos[unity_StereoEyeIndex]
// The current eye's view matrix.
#define unity_MatrixV unity_StereoMatrixV[unity_StereoEyeIndex]
// The current eye's inverse view matrix.
#define unity_MatrixInvV unity_StereoMatrixInvV[unity_StereoEyeIndex]
// The current eye's projection matrix.
#define glstate_matrix_projection unity_StereoMatrixP[unity_StereoEyeIndex]
// The current eye's view-projection matrix.
#define unity_MatrixVP unity_StereoMatrixVP[unity_StereoEyeIndex]
// The current eye's projection in OpenGL form.
#define unity_CameraProjection unity_StereoCameraProjection[unity_StereoEyeIndex]
// The inverse of unity_CameraProjection.
#define unity_CameraInvProjection unity_StereoCameraInvProjection[unity_StereoEyeIndex]
// World space to the current eye's frame.
#define unity_WorldToCamera unity_StereoWorldToCamera[unity_StereoEyeIndex]
// The current eye's frame to world space.
#define unity_CameraToWorld unity_StereoCameraToWorld[unity_StereoEyeIndex]
