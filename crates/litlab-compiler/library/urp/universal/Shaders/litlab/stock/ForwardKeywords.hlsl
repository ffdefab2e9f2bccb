// The keywords of every forward pass, for `#include_with_pragmas`.
#pragma shader_feature_local _NORMALMAP
#pragma shader_feature_local_fragment _SURFACE_TYPE_TRANSPARENT
#pragma shader_feature_local_fragment _ _ALPHAPREMULTIPLY_ON _ALPHAMODULATE_ON
#pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
#pragma multi_compile_fog
#if LITLAB_URP_VERSION >= 1700
    #pragma multi_compile _ EVALUATE_SH_MIXED EVALUATE_SH_VERTEX
#endif
