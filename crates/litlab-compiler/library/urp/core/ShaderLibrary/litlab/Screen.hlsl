// Part of Common.hlsl: depth, and between the screen and space. "Screen" coordinates run from 0 to 1.

// ---- Depth. `params` is _ZBufferParams; these hold for a perspective camera only

// A raw depth as a fraction of the far distance: 0 at the camera, 1 at the far plane.
float Linear01Depth(float raw, float4 params) { return rcp(raw * params.x + params.y); }
// A raw depth as a distance along the camera's axis, in world units.
float LinearEyeDepth(float raw, float4 params) { return rcp(raw * params.z + params.w); }
// The distance of a world position along the camera's axis, for any projection.
float LinearEyeDepth(float3 position, float4x4 worldToView) { return abs(dot(worldToView[2], float4(position, 1.0))); }
// The distance along the camera's axis under an oblique projection, given the last row of its inverse.
float LinearEyeDepth(float2 screen, float raw, float4 inverseRow)
{
    #if LITLAB_URP_VERSION < 1700
        screen = screen * 2.0 - 1.0;
    #endif
    return rcp(abs(dot(inverseRow, float4(screen, raw, 1.0))));
}
// A raw depth as 0 at the near plane and 1 at the far plane. Before URP 17 it does not allow for reversed depth.
float Linear01DepthFromNear(float raw, float4 params)
{
    return (LITLAB_URP_VERSION < 1700 ? raw : 1.0 - raw) * Linear01Depth(raw, params);
}

// A distance on a logarithmic scale; `params` is (near, log2(far/near), 1/near, 1/log2(far/near)).
float EncodeLogarithmicDepth(float depth, float4 params) { return params.w * log2(max(params.z * depth, 0.0)); }
// Undoes EncodeLogarithmicDepth, with the same `params`.
float DecodeLogarithmicDepth(float code, float4 params) { return exp2(params.y * code) * params.x; }
// x + y * log2(depth - z), with x, y and z from `params`.
float EncodeLogarithmicDepthGeneralized(float depth, float4 params)
{
    return log2(max(depth - params.z, 0.0)) * params.y + params.x;
}
// x * 2^(y * code) + z, with x, y and z from `params`.
float DecodeLogarithmicDepthGeneralized(float code, float4 params)
{
    return DecodeLogarithmicDepth(code, params) + params.z;
}
#ifdef LITLAB_NAMES_OF_17
    // A distance as reversed depth with no far plane.
    LITLAB_IF_FREE float EncodeInfiniteDepth(float depth, float nearPlane) { return saturate(nearPlane / depth); }
    // Undoes EncodeInfiniteDepth.
    LITLAB_IF_FREE float DecodeInfiniteDepth(float code, float nearPlane) { return nearPlane / max(FLT_EPS, code); }
#endif

// ---- Positions

// The clip-space position of a screen position and its raw depth.
float4 ComputeClipSpacePosition(float2 screen, float raw)
{
    return float4(screen.x * 2.0 - 1.0, 1.0 - screen.y * 2.0, raw, 1.0);
}
// The clip-space position of a point, by the matrix from its space.
float4 ComputeClipSpacePosition(float3 position, float4x4 toClip = k_identity4x4)
{
    return mul(toClip, float4(position, 1.0));
}
// The screen position of a point, with its raw depth in z.
float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip = k_identity4x4)
{
    float4 projected = mul(toClip, float4(position, 1.0));
    return projected.xyz / projected.w * float3(0.5, -0.5, 1.0) + float3(0.5, 0.5, 0.0);
}
// The screen position of a point.
float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip = k_identity4x4)
{
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}
// The world position of a clip-space position. The matrix is UNITY_MATRIX_I_VP.
float3 ComputeWorldSpacePosition(float4 projected, float4x4 clipToWorld)
{
    float4 scaled = mul(clipToWorld, projected);
    return scaled.xyz / scaled.w;
}
// The world position that a screen position and its raw depth show. The matrix is UNITY_MATRIX_I_VP.
float3 ComputeWorldSpacePosition(float2 screen, float raw, float4x4 clipToWorld)
{
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(screen, raw), clipToWorld);
}
// The view-space position that a screen position and its raw depth show, with +z ahead. The matrix is UNITY_MATRIX_I_P.
float3 ComputeViewSpacePosition(float2 screen, float raw, float4x4 clipToView)
{
    return ComputeWorldSpacePosition(screen, raw, clipToView) * float3(1.0, 1.0, -1.0);
}

// Where a fragment is, in several terms. GetPositionInput leaves at 0 what its arguments do not tell.
struct PositionInputs
{
    float3 positionWS; // In the world.
    float2 positionNDC; // On the screen, from 0 to 1.
    uint2 positionSS; // The pixel.
    uint2 tileCoord; // The tile that the pixel is in.
    float deviceDepth; // The raw depth.
    float linearDepth; // The distance along the camera's axis.
};

// Gathers what is known of a fragment. `pixel` is SV_POSITION's xy and `pixelSize` is 1 / the screen's size.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float raw, float depth, float3 world, uint2 tile)
{
    PositionInputs place = { world, pixel * pixelSize, uint2(pixel), tile, raw, depth };
    return place;
}
// A fragment's place on the screen and in the world, with both depths.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float raw, float depth, float3 world)
{
    return GetPositionInput(pixel, pixelSize, raw, depth, world, (uint2)0);
}
// A fragment's place on the screen and in the world.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float3 world)
{
    return GetPositionInput(pixel, pixelSize, 0.0, 0.0, world, (uint2)0);
}
// A fragment's place on the screen, and its tile.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, uint2 tile)
{
    return GetPositionInput(pixel, pixelSize, 0.0, 0.0, (float3)0, tile);
}
// A fragment's place on the screen.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize) { return GetPositionInput(pixel, pixelSize, (uint2)0); }
// Works out a fragment's world position and distance from its raw depth, and notes its tile.
PositionInputs GetPositionInput(
    float2 pixel, float2 pixelSize, float raw, float4x4 clipToWorld, float4x4 worldToView, uint2 tile)
{
    float3 world = ComputeWorldSpacePosition(pixel * pixelSize, raw, clipToWorld);
    return GetPositionInput(pixel, pixelSize, raw, LinearEyeDepth(world, worldToView), world, tile);
}
// Works out a fragment's world position and distance from its raw depth.
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float raw, float4x4 clipToWorld, float4x4 worldToView)
{
    return GetPositionInput(pixel, pixelSize, raw, clipToWorld, worldToView, (uint2)0);
}

// Pushes a fragment away from the camera by a distance.
void ApplyDepthOffsetPositionInput(
    float3 toCamera, float push, float3 cameraForward, float4x4 worldToClip, inout PositionInputs place)
{
    place.linearDepth += push * abs(dot(cameraForward, toCamera));
    place.positionWS -= push * toCamera;
    place.deviceDepth = ComputeNormalizedDeviceCoordinatesWithZ(place.positionWS, worldToClip).z;
}

// ---- Shapes that need no mesh, only SV_VertexID

// The clip-space position of vertex 0, 1 or 2 of a triangle that covers the screen.
float4 GetFullScreenTriangleVertexPosition(uint vertex, float z = 1.0)
{
    return float4(vertex & 1u ? 3.0 : -1.0, vertex & 2u ? 3.0 : -1.0, z, 1.0);
}
// The UV that goes with GetFullScreenTriangleVertexPosition.
float2 GetFullScreenTriangleTexCoord(uint vertex) { return float2(vertex & 1u ? 2.0 : 0.0, vertex & 2u ? -1.0 : 1.0); }
// The UV of vertex 0 to 3 of a quad: (0,1), (0,0), (1,0), (1,1).
float2 GetQuadTexCoord(uint vertex) { return float2(vertex / 2u, 1u - (vertex + 1u) / 2u % 2u); }
// The position of vertex 0 to 3 of a unit square.
float4 GetQuadVertexPosition(uint vertex, float z = 1.0) { return float4(GetQuadTexCoord(vertex), z, 1.0); }

// ---- A fragment and its neighbours

// The pixel's corner in its 2x2 block: -1 or 1 each way.
float2 GetQuadOffset(int2 pixel) { return (pixel & 1) * 2 - 1; }

#define LITLAB_ACROSS(T, sideways, upwards, diagonally) \
    T sideways(T own, int2 pixel) { return own - GetQuadOffset(pixel).x * ddx_fine(own); } \
    T upwards(T own, int2 pixel) { return own - GetQuadOffset(pixel).y * ddy_fine(own); } \
    T diagonally(T own, int2 pixel) { return upwards(sideways(own, pixel), pixel); }
// The value that another pixel of the 2x2 block has.
LITLAB_ACROSS(float, QuadReadAcrossX, QuadReadAcrossY, QuadReadAcrossDiagonal)
// The value that another pixel of the 2x2 block has.
LITLAB_ACROSS(float3, QuadReadFloat3AcrossX, QuadReadFloat3AcrossY, QuadReadFloat3AcrossDiagonal)
// The value that another pixel of the 2x2 block has.
LITLAB_ACROSS(float4, QuadReadFloat4AcrossX, QuadReadFloat4AcrossY, QuadReadFloat4AcrossDiagonal)

// Steepens alpha so that it goes from 0 to 1 within one pixel around the cutoff, for alpha to coverage.
float SharpenAlpha(float alpha, float cutoff) { return saturate(0.5 + (alpha - cutoff) / max(1e-4, fwidth(alpha))); }

// Discards pixels at random, to fade between levels of detail. `fade` is unity_LODFade.x.
void LODDitheringTransition(uint2 seed, float fade) { clip(fade - CopySign(GenerateHashedRandomFloat(seed), fade)); }
// An older form of the fade between levels of detail, with three seeds.
void LODDitheringTransition(uint3 seed, float fade)
{
    float kept = fade < 0.0 ? fade + 1.0 : fade, noise = GenerateHashedRandomFloat(seed);
    clip(kept - (kept < 0.5 ? 1.0 - noise : noise));
}
