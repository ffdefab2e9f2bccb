// Ways to choose how finely a triangle is divided. Results are (edge 0, edge 1, edge 2, inside); edge n faces corner n.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

#include "UnityShaderVariables.cginc"

// A factor that falls from `most` at distance `near` to a hundredth of it at `far`, for an object-space vertex.
float UnityCalcDistanceTessFactor(float4 vertex, float near, float far, float most)
{
    float away = distance(mul(unity_ObjectToWorld, vertex).xyz, _WorldSpaceCameraPos);
    return most * clamp((far - away) / (far - near), 0.01, 1);
}

// A triangle's factors from those of its corners.
float4 UnityCalcTriEdgeTessFactors(float3 corners) { return float4((corners.yzx + corners.zxy) / 2, dot(corners, 1.0 / 3)); }

// The factor that cuts a world-space edge into pieces about `pixels` long on screen.
float UnityCalcEdgeTessFactor(float3 from, float3 to, float pixels)
{
    return max(distance(from, to) / distance((from + to) / 2, _WorldSpaceCameraPos) * _ScreenParams.y / pixels, 1);
}

// The signed distance of a point from a plane.
float UnityDistanceFromPlane(float3 position, float4 plane) { return dot(plane.xyz, position) + plane.w; }

bool litlab_OutsidePlane(float3x3 corners, float4 plane, float margin) { return all(mul(corners, plane.xyz) + plane.w <= -margin); }

// True if a world-space triangle lies more than `margin` beyond one side of the view.
bool UnityWorldViewFrustumCull(float3 first, float3 second, float3 third, float margin)
{
    float3x3 corners = float3x3(first, second, third);
    return litlab_OutsidePlane(corners, unity_CameraWorldClipPlanes[0], margin) || litlab_OutsidePlane(corners, unity_CameraWorldClipPlanes[1], margin)
        || litlab_OutsidePlane(corners, unity_CameraWorldClipPlanes[2], margin) || litlab_OutsidePlane(corners, unity_CameraWorldClipPlanes[3], margin);
}

// Factors that fall with distance from the camera, for three object-space vertices.
float4 UnityDistanceBasedTess(float4 first, float4 second, float4 third, float near, float far, float most)
{
    return UnityCalcTriEdgeTessFactors(float3(
        UnityCalcDistanceTessFactor(first, near, far, most),
        UnityCalcDistanceTessFactor(second, near, far, most),
        UnityCalcDistanceTessFactor(third, near, far, most)));
}

float3 litlab_CornerInWorld(float4 vertex) { return mul(unity_ObjectToWorld, vertex).xyz; }

// Factors that make edges about `pixels` long on screen, for three object-space vertices.
float4 UnityEdgeLengthBasedTess(float4 first, float4 second, float4 third, float pixels)
{
    float3 a = litlab_CornerInWorld(first), b = litlab_CornerInWorld(second), c = litlab_CornerInWorld(third);
    float3 edges = float3(UnityCalcEdgeTessFactor(b, c, pixels), UnityCalcEdgeTessFactor(c, a, pixels), UnityCalcEdgeTessFactor(a, b, pixels));
    return float4(edges, dot(edges, 1.0 / 3));
}

// UnityEdgeLengthBasedTess, but 0 for a triangle that stays out of view even when displaced by `margin`.
float4 UnityEdgeLengthBasedTessCull(float4 first, float4 second, float4 third, float pixels, float margin)
{
    bool hidden = UnityWorldViewFrustumCull(litlab_CornerInWorld(first), litlab_CornerInWorld(second), litlab_CornerInWorld(third), margin);
    return hidden ? 0 : UnityEdgeLengthBasedTess(first, second, third, pixels);
}

#endif
