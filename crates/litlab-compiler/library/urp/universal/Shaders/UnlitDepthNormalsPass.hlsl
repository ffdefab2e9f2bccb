// Unlit's normals pass, which has an alpha test only from URP 17.
#ifndef UNIVERSAL_UNLIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_UNLIT_DEPTH_NORMALS_PASS_INCLUDED

#if LITLAB_URP_VERSION < 1700
    #define LITLAB_NO_HOLES
#endif
#include "litlab/stock/PlainNormals.hlsl"

#endif
