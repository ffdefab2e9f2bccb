// The shadow pass of a graph. Only its vertices differ from the depth pass's; see Varyings.hlsl.
#ifndef SG_SHADOW_PASS_INCLUDED
#define SG_SHADOW_PASS_INCLUDED

#include "DepthOnlyPass.hlsl"

#endif
