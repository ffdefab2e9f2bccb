// URP 17.1's name for UnityGBuffer.hlsl.

#include "UnityGBuffer.hlsl"
