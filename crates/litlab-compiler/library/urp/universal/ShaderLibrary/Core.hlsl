// What nearly every URP shader starts with: the uniforms, the space transforms, the texture macros and fog.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#include "litlab/Versions.hlsl"

#define FORCE_VIRTUAL_TEXTURING_OFF 1

#if LITLAB_NAMES_SINCE(1701)
    // 1 in a Forward+ variant, else 0.
    #define USE_CLUSTER_LIGHT_LOOP LITLAB_FORWARD_PLUS
#endif
#if LITLAB_NAMES_SINCE(1400) && (LITLAB_NAMES_BEFORE(1701) || defined(_FORWARD_PLUS))
    // 1 in a Forward+ variant, else 0. From URP 17.1 it is USE_CLUSTER_LIGHT_LOOP.
    #define USE_FORWARD_PLUS LITLAB_FORWARD_PLUS
#endif
#if LITLAB_NAMES_BEFORE(1400)
    #if LITLAB_FORWARD_PLUS && defined(_CLUSTERED_RENDERING)
        // 1 in a variant for URP 12's experimental clusters, else 0.
        #define USE_CLUSTERED_LIGHTING 1
    #else
        #define USE_CLUSTERED_LIGHTING 0
    #endif
#endif
#if LITLAB_FORWARD_PLUS
    #define _ADDITIONAL_LIGHTS 1
    #undef _ADDITIONAL_LIGHTS_VERTEX
    #if LITLAB_URP_VERSION >= 1701 && !defined(_CLUSTER_LIGHT_LOOP)
        #define _CLUSTER_LIGHT_LOOP 1
    #endif
#endif

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Packing.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Version.hlsl"
#if LITLAB_NAMES_SINCE(1500)
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"
#endif
#include "Input.hlsl"
#include "litlab/ScreenTextures.hlsl"

#if LITLAB_URP_VERSION < 1400
    #ifndef SHADER_HINT_NICE_QUALITY
        // 1 on desktop, where no precision is traded for speed.
        #define SHADER_HINT_NICE_QUALITY 1
    #endif
    #if SHADER_HINT_NICE_QUALITY
        #define SHADER_QUALITY_HIGH
    #else
        #define SHADER_QUALITY_MEDIUM
    #endif
    #ifndef BUMP_SCALE_NOT_SUPPORTED
        #define BUMP_SCALE_NOT_SUPPORTED !SHADER_HINT_NICE_QUALITY
    #endif
#endif

// Clip-space z as a distance that runs from 0 at the near plane to far at the far plane.
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max((1.0 - (depth) / _ProjectionParams.y) * _ProjectionParams.z, 0)

// A vertex's position in each space; see GetVertexPositionInputs.
struct VertexPositionInputs
{
    // World space.
    float3 positionWS;
    // View space, which looks along -Z.
    float3 positionVS;
    // Clip space: what SV_POSITION takes.
    float4 positionCS;
    // xy/w is the place on the screen, from 0 to 1; zw are those of clip space.
    float4 positionNDC;
};

// A vertex's tangent frame in world space; see GetVertexNormalInputs.
struct VertexNormalInputs
{
    real3 tangentWS;
    real3 bitangentWS;
    float3 normalWS;
};

#include "ShaderVariablesFunctions.hlsl"
#include "Deprecated.hlsl"

#endif
