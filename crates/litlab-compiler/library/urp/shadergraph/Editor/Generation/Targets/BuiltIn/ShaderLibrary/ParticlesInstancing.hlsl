// Mesh particles drawn as instances. Graphs for several pipelines take this copy, since every project has its package.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ParticlesInstancing.hlsl"
