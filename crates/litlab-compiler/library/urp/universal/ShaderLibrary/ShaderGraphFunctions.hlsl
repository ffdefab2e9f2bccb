// What Shader Graph's nodes ask of URP. Amplify's shaders include it too. It comes after Lighting.hlsl.
#ifndef UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#define UNITY_GRAPHFUNCTIONS_LW_INCLUDED

#include "Packages/com.unity.shadergraph/ShaderGraphLibrary/Functions.hlsl"

#ifdef REQUIRE_DEPTH_TEXTURE
    #include "DeclareDepthTexture.hlsl"
    #define LITLAB_GRAPH_DEPTH SampleSceneDepth(uv)
#else
    #define LITLAB_GRAPH_DEPTH 0
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
    #include "DeclareOpaqueTexture.hlsl"
    #define LITLAB_GRAPH_COLOR SampleSceneColor(uv)
#else
    #define LITLAB_GRAPH_COLOR 0
#endif
#if defined(REQUIRE_NORMAL_TEXTURE) && LITLAB_NAMES_SINCE(1300)
    #include "DeclareNormalsTexture.hlsl"
    #define LITLAB_GRAPH_NORMAL SampleSceneNormals(uv)
#else
    #define LITLAB_GRAPH_NORMAL 0
#endif

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) shadergraph_LWSampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) shadergraph_LWSampleSceneColor(uv)
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv) shadergraph_LWSampleSceneNormals(uv)
#define SHADERGRAPH_BAKED_GI shadergraph_LWBakedGI
#define SHADERGRAPH_REFLECTION_PROBE shadergraph_LWReflectionProbe
#define SHADERGRAPH_FOG shadergraph_LWFog
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION shadergraph_URPMainLightDirection
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz

// The Scene Depth node's raw depth; 0 unless REQUIRE_DEPTH_TEXTURE is defined.
float shadergraph_LWSampleSceneDepth(float2 uv) { return LITLAB_GRAPH_DEPTH; }
// The Scene Color node; black unless REQUIRE_OPAQUE_TEXTURE is defined.
float3 shadergraph_LWSampleSceneColor(float2 uv) { return LITLAB_GRAPH_COLOR; }
// The normals texture; 0 unless REQUIRE_NORMAL_TEXTURE is defined.
float3 shadergraph_LWSampleSceneNormals(float2 uv) { return LITLAB_GRAPH_NORMAL; }
// The way that the main light shines.
float3 shadergraph_URPMainLightDirection() { return -_MainLightPosition.xyz; }

// The Baked GI node: light from the lightmaps, or else from probes.
float3 shadergraph_LWBakedGI(float3 positionWS, float3 normalWS, float2 staticUV, float2 dynamicUV, bool applyScaling)
{
#ifdef LIGHTMAP_ON
    if (!applyScaling) return SampleLightmap(staticUV, dynamicUV, normalWS);
    return SampleLightmap(unity_LightmapST.zw + unity_LightmapST.xy * staticUV,
        unity_DynamicLightmapST.zw + unity_DynamicLightmapST.xy * dynamicUV, normalWS);
#else
    return SampleSH(normalWS);
#endif
}

// The Baked GI node of later versions, which also gives the pixel.
float3 shadergraph_LWBakedGI(float3 positionWS, float3 normalWS, uint2 positionSS, float2 staticUV, float2 dynamicUV,
    bool applyScaling)
{
    return shadergraph_LWBakedGI(positionWS, normalWS, staticUV, dynamicUV, applyScaling);
}

// The Reflection Probe node. Under Forward+ it sees only the sky.
float3 shadergraph_LWReflectionProbe(float3 viewDir, float3 normal, float lod)
{
#if LITLAB_FORWARD_PLUS
    return _GlossyEnvironmentCubeMap.SampleLevel(sampler_GlossyEnvironmentCubeMap, reflect(-viewDir, normal), lod).rgb;
#else
    return LITLAB_PROBE(unity_SpecCube0, reflect(-viewDir, normal), lod);
#endif
}

// The Fog node: the fog's colour, and how much it hides of an object-space point.
void shadergraph_LWFog(float3 positionOS, out float4 color, out float density)
{
    float factor = litlab_FogFactorAt(TransformWorldToView(TransformObjectToWorld(positionOS)).z);
    density = LITLAB_FOG ? 1 - ComputeFogIntensity(factor) : 0;
    color = unity_FogColor;
}

// Rows: the interpolated tangent, bitangent and normal, all scaled so that the normal has unit length.
float3x3 BuildTangentToWorld(float4 tangentWS, float3 normalWS)
{
    return CreateTangentToWorld(normalWS, tangentWS.xyz, tangentWS.w > 0 ? 1 : -1) / length(normalWS);
}

#endif
