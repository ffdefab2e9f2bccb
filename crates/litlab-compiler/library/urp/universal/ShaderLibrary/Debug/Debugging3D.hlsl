// Hooks for Unity's Rendering Debugger in lit shaders. Here they never change the picture.
#ifndef UNIVERSAL_DEBUGGING3D_INCLUDED
#define UNIVERSAL_DEBUGGING3D_INCLUDED

#include "DebuggingCommon.hlsl"

// Tells the Rendering Debugger of a texture. Its arguments differ between versions of URP.
#define SETUP_DEBUG_TEXTURE_DATA(...)
#define SETUP_DEBUG_TEXTURE_DATA_NO_UV(inputData)
#define SETUP_DEBUG_TEXTURE_DATA_FOR_TEX(inputData, uv, tex)
#define SETUP_DEBUG_TEXTURE_DATA_FOR_TERRAIN(inputData)

#ifdef DEBUG_DISPLAY
    #include "../GlobalIllumination.hlsl"

    // Tells the Rendering Debugger of a surface's two colours.
    void SetupDebugDataBrdf(inout InputData inputData, half3 brdfDiffuse, half3 brdfSpecular)
    {
        inputData.brdfDiffuse = brdfDiffuse;
        inputData.brdfSpecular = brdfSpecular;
    }

    // Whether the Rendering Debugger changed the surface.
    bool UpdateSurfaceAndInputDataForDebug(inout SurfaceData surfaceData, inout InputData inputData) { return false; }
    // Whether the Rendering Debugger has a colour to show instead.
    bool CalculateColorForDebug(InputData inputData, SurfaceData surfaceData, inout half4 color) { return false; }

    // Whether the Rendering Debugger has a colour to show instead.
    bool CanDebugOverrideOutputColor(inout InputData inputData, inout SurfaceData surfaceData, out half4 color)
    {
        color = 0;
        return false;
    }

    // Whether the Rendering Debugger has a colour to show instead.
    bool CanDebugOverrideOutputColor(inout InputData inputData, inout SurfaceData surfaceData, inout BRDFData brdfData,
        out half4 color)
    {
        return CanDebugOverrideOutputColor(inputData, surfaceData, color);
    }
#endif

#endif
