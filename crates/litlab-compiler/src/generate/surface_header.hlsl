@fade| #define _ALPHABLEND_ON 1
@premultiplied| #define _ALPHAPREMULTIPLY_ON 1
#include "HLSLSupport.cginc"
#include "UnityShaderVariables.cginc"
#include "UnityShaderUtilities.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
@physical| #include "UnityPBSLighting.cginc"
@!shadow| #include "AutoLight.cginc"

@!normal| #define INTERNAL_DATA
@!normal| #define WorldNormalVector(data, n) n
@!normal| #define WorldReflectionVector(data, n) data.worldRefl
@normal| #define INTERNAL_DATA half3 internalSurfaceTtoW0; half3 internalSurfaceTtoW1; half3 internalSurfaceTtoW2;
@normal| #define WorldNormalVector(data, n) \
@normal|     mul(half3x3(data.internalSurfaceTtoW0, data.internalSurfaceTtoW1, data.internalSurfaceTtoW2), (half3)(n))
@normal| #define WorldReflectionVector(data, n) reflect(data.worldRefl, WorldNormalVector(data, n))
