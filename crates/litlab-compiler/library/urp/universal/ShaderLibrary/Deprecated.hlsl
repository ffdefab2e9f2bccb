// Old spellings that still work.
#ifndef UNIVERSAL_DEPRECATED_INCLUDED
#define UNIVERSAL_DEPRECATED_INCLUDED

#include "litlab/Versions.hlsl"

// How many spot and point light shadow maps a frame can have.
#define MAX_PUNCTUAL_LIGHT_SHADOW_SLICES_IN_UBO (MAX_VISIBLE_LIGHTS)

#if LITLAB_NAMES_BEFORE(1700)
    // An old name of TEXTURE2D_X.
    #define SCREENSPACE_TEXTURE TEXTURE2D_X
    #define SCREENSPACE_TEXTURE_FLOAT TEXTURE2D_X_FLOAT
    #define SCREENSPACE_TEXTURE_HALF TEXTURE2D_X_HALF
    // A misspelling of kDielectricSpec, gone in URP 17.
    #define kDieletricSpec kDielectricSpec
    // A misspelling of DirectBRDF.
    #define DirectBDRF DirectBRDF
    #define unity_StereoMatrixIP unity_StereoMatrixInvP
    #define unity_StereoMatrixIVP unity_StereoMatrixInvVP
    // w is 1 while opaque objects are drawn.
    LITLAB_VERSIONED half4 _DrawObjectPassData;
#endif

#endif
