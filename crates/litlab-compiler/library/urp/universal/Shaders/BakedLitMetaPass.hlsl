// Baked Lit tells the lightmapper what Unlit does.
#include "UnlitMetaPass.hlsl"
