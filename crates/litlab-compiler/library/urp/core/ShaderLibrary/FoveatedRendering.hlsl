// Some headsets draw the edges of the view with fewer pixels. Direct3D 11 does not, so these change nothing.
#ifndef UNITY_FOVEATED_RENDERING_INCLUDED
#define UNITY_FOVEATED_RENDERING_INCLUDED

float2 FoveatedRemapLinearToNonUniform(float2 uv) { return uv; } // From the view's UV to the target's.
float2 FoveatedRemapNonUniformToLinear(float2 uv) { return uv; } // From the target's UV to the view's.
float2 FoveatedRemapLinearToNonUniformCS(float2 pixel) { return pixel; } // From the view's pixel to the target's.
float2 FoveatedRemapNonUniformToLinearCS(float2 pixel) { return pixel; } // From the target's pixel to the view's.
float2 FoveatedRemapDensity(float2 uv) { return uv; } // On a headset, how dense the pixels are at a UV.
float2 FoveatedRemapPrevFrameLinearToNonUniform(float2 uv) { return uv; } // To the last frame's target.
float2 FoveatedRemapPrevFrameNonUniformToLinear(float2 uv) { return uv; } // From the last frame's target.
float2 FoveatedRemapPrevFrameDensity(float2 uv) { return uv; } // FoveatedRemapDensity, a frame ago.

// GetPositionInput for a pixel of a foveated target.
#define FoveatedGetPositionInput GetPositionInput
// GetPositionInput for a pixel of the last frame's foveated target.
#define FoveatedPrevFrameGetPositionInput GetPositionInput

#endif
