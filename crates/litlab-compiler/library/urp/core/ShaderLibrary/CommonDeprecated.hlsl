// Older names. Common.hlsl has them all.
#include "Common.hlsl"
