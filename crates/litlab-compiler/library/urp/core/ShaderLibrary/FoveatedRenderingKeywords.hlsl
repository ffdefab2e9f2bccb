// The keyword of foveated rendering, for `#include_with_pragmas`. Direct3D 11 has none.
