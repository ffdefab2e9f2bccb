// For #include_with_pragmas: the fog variants.
#ifndef LITLAB_FOG_PRAGMAS_INCLUDED
#define LITLAB_FOG_PRAGMAS_INCLUDED

#pragma multi_compile_fog

#endif
