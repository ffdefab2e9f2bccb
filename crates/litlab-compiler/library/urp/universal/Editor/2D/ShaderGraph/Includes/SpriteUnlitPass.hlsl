// The pass of a Sprite Unlit graph.

#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/litlab/Stages.hlsl"

// The Sprite Renderer's colour.
half4 _RendererColor;

half4 frag(PackedVaryings packed) : SV_Target
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraph(packed, pixel);
#ifdef UNIVERSAL_USELEGACYSPRITEBLOCKS
    half4 color = graph.SpriteColor;
#else
    half4 color = half4(graph.BaseColor, graph.Alpha);
#endif
#if LITLAB_URP_VERSION >= 1400
    if (color.a == 0) discard;
    #if ALPHA_CLIP_THRESHOLD
        clip(color.a - graph.AlphaClipThreshold);
    #endif
#endif
#ifndef _DISABLE_COLOR_TINT
    color *= _RendererColor * pixel.color;
#endif
    return color;
}
