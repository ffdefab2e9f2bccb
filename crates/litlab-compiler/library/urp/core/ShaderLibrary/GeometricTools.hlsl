// Rotations, rays, planes and culling. A ray is `origin + t * direction`.
#ifndef UNITY_GEOMETRICTOOLS_INCLUDED
#define UNITY_GEOMETRICTOOLS_INCLUDED

// The matrix that turns about a unit axis, given the angle's sine and cosine.
float3x3 RotationFromAxisAngle(float3 axis, float sine, float cosine)
{
    float3 kept = axis * (1.0 - cosine), spun = axis * sine;
    return float3x3(kept.x * axis + float3(cosine, -spun.z, spun.y), kept.y * axis + float3(spun.z, cosine, -spun.x),
        kept.z * axis + float3(-spun.y, spun.x, cosine));
}
// Turns a point about an axis through the pivot, by an angle in radians.
float3 Rotate(float3 pivot, float3 at, float3 axis, float angle)
{
    return pivot + mul(RotationFromAxisAngle(normalize(axis), sin(angle), cos(angle)), at - pivot);
}
// Whether a x² + b x + c has real roots, and those roots, the smaller first.
bool SolveQuadraticEquation(float a, float b, float c, out float2 roots)
{
    float discriminant = b * b - 4.0 * a * c;
    roots = (float2(-1.0, 1.0) * sign(a) * sqrt(discriminant) - b) / (a + a);
    return discriminant >= 0.0;
}

// How far a point is in front of the plane (normal, offset).
float DistanceFromPlane(float3 at, float4 plane) { return dot(plane.xyz, at) + plane.w; }
// The nearest point of a plane with a unit normal.
float3 ProjectPointOnPlane(float3 at, float3 onPlane, float3 N) { return at + N * dot(N, onPlane - at); }
// How far a point is outside a box.
float DistancePointBox(float3 at, float3 low, float3 high) { return distance(at, clamp(at, low, high)); }
// Whether a sphere and a box overlap.
bool IntersectSphereAABB(float3 centre, float radius, float3 low, float3 high)
{
    return DistancePointBox(centre, low, high) < abs(radius);
}

// Whether a ray meets a box between t = `first` and `last`, and where it enters and leaves.
bool IntersectRayAABB(float3 origin, float3 direction, float3 low, float3 high, float first, float last,
    out float enters, out float leaves)
{
    float3 pace = clamp(1.0 / direction, -16777216.0, 16777216.0);
    float3 atLow = (low - origin) * pace, atHigh = (high - origin) * pace;
    float3 ins = min(atLow, atHigh), outs = max(atLow, atHigh);
    enters = max(first, Max3(ins.x, ins.y, ins.z));
    leaves = min(last, Min3(outs.x, outs.y, outs.z));
    return leaves > enters;
}
// The t at which a ray leaves a box that it starts in.
float IntersectRayAABBSimple(float3 origin, float3 direction, float3 low, float3 high)
{
    float3 outs = ((direction > 0.0 ? high : low) - origin) / direction;
    return Min3(outs.x, outs.y, outs.z);
}
// Whether a ray's line meets a sphere around (0,0,0), and at which two t.
bool IntersectRaySphere(float3 origin, float3 direction, float radius, out float2 hits)
{
    return SolveQuadraticEquation(Length2(direction), 2.0 * dot(origin, direction), Length2(origin) - Sq(radius), hits);
}
// The distance at which a ray of unit direction leaves a sphere around (0,0,0) that it starts in.
float IntersectRaySphereSimple(float3 origin, float3 direction, float radius)
{
    float ahead = dot(origin, direction);
    return abs(sqrt(Sq(ahead) + Sq(radius) - Length2(origin)) - ahead);
}
// The point at which a ray's line meets a plane.
float3 IntersectRayPlane(float3 origin, float3 direction, float3 onPlane, float3 N)
{
    return origin + direction * (dot(onPlane - origin, N) / dot(direction, N));
}
// Whether a ray meets a plane, and at which t; -1 if they are parallel.
bool IntersectRayPlane(float3 origin, float3 direction, float3 onPlane, float3 N, out float t)
{
    float approach = dot(direction, N);
    t = abs(approach) > 1e-5 ? dot(onPlane - origin, N) / approach : -1.0;
    return t >= 0.0;
}
// Whether a ray meets the plane `dot(N, p) = offset` with t from 0 to 1; if so, the point is stored.
bool RayPlaneSegmentIntersect(float3 origin, float3 direction, float3 N, float offset, inout float3 hit)
{
    float t = (offset - dot(N, origin)) / dot(N, direction);
    bool meets = t >= 0.0 && t <= 1.0;
    hit = meets ? origin + direction * t : hit;
    return meets;
}
// Whether a ray meets a cone between t = `first` and `last`, and where. The side axes are scaled by 1/tan(half angle).
bool IntersectRayCone(float3 origin, float3 direction, float3 apex, float3 axis, float3 sideX, float3 sideY,
    float first, float last, out float enters, out float leaves)
{
    const float3 cone = float3(1.0, 1.0, -1.0);
    float3 from = mul(float3x3(sideX, sideY, axis), origin - apex), pace = mul(float3x3(sideX, sideY, axis), direction);
    float2 t;
    bool crosses =
        SolveQuadraticEquation(dot(pace * pace, cone), 2.0 * dot(from * pace, cone), dot(from * from, cone), t);

    // The equation also holds on the cone's mirror image behind the apex.
    bool2 isBehind = from.z + t * pace.z < 0.0;
    t = isBehind.x ? float2(t.y, last) : t;
    t = clamp(isBehind.y ? float2(first, t.x) : t, first, last);
    enters = t.x;
    leaves = t.y;
    return crosses && !all(isBehind) && t.x != t.y;
}

// Whether each edge of a triangle, opposite the corner of its number, is behind one of the planes. w says whether the
// triangle is behind the last of them.
bool4 CullFullTriangleAndEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count)
{
    bool4 hidden = false;
    for (int index = 0; index < count; index++)
    {
        bool3 isBehind = mul(float3x3(a, b, c), planes[index].xyz) + planes[index].w < margin;
        hidden = bool4(hidden.xyz || (isBehind.yzx && isBehind.zxy), all(isBehind));
    }
    return hidden;
}
// Whether each edge of a triangle, opposite the corner of its number, is behind one of the planes.
bool3 CullTriangleEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count)
{
    return CullFullTriangleAndEdgesFrustum(a, b, c, margin, planes, count).xyz;
}
// Whether a triangle is wholly behind one of the planes.
bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count)
{
    int behind = 0;
    for (int index = 0; index < count; index++)
        behind += all(mul(float3x3(a, b, c), planes[index].xyz) + planes[index].w < margin);
    return behind > 0;
}
// Whether the cosine between a triangle's normal and the direction to the camera is below the margin.
bool CullTriangleBackFaceView(float3 a, float3 b, float3 c, float margin, float3 toCamera, float winding)
{
    float3 face = cross(b - a, c - a);
    return winding * dot(face, toCamera) < margin * length(face) * length(toCamera);
}
// Whether a triangle faces away from a camera at this position.
bool CullTriangleBackFace(float3 a, float3 b, float3 c, float margin, float3 camera, float winding)
{
    return CullTriangleBackFaceView(a, b, c, margin, camera - a, winding);
}

#endif
