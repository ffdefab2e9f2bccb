// The keywords of the lights, for `#include_with_pragmas` in a lit forward pass.
#pragma shader_feature_local _RECEIVE_SHADOWS_OFF
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
#pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
#pragma multi_compile_fragment _ _SHADOWS_SOFT
#pragma multi_compile_fragment _ _LIGHT_COOKIES
#if LITLAB_URP_VERSION >= 1701
    #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
#elif LITLAB_URP_VERSION >= 1400
    #pragma multi_compile _ _FORWARD_PLUS
#endif
