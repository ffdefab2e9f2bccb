// A graph's `ShadowCaster` pass. Varyings.hlsl does the biasing.
#ifndef SG_SHADOW_PASS_INCLUDED
#define SG_SHADOW_PASS_INCLUDED

#include "DepthOnlyPass.hlsl"

#endif
