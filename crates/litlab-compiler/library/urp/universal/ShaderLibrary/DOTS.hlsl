// For #include_with_pragmas: the variant for Entities Graphics and the GPU Resident Drawer.
#ifndef UNIVERSAL_DOTS_PRAGMAS_INCLUDED
#define UNIVERSAL_DOTS_PRAGMAS_INCLUDED

#pragma multi_compile _ DOTS_INSTANCING_ON
#pragma target 4.5 DOTS_INSTANCING_ON

#endif
