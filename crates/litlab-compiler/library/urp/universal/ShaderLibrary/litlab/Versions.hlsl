// How this library follows URP's versions. Behaviour goes by LITLAB_URP_VERSION alone; names go by the macros here.
#ifndef LITLAB_UNIVERSAL_VERSIONS_INCLUDED
#define LITLAB_UNIVERSAL_VERSIONS_INCLUDED

#ifdef LITLAB_URP_ANY_VERSION
    #define LITLAB_NAMES_SINCE(version) 1
    #define LITLAB_NAMES_BEFORE(version) 1
#else
    #define LITLAB_NAMES_SINCE(version) (LITLAB_URP_VERSION >= version)
    #define LITLAB_NAMES_BEFORE(version) (LITLAB_URP_VERSION < version)
#endif

// Marks a declaration that only some versions have. Where it is not certain that this one does, it is `extern`, and
// so gives way to the shader's own. A plain `extern` is for names that came or went with a patch release.
#if defined(LITLAB_URP_ANY_VERSION) || LITLAB_URP_VERSION / 100 == 13 || LITLAB_URP_VERSION / 100 == 15 \
    || LITLAB_URP_VERSION / 100 == 16
    #define LITLAB_VERSIONED extern
#else
    #define LITLAB_VERSIONED
#endif

// Whether this is a Forward+ variant, by any of the three keywords that have meant so.
#if (defined(_CLUSTERED_RENDERING) && LITLAB_NAMES_BEFORE(1400)) \
    || (defined(_FORWARD_PLUS) && LITLAB_NAMES_SINCE(1400)) \
    || (defined(_CLUSTER_LIGHT_LOOP) && LITLAB_NAMES_SINCE(1701))
    #define LITLAB_FORWARD_PLUS 1
#else
    #define LITLAB_FORWARD_PLUS 0
#endif

#endif
