// Normals from the depth texture. They are in the space that a script gives in _NormalReconstructionMatrix.
#ifndef UNIVERSAL_NORMAL_RECONSTRUCTION
#define UNIVERSAL_NORMAL_RECONSTRUCTION

#include "DeclareDepthTexture.hlsl"

// The eye being drawn.
#define unity_eyeIndex SLICE_ARRAY_INDEX

// For each eye, from clip space to the space of the results.
float4x4 _NormalReconstructionMatrix[2];

// The raw depth at a place on the screen.
float GetRawDepth(float2 uv) { return SampleSceneDepth(uv); }

// The point that is seen at a place on the screen, from 0 to 1.
float3 ViewSpacePosAtScreenUV(float2 uv)
{
    float4 onFarPlane = _ProjectionParams.z * float4(2 * uv - 1, 1, 1);
    float share = Linear01Depth(GetRawDepth(uv), _ZBufferParams);
    return share * mul(_NormalReconstructionMatrix[SLICE_ARRAY_INDEX], onFarPlane).xyz;
}

// The point that is seen at a pixel.
float3 ViewSpacePosAtPixelPosition(float2 positionSS) { return ViewSpacePosAtScreenUV(_ScreenSize.zw * positionSS); }

float3 litlab_SurfaceStep(float2 pixel, float2 from, float2 to)
{
    return ViewSpacePosAtPixelPosition(pixel + to) - ViewSpacePosAtPixelPosition(pixel + from);
}

// The step along an axis on the side where the surface carries on: by the smaller change in depth, or the smaller bend.
float3 litlab_SmootherStep(float2 pixel, float2 axis, bool byBend)
{
    float3 back = litlab_SurfaceStep(pixel, -axis, 0), on = litlab_SurfaceStep(pixel, 0, axis);
    float2 jumps = float2(back.z, on.z);
    if (byBend)
    {
        float2 uv = _ScreenSize.zw * pixel, d = _ScreenSize.zw * axis;
        jumps = 2 * float2(GetRawDepth(uv - d), GetRawDepth(uv + d))
            - float2(GetRawDepth(uv - 2 * d), GetRawDepth(uv + 2 * d)) - GetRawDepth(uv);
    }
    return abs(jumps.x) < abs(jumps.y) ? back : on;
}

// The normal at a pixel, from one sample and its derivatives.
half3 ReconstructNormalDerivative(float2 positionSS)
{
    float3 seen = ViewSpacePosAtPixelPosition(positionSS);
    return normalize(cross(ddy(seen), ddx(seen)));
}

// The normal at a pixel, from it and two neighbours.
half3 ReconstructNormalTap3(float2 pixel)
{
    return normalize(cross(litlab_SurfaceStep(pixel, 0, float2(0, 1)), litlab_SurfaceStep(pixel, 0, float2(1, 0))));
}

// The normal at a pixel, from its four neighbours.
half3 ReconstructNormalTap4(float2 pixel)
{
    float2 x = float2(1, 0), y = x.yx;
    return normalize(cross(litlab_SurfaceStep(pixel, -y, y), litlab_SurfaceStep(pixel, -x, x)));
}

// The normal at a pixel, from the neighbours that are nearest in depth.
half3 ReconstructNormalTap5(float2 pixel)
{
    float2 x = float2(1, 0), y = x.yx;
    return normalize(cross(litlab_SmootherStep(pixel, y, false), litlab_SmootherStep(pixel, x, false)));
}

// The normal at a pixel, from the neighbours that lie in its plane. It keeps edges sharp.
half3 ReconstructNormalTap9(float2 pixel)
{
    float2 x = float2(1, 0), y = x.yx;
    return normalize(cross(litlab_SmootherStep(pixel, y, true), litlab_SmootherStep(pixel, x, true)));
}

#endif
