// Entities Graphics keeps each object's uniforms in one big buffer. Here such variants read the ordinary uniforms.
#ifndef UNIVERSAL_DOTS_INSTANCING_INCLUDED
#define UNIVERSAL_DOTS_INSTANCING_INCLUDED

// What the editor's picking pass writes for this object.
#define unity_SelectionID _SelectionID
#ifdef DOTS_INSTANCING_ON
    // x is the object's slice of unity_Lightmaps.
    extern float4 unity_LightmapIndex;
#endif
#ifndef UNITY_SETUP_DOTS_SH_COEFFS
    #define UNITY_SETUP_DOTS_SH_COEFFS
#endif
#ifndef UNITY_SETUP_DOTS_RENDER_BOUNDS
    #define UNITY_SETUP_DOTS_RENDER_BOUNDS
#endif

#endif
