// Between object, world, view, clip and tangent space. The pipeline defines UNITY_MATRIX_M and its kin first.
#ifndef UNITY_SPACE_TRANSFORMS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED

#include "litlab/Versions.hlsl"

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; } // From object to world space.
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; } // From world to object space.
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_PREV_MATRIX_M; } // From object to world space, a frame ago.
float4x4 GetPrevWorldToObjectMatrix() { return UNITY_PREV_MATRIX_I_M; } // From world to object space, a frame ago.
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; } // From world to view space, where -z is ahead.
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; } // From world to clip space.
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; } // From view to clip space.

// The position itself: URP's world space is not centred on the camera.
float3 GetAbsolutePositionWS(float3 position) { return position; }
// The position itself: URP's world space is not centred on the camera.
float3 GetCameraRelativePositionWS(float3 position) { return position; }
// -1 if the object's scale mirrors it, else 1.
float GetOddNegativeScale() { return unity_WorldTransformParams.w < 0.0 ? -1.0 : 1.0; }

float3 LitlabUnitIf(bool unit, float3 v) { return unit ? normalize(v) : v; }
float3 LitlabSafeUnitIf(bool unit, float3 v) { return unit ? SafeNormalize(v) : v; }

// ---- Points

// A point from object to world space.
float3 TransformObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1.0)).xyz; }
// A point from world to object space.
float3 TransformWorldToObject(float3 position) { return mul(UNITY_MATRIX_I_M, float4(position, 1.0)).xyz; }
// A point from world to view space, where -z is ahead.
float3 TransformWorldToView(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1.0)).xyz; }
// A point from world to clip space, for SV_POSITION.
float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1.0)); }
// A point from view to clip space, for SV_POSITION.
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1.0)); }
// A point from object to clip space, for SV_POSITION.
float4 TransformObjectToHClip(float3 position)
{
    float4 world = mul(UNITY_MATRIX_M, float4(position, 1.0));
    return mul(UNITY_MATRIX_VP, world);
}

// ---- Directions and normals

// A direction from object to world space; of unit length unless the last argument is false. Not for normals.
float3 TransformObjectToWorldDir(float3 direction, bool unit = true)
{
    return LitlabSafeUnitIf(unit, mul((float3x3)UNITY_MATRIX_M, direction));
}
// A direction from world to object space; of unit length unless the last argument is false. Not for normals.
float3 TransformWorldToObjectDir(float3 direction, bool unit = true)
{
    return LitlabUnitIf(unit, mul((float3x3)UNITY_MATRIX_I_M, direction));
}
// A direction from world to view space; made of unit length only if the last argument is true.
float3 TransformWorldToViewDir(float3 direction, bool unit = false)
{
    return LitlabUnitIf(unit, mul((float3x3)UNITY_MATRIX_V, direction));
}
// A direction from world to clip space; made of unit length only if the last argument is true.
float3 TransformWorldToHClipDir(float3 direction, bool unit = false)
{
    return LitlabUnitIf(unit, mul((float3x3)UNITY_MATRIX_VP, direction));
}
// A normal from object to world space, right under any scale; of unit length unless the last argument is false.
float3 TransformObjectToWorldNormal(float3 normal, bool unit = true)
{
    #ifdef UNITY_ASSUME_UNIFORM_SCALING
        return TransformObjectToWorldDir(normal, unit);
    #else
        return LitlabSafeUnitIf(unit, mul(normal, (float3x3)UNITY_MATRIX_I_M));
    #endif
}
// A normal from world to object space, right under any scale; of unit length unless the last argument is false.
float3 TransformWorldToObjectNormal(float3 normal, bool unit = true)
{
    #ifdef UNITY_ASSUME_UNIFORM_SCALING
        return TransformWorldToObjectDir(normal, unit);
    #else
        return LitlabSafeUnitIf(unit, mul(normal, (float3x3)UNITY_MATRIX_M));
    #endif
}

// ---- Tangent space. The rows of a `frame` are the tangent, the bitangent and the normal, in world space

// The frame for a world-space normal and tangent. `handedness` is the w of the mesh's tangent.
float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float handedness)
{
    return float3x3(tangent, handedness * GetOddNegativeScale() * cross(normal, tangent), normal);
}

// The transposed inverse, since an interpolated frame is not orthonormal. With `unit`, only its direction is right.
float3x3 LitlabDualFrame(float3x3 frame, bool unit)
{
    float3x3 dual = float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]));
    float volume = dot(dual[0], frame[0]);
    return dual * (unit ? FastSign(volume) : rcp(volume));
}

// A normal from tangent to world space; made of unit length only if the last argument is true.
float3 TransformTangentToWorld(float3 normal, float3x3 frame, bool unit = false)
{
    return LitlabSafeUnitIf(unit, mul(normal, frame));
}
// A normal from world to tangent space; of unit length unless the last argument is false.
float3 TransformWorldToTangent(float3 normal, float3x3 frame, bool unit = true)
{
    return LitlabSafeUnitIf(unit, mul(LitlabDualFrame(frame, unit), normal));
}
// A normal from tangent to object space, of unit length.
float3 TransformTangentToObject(float3 normal, float3x3 frame)
{
    return TransformWorldToObjectNormal(mul(normal, frame));
}
// A normal from object to tangent space, of unit length.
float3 TransformObjectToTangent(float3 normal, float3x3 frame)
{
    return TransformWorldToTangent(TransformObjectToWorldNormal(normal, false), frame);
}

#ifdef LITLAB_NAMES_OF_14
    // From view to world space.
    LITLAB_IF_FREE float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
    // A point from view to world space.
    LITLAB_IF_FREE float3 TransformViewToWorld(float3 position)
    {
        return mul(UNITY_MATRIX_I_V, float4(position, 1.0)).xyz;
    }
    // A direction from view to world space; made of unit length only if the last argument is true.
    LITLAB_IF_FREE float3 TransformViewToWorldDir(float3 direction, bool unit = false)
    {
        return LitlabUnitIf(unit, mul((float3x3)UNITY_MATRIX_I_V, direction));
    }
    // A normal from view to world space; made of unit length only if the last argument is true.
    LITLAB_IF_FREE float3 TransformViewToWorldNormal(float3 normal, bool unit = false)
    {
        return LitlabUnitIf(unit, mul((float3x3)UNITY_MATRIX_I_V, normal));
    }
    // A normal from world to view space; made of unit length only if the last argument is true.
    LITLAB_IF_FREE float3 TransformWorldToViewNormal(float3 normal, bool unit = false)
    {
        return TransformWorldToViewDir(normal, unit);
    }
    // A direction from world to tangent space; made of unit length only if the last argument is true.
    LITLAB_IF_FREE float3 TransformWorldToTangentDir(float3 direction, float3x3 frame, bool unit = false)
    {
        return LitlabSafeUnitIf(unit, mul(frame, direction));
    }
    // A direction from tangent to world space; made of unit length only if the last argument is true.
    LITLAB_IF_FREE float3 TransformTangentToWorldDir(float3 direction, float3x3 frame, bool unit = false)
    {
        return LitlabSafeUnitIf(unit, mul(direction, LitlabDualFrame(frame, unit)));
    }
#endif

#endif
