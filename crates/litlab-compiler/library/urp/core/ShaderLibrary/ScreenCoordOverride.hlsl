// For a picture spread over several displays. litlab draws to one, so SCREEN_COORD_OVERRIDE is never on.
#ifndef UNITY_SCREEN_COORD_OVERRIDE_INCLUDED
#define UNITY_SCREEN_COORD_OVERRIDE_INCLUDED

// Scales a UV by xy and moves it by zw.
float2 ScreenCoordApplyScaleBias(float2 uv, float4 part) { return uv * part.xy + part.zw; }
// Undoes ScreenCoordApplyScaleBias.
float2 ScreenCoordRemoveScaleBias(float2 uv, float4 part) { return (uv - part.zw) / part.xy; }
// From this display's UV to the whole picture's.
#define SCREEN_COORD_APPLY_SCALEBIAS(uv) uv
// From the whole picture's UV to this display's.
#define SCREEN_COORD_REMOVE_SCALEBIAS(uv) uv
// The whole picture's (width, height, 1/width, 1/height).
#define SCREEN_SIZE_OVERRIDE _ScreenSize

#endif
