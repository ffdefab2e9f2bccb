// Hooks for Unity's Rendering Debugger in sprite shaders. Here they never change the picture.
#ifndef UNIVERSAL_DEBUGGING2D_INCLUDED
#define UNIVERSAL_DEBUGGING2D_INCLUDED

#include "DebuggingCommon.hlsl"

// Tells the Rendering Debugger of a sprite. The arguments differ between versions of URP.
#define SETUP_DEBUG_DATA_2D(...)
#define SETUP_DEBUG_TEXTURE_DATA_2D(...)
#define SETUP_DEBUG_TEXTURE_DATA_2D_NO_TS(...)

#include "Packages/com.unity.render-pipelines.universal/Shaders/2D/Include/InputData2D.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/2D/Include/SurfaceData2D.hlsl"

#ifdef DEBUG_DISPLAY
    // Whether the Rendering Debugger has a colour to show instead.
    bool CanDebugOverrideOutputColor(inout SurfaceData2D surfaceData, inout InputData2D inputData, out half4 color)
    {
        color = 0;
        return false;
    }
#endif

#endif
