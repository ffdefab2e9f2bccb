// For Meta passes, which tell the lightmapper a surface's albedo and emission.
#ifndef UNIVERSAL_META_INPUT_INCLUDED
#define UNIVERSAL_META_INPUT_INCLUDED

#include "Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/MetaPass.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"

// What a Meta pass tells the lightmapper.
#define MetaInput UnityMetaInput
// The colour that a Meta pass writes.
#define MetaFragment UnityMetaFragment

// The clip-space position that puts a vertex at its place in the lightmap.
float4 MetaVertexPosition(float4 positionOS, float2 uv1, float2 uv2, float4 uv1ST, float4 uv2ST)
{
    return UnityMetaVertexPosition(positionOS.xyz, uv1, uv2, uv1ST, uv2ST);
}

#endif
