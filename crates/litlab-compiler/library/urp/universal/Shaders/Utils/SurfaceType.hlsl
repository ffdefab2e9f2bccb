// For shaders written after URP 17.3, where a keyword stands in for the property `_Surface`.
#ifndef UNIVERSAL_SURFACE_TYPE_TRANSPARENT_INCLUDED
#define UNIVERSAL_SURFACE_TYPE_TRANSPARENT_INCLUDED

#if defined(_SURFACE_TYPE_TRANSPARENT)
    #undef _Surface
    // 1 for a transparent material.
    #define _Surface 1
#elif !defined(_Surface)
    // 0 for an opaque material.
    #define _Surface 0
#endif

// Whether the material blends with what is behind it.
bool IsSurfaceTypeTransparent() { return _Surface > 0; }
bool IsSurfaceTypeOpaque() { return !IsSurfaceTypeTransparent(); }

#endif
