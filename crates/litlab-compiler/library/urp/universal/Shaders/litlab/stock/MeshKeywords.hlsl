// The keywords that the forward passes of Lit and Simple Lit share, for `#include_with_pragmas`.
#include_with_pragmas "ForwardKeywords.hlsl"
#include_with_pragmas "LightKeywords.hlsl"
#include_with_pragmas "BakedKeywords.hlsl"
#pragma multi_compile _ _LIGHT_LAYERS
// Later, every forward pass has these.
#if LITLAB_URP_VERSION >= 1400 && LITLAB_URP_VERSION < 1700
    #pragma multi_compile _ EVALUATE_SH_MIXED EVALUATE_SH_VERTEX
#endif
