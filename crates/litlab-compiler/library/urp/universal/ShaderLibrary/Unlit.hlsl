// The Unlit shader's colour.
#ifndef UNLIT_INCLUDED
#define UNLIT_INCLUDED

#include "Debug/Debugging3D.hlsl"
#include "Input.hlsl"
#include "SurfaceData.hlsl"

// The albedo plus the emission. Fog is left to MixFog.
half4 UniversalFragmentUnlit(InputData inputData, SurfaceData surfaceData)
{
#if defined(_ALPHAPREMULTIPLY_ON) && LITLAB_URP_VERSION < 1400
    surfaceData.albedo *= surfaceData.alpha;
#endif
    return half4(surfaceData.emission + surfaceData.albedo, surfaceData.alpha);
}

// The colour with its alpha. Fog is left to MixFog.
half4 UniversalFragmentUnlit(InputData inputData, half3 color, half alpha)
{
    return UniversalFragmentUnlit(inputData, litlab_PlainSurface(color, alpha));
}

#endif
