// The `DepthNormals` pass, from the mesh's normals: DepthNormalsVertex and DepthNormalsFragment.
#ifndef UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED

#include "litlab/stock/PlainNormals.hlsl"
#if LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/RealtimeLights.hlsl"
#endif

#endif
