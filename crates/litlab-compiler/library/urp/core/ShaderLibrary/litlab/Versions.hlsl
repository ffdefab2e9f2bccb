// Which names this version of the package has. A shader may use a name of another version for something of its own.
#ifndef LITLAB_CORE_VERSIONS_INCLUDED
#define LITLAB_CORE_VERSIONS_INCLUDED

#if defined(LITLAB_URP_ANY_VERSION) || LITLAB_URP_VERSION < 1300
    #define LITLAB_NAMES_OF_12 1
#endif
#if defined(LITLAB_URP_ANY_VERSION) || LITLAB_URP_VERSION >= 1300
    #define LITLAB_NAMES_OF_14 1
#endif
#if defined(LITLAB_URP_ANY_VERSION) || LITLAB_URP_VERSION >= 1500
    #define LITLAB_NAMES_OF_17 1
#endif

// Marks a declaration that this version may or may not have: the shader's own then takes its place.
#if defined(LITLAB_URP_ANY_VERSION) || LITLAB_URP_VERSION / 100 == 13 \
    || (LITLAB_URP_VERSION >= 1500 && LITLAB_URP_VERSION < 1700)
    #define LITLAB_IF_FREE extern
#else
    #define LITLAB_IF_FREE
#endif

#endif
