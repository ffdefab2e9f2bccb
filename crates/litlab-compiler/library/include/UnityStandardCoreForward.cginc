// The entry points of the Standard shader's two forward passes.
#ifndef UNITY_STANDARD_CORE_FORWARD_INCLUDED
#define UNITY_STANDARD_CORE_FORWARD_INCLUDED

#include "UnityStandardCore.cginc"

// The base pass's vertex program.
VertexOutputForwardBase vertBase(VertexInput v) { return vertForwardBase(v); }

// The base pass's fragment program.
half4 fragBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }

// The add pass's vertex program.
VertexOutputForwardAdd vertAdd(VertexInput v) { return vertForwardAdd(v); }

// The add pass's fragment program.
half4 fragAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

#endif
