// The keywords of a particle shader's forward pass, for `#include_with_pragmas`.
#include_with_pragmas "ForwardKeywords.hlsl"
#pragma shader_feature_local _SOFTPARTICLES_ON
#pragma shader_feature_local _FADING_ON
#pragma shader_feature_local _DISTORTION_ON
#pragma shader_feature_local_fragment _EMISSION
#pragma shader_feature_local_fragment _ _COLOROVERLAY_ON _COLORCOLOR_ON _COLORADDSUBDIFF_ON
