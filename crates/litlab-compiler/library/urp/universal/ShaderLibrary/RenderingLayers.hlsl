// For #include_with_pragmas: the variant that writes the object's rendering layers to a second target.
#ifndef UNIVERSAL_WRITE_RENDERING_LAYERS_PRAGMAS_INCLUDED
#define UNIVERSAL_WRITE_RENDERING_LAYERS_PRAGMAS_INCLUDED

#pragma multi_compile_fragment _ _WRITE_RENDERING_LAYERS
#pragma target 4.5 _WRITE_RENDERING_LAYERS

#endif
