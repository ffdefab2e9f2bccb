// Part of Core.hlsl: helpers for vertices, the camera, the screen and rendering layers.
#ifndef UNITY_SHADER_VARIABLES_FUNCTIONS_INCLUDED
#define UNITY_SHADER_VARIABLES_FUNCTIONS_INCLUDED

#include "ShaderVariablesFunctions.deprecated.hlsl"
#include "Debug/DebuggingCommon.hlsl"
#include "litlab/Alpha.hlsl"
#include "litlab/FogFactors.hlsl"

// ---- Vertices

// An object-space position in world, view, clip and screen space.
VertexPositionInputs GetVertexPositionInputs(float3 positionOS)
{
    float3 world = TransformObjectToWorld(positionOS);
    float4 clipSpace = TransformWorldToHClip(world);
    VertexPositionInputs spaces = { world, TransformWorldToView(world), clipSpace, ComputeScreenPos(clipSpace) };
    return spaces;
}

// The normal in world space. The tangent and bitangent are just the X and Y axes.
VertexNormalInputs GetVertexNormalInputs(float3 normalOS)
{
    VertexNormalInputs frame = { real3(1, 0, 0), real3(0, 1, 0), TransformObjectToWorldNormal(normalOS) };
    return frame;
}

// The unit tangent, bitangent and normal in world space.
VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS)
{
    VertexNormalInputs frame = GetVertexNormalInputs(normalOS);
    frame.tangentWS = TransformObjectToWorldDir(tangentOS.xyz);
    frame.bitangentWS = cross(frame.normalWS, frame.tangentWS) * (tangentOS.w * GetOddNegativeScale());
    return frame;
}

// Normalises a normal in the vertex stage.
float3 NormalizeNormalPerVertex(float3 normalWS) { return normalize(normalWS); }
// Normalises a normal that interpolation has shortened.
float3 NormalizeNormalPerPixel(float3 normalWS) { return normalize(normalWS); }

// ---- Camera

// False for an orthographic camera.
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
// The camera's position in world space.
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
// The camera's position in world space.
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
// The way that the camera looks, in world space.
float3 GetViewForwardDir() { return -GetWorldToViewMatrix()[2].xyz; }

// From a point to the camera, not normalised. Under an orthographic camera it is the same everywhere.
float3 GetWorldSpaceViewDir(float3 positionWS)
{
    return IsPerspectiveProjection() ? _WorldSpaceCameraPos - positionWS : -GetViewForwardDir();
}

// The unit direction from a point to the camera.
half3 GetWorldSpaceNormalizeViewDir(float3 positionWS)
{
    return IsPerspectiveProjection() ? normalize(_WorldSpaceCameraPos - positionWS) : -GetViewForwardDir();
}

// The unit direction from a point to the camera, both in object space.
extern half3 GetObjectSpaceNormalizeViewDir(float3 positionOS)
{
    if (!IsPerspectiveProjection()) return TransformWorldToObjectNormal(-GetViewForwardDir());
    return normalize(TransformWorldToObject(_WorldSpaceCameraPos) - positionOS);
}

// The view and projection matrices of a view space that looks along +Z.
void GetLeftHandedViewSpaceMatrices(out float4x4 viewMatrix, out float4x4 projMatrix)
{
    viewMatrix = UNITY_MATRIX_V;
    projMatrix = UNITY_MATRIX_P;
    viewMatrix[2] *= -1;
    projMatrix._m02_m12_m22_m32 *= -1;
}

// Distance along the view from a depth buffer's value, for an orthographic camera.
float LinearDepthToEyeDepth(float rawDepth)
{
    return _ProjectionParams.z - rawDepth * (_ProjectionParams.z - _ProjectionParams.y);
}

#if LITLAB_NAMES_SINCE(1500)
    // Always 1: URP has no exposure before post-processing.
    LITLAB_VERSIONED float GetCurrentExposureMultiplier() { return 1; }
#endif

// ---- Screen

// The target's size after the render scale: (width, height, 1 + 1/width, 1 + 1/height).
float4 GetScaledScreenParams() { return _ScaledScreenParams; }

// Makes a row of a screen of that height count as the camera's textures do.
void TransformScreenUV(inout float2 uv, float screenHeight)
{
    uv.y = screenHeight - (_ScaleBiasRt.x * uv.y + _ScaleBiasRt.y * screenHeight);
}

// Makes a pixel's row count as the camera's textures do.
void TransformScreenUV(inout float2 uv) { TransformScreenUV(uv, _ScaledScreenParams.y); }
// Makes a place on the screen, from 0 to 1, count as the camera's textures do.
void TransformNormalizedScreenUV(inout float2 uv) { TransformScreenUV(uv, 1); }

// From SV_POSITION in the fragment stage, the place on the screen from 0 to 1: where to sample the camera's textures.
float2 GetNormalizedScreenSpaceUV(float2 positionCS)
{
    float2 uv = positionCS * rcp(_ScaledScreenParams.xy);
    TransformScreenUV(uv, 1);
    return uv;
}

// From SV_POSITION in the fragment stage, the place on the screen from 0 to 1: where to sample the camera's textures.
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return GetNormalizedScreenSpaceUV(positionCS.xy); }

#if defined(UNITY_SINGLE_PASS_STEREO) && LITLAB_URP_VERSION < 1700
    // A projective place in one eye's picture, as a place in the double-wide target.
    float2 TransformStereoScreenSpaceTex(float2 uv, float w)
    {
        float4 part = unity_StereoScaleOffset[unity_StereoEyeIndex];
        return part.xy * uv + part.zw * w;
    }

    // A place in one eye's picture, as a place in the double-wide target.
    float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return TransformStereoScreenSpaceTex(saturate(uv), 1); }
#else
    // Changes nothing, except in double-wide stereo.
    #define UnityStereoTransformScreenSpaceTex(uv) uv
#endif

// ---- Rendering layers

#if LITLAB_NAMES_SINCE(1300)
    // The object's rendering layers, one bit each; see IsMatchingLightLayer.
    LITLAB_VERSIONED uint GetMeshRenderingLayer() { return asuint(unity_RenderingLayer.x); }
    // One of four integers.
    LITLAB_VERSIONED uint Select4(uint4 v, uint i) { return v[i & 3]; }
    // The place of the lowest bit that is set.
    #define FIRST_BIT_LOW firstbitlow
#endif
#if LITLAB_NAMES_SINCE(1300) && LITLAB_NAMES_BEFORE(1703)
    // Rendering layers as a value from 0 to 1, for the rendering layers texture.
    LITLAB_VERSIONED float EncodeMeshRenderingLayer(uint renderingLayer)
    {
        return saturate(_RenderingLayerRcpMaxInt * (renderingLayer & _RenderingLayerMaxInt));
    }

    // Rendering layers from a value of the rendering layers texture.
    LITLAB_VERSIONED uint DecodeMeshRenderingLayer(float texel) { return uint(0.5 + texel * _RenderingLayerMaxInt); }
#endif
#if LITLAB_NAMES_SINCE(1702)
    // The object's rendering layers, as far as the rendering layers texture holds them.
    LITLAB_VERSIONED uint EncodeMeshRenderingLayer() { return asuint(unity_RenderingLayer.x) & _RenderingLayerMaxInt; }
#endif

#endif
