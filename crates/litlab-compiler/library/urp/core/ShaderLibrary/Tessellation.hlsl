// Factors and smoothing for triangle patches. Each edge has the number of the corner opposite it.
#ifndef LITLAB_TESSELLATION_INCLUDED
#define LITLAB_TESSELLATION_INCLUDED

// Blends a field of `input0`, `input1` and `input2` into `output`.
#define TESSELLATION_INTERPOLATE_BARY(field, weights) \
    output.field = weights.x * input0.field + weights.y * input1.field + weights.z * input2.field

// Bulges a point of a triangle towards the planes of its corners' normals, by an amount from 0 to 1.
float3 PhongTessellation(float3 at, float3 a, float3 b, float3 c, float3 normalA, float3 normalB, float3 normalC,
    float3 weights, float amount)
{
    float3 heights = float3(dot(a - at, normalA), dot(b - at, normalB), dot(c - at, normalC));
    float3 curved = at * dot(weights, 1.0) + mul(weights * heights, float3x3(normalA, normalB, normalC));
    return lerp(at, curved, amount);
}
// For each edge, its length on the screen as a share of `pixels`, at most 1.
float3 GetScreenSpaceTessFactor(float3 a, float3 b, float3 c, float4x4 toClip, float4 screenSize, float pixels)
{
    float2 onA = ComputeNormalizedDeviceCoordinates(a, toClip), onB = ComputeNormalizedDeviceCoordinates(b, toClip);
    float2 onC = ComputeNormalizedDeviceCoordinates(c, toClip), scale = screenSize.xy / pixels;
    return saturate(float3(length((onC - onB) * scale), length((onA - onC) * scale), length((onB - onA) * scale)));
}
// For each edge, from 1 with its middle within `nearest` of the camera to 0 at `furthest`.
float3 GetDistanceBasedTessFactor(float3 a, float3 b, float3 c, float3 camera, float nearest, float furthest)
{
    float3 twice = 2.0 * camera;
    float3 distances = 0.5 * float3(distance(b + c, twice), distance(c + a, twice), distance(a + b, twice));
    return saturate((furthest - distances) / (furthest - nearest));
}
// The factors of the edges, and their mean for the inside.
float4 CalcTriTessFactorsFromEdgeTessFactors(float3 edges) { return float4(edges, Avg3(edges.x, edges.y, edges.z)); }

#endif
