// The properties of Baked Lit.
#ifndef UNIVERSAL_BAKEDLIT_INPUT_INCLUDED
#define UNIVERSAL_BAKEDLIT_INPUT_INCLUDED

#include "litlab/stock/Common.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

CBUFFER_START(UnityPerMaterial)
    LITLAB_BASE_PROPERTIES;
    half _Glossiness, _Metallic;
CBUFFER_END

#endif
