// The version of the shader library. Unity stopped raising it at 13.1: test UNITY_VERSION to tell later ones apart.

#if LITLAB_URP_VERSION < 1300
    // The library's major version.
    #define SHADER_LIBRARY_VERSION_MAJOR 12
#else
    // The library's major version; 13 in every later one too.
    #define SHADER_LIBRARY_VERSION_MAJOR 13
#endif
// The library's minor version.
#define SHADER_LIBRARY_VERSION_MINOR 1

#define LITLAB_LIBRARY_VERSION (SHADER_LIBRARY_VERSION_MAJOR * 1000 + SHADER_LIBRARY_VERSION_MINOR)
// For #if: the library is this version or a later one.
#define VERSION_GREATER_EQUAL(major, minor) (LITLAB_LIBRARY_VERSION >= (major) * 1000 + (minor))
// For #if: the library is older than this version.
#define VERSION_LOWER(major, minor) (LITLAB_LIBRARY_VERSION < (major) * 1000 + (minor))
// For #if: the library is exactly this version.
#define VERSION_EQUAL(major, minor) (LITLAB_LIBRARY_VERSION == (major) * 1000 + (minor))
