// Keeps reads inside the part of a target that the picture fills. `texel` is 1 / the target's size.
#ifndef UNITY_DYNAMIC_SCALING_CLAMPING_INCLUDED
#define UNITY_DYNAMIC_SCALING_CLAMPING_INCLUDED

#include "litlab/Versions.hlsl"

// Keeps a UV `margin` texels short of the far edges of the filled part.
LITLAB_IF_FREE float2 ClampUV(float2 uv, float2 texel, float margin, float2 filled)
{
    return min(filled - texel * margin, uv);
}
// Keeps a UV `margin` texels short of the picture's far edges.
LITLAB_IF_FREE float2 ClampUV(float2 uv, float2 texel, float margin)
{
    return ClampUV(uv, texel, margin, _RTHandleScale.xy);
}
// Keeps a screen UV `margin` texels short of 1, then scales it to the filled part.
float2 ClampAndScaleUV(float2 uv, float2 texel, float margin, float2 filled)
{
    return filled * ClampUV(uv, texel, margin, float2(1, 1));
}
// Keeps a screen UV `margin` texels short of 1, then scales it to the picture.
float2 ClampAndScaleUV(float2 uv, float2 texel, float margin)
{
    return ClampAndScaleUV(uv, texel, margin, _RTHandleScale.xy);
}
// Keeps a bilinear read from reaching beyond the picture.
float2 ClampUVForBilinear(float2 uv, float2 texel) { return ClampUV(uv, texel, 0.5); }
// Keeps a bilinear read of a target of the screen's size from reaching beyond the picture.
float2 ClampUVForBilinear(float2 uv) { return ClampUVForBilinear(uv, _ScreenSize.zw); }
// Where to read a screen UV with bilinear filtering.
float2 ClampAndScaleUVForBilinear(float2 uv, float2 texel) { return ClampAndScaleUV(uv, texel, 0.5); }
// Where to read a screen UV with bilinear filtering, in a target of the screen's size.
float2 ClampAndScaleUVForBilinear(float2 uv) { return ClampAndScaleUVForBilinear(uv, _ScreenSize.zw); }
// Where to read a screen UV without filtering.
float2 ClampAndScaleUVForPoint(float2 uv) { return ClampAndScaleUV(uv, float2(0, 0), 0.0); }

#endif
