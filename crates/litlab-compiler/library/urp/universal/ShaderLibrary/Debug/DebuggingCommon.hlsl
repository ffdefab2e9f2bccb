// Hooks for Unity's Rendering Debugger. They answer as they do while it shows the ordinary picture.
#ifndef UNIVERSAL_DEBUGGING_COMMON_INCLUDED
#define UNIVERSAL_DEBUGGING_COMMON_INCLUDED

#include "DebugViewEnums.cs.hlsl"

// True unless the Rendering Debugger turns alpha clipping off.
bool IsAlphaDiscardEnabled() { return true; }
// True unless the Rendering Debugger turns fog off. It does not tell whether the scene has fog.
bool IsFogEnabled() { return true; }
// True unless the Rendering Debugger turns that part of the lighting off.
bool IsLightingFeatureEnabled(uint bitMask) { return true; }
// False unless the Rendering Debugger shows ambient occlusion alone.
bool IsOnlyAOLightingFeatureEnabled() { return false; }
// A coordinate for the Rendering Debugger's views of textures.
#define UNDO_TRANSFORM_TEX(uv, tex) uv

#ifdef DEBUG_DISPLAY
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

    // One of the Rendering Debugger's modes; 0 is off.
    int _DebugMaterialMode, _DebugVertexAttributeMode, _DebugMaterialValidationMode, _DebugFullScreenMode,
        _DebugSceneOverrideMode, _DebugMipInfoMode, _DebugValidationMode, _DebugLightingMode,
        _DebugLightingFeatureFlags;
    // One of the Rendering Debugger's colours.
    float4 _DebugColor, _DebugColorInvalidMode;

    // The colour for a mode that the shader cannot show.
    bool TryGetDebugColorInvalidMode(out half4 color) { color = _DebugColorInvalidMode; return true; }
    // Whether the Rendering Debugger shows overdraw or wireframes.
    bool CalculateColorForDebugSceneOverride(out half4 color) { color = 0; return false; }
#endif

#endif
