// Signed distances to shapes around (0,0): negative inside.
#ifndef UNITY_SDF2D_INCLUDED
#define UNITY_SDF2D_INCLUDED

// The distance to a circle.
float CircleSDF(float2 at, float radius) { return length(at) - radius; }
// The distance to a rectangle with these half sizes.
float RectangleSDF(float2 at, float2 extents)
{
    float2 beyond = abs(at) - extents;
    return any(beyond > 0.0) ? length(max(beyond, 0.0)) : max(beyond.x, beyond.y);
}
// About the distance to an ellipse with these radii.
float EllipseSDF(float2 at, float2 radii)
{
    float size = length(at / radii);
    return (size - 1.0) * size / length(at / radii / radii);
}

#endif
