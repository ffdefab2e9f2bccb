// Shader Graph's helpers for the camera. URP has the same ones, under the same include guard.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
