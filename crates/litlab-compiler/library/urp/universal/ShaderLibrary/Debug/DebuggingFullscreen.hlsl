// The hook for Unity's Rendering Debugger in full-screen passes. Here it never changes the picture.
#ifndef LITLAB_DEBUGGING_FULLSCREEN_INCLUDED
#define LITLAB_DEBUGGING_FULLSCREEN_INCLUDED

#include "DebuggingCommon.hlsl"

#ifdef DEBUG_DISPLAY
    // Whether the Rendering Debugger has a colour to show instead.
    bool CanDebugOverrideOutputColor(half4 color, float2 uv, inout half4 debugColor) { return false; }
#endif

#endif
