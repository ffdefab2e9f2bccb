// The Meta pass, by which the lightmapper learns a surface's albedo and emission. litlab checks it but never draws it.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#include "EntityLighting.hlsl"
#include "litlab/Versions.hlsl"

bool4 unity_MetaVertexControl; // Which UVs lay the mesh out: x for baked lightmaps, y for realtime ones.
bool4 unity_MetaFragmentControl; // What is wanted: x for albedo, y for emission.
int unity_VisualizationMode; // What the Scene view shows under EDITOR_VISUALIZATION.
float unity_OneOverOutputBoost; // The power to which albedo is raised.
float unity_MaxOutputValue; // The largest albedo.
float unity_UseLinearSpace; // 1 in a Linear project.

#ifdef EDITOR_VISUALIZATION
    // The Scene view validates albedo.
    #define EDITORVIZ_PBR_VALIDATION_ALBEDO 0
    // The Scene view validates metals and specular colours.
    #define EDITORVIZ_PBR_VALIDATION_METALSPECULAR 1
    // The Scene view shows unity_EditorViz_Texture.
    #define EDITORVIZ_TEXTURE 2
    // The Scene view shows a light's shadow mask.
    #define EDITORVIZ_SHOWLIGHTMASK 3

    sampler2D unity_EditorViz_Texture; // What the Scene view shows, such as a lightmap.
    half4 unity_EditorViz_Texture_ST; // Its scale and offset.
    int unity_EditorViz_UVIndex; // Which UV set it follows.
    float4x4 unity_EditorViz_WorldToLight; // Into the space of the light whose mask is shown.
#endif

// What a Meta pass reports.
struct UnityMetaInput
{
    half3 Albedo; // The colour of bounced light.
    half3 Emission; // The light given off.
    #ifdef LITLAB_NAMES_OF_12
        half3 SpecularColor; // Unused; shaders for URP 11 and older fill it in.
    #endif
    #ifdef EDITOR_VISUALIZATION
        float2 VizUV; // The UV of what the Scene view shows.
        float4 LightCoord; // The position for the light that it shows.
    #endif
};

// One of three UV sets, scaled and offset.
float2 UnityMetaVizUV(int which, float2 uv0, float2 uv1, float2 uv2, float4 tiling)
{
    return (which == 0 ? uv0 : which == 1 ? uv1 : uv2) * tiling.xy + tiling.zw;
}
// Fills the EDITOR_VISUALIZATION fields of a vertex, for a lightmap's scale and offset.
void UnityEditorVizData(
    float3 position, float2 uv0, float2 uv1, float2 uv2, float4 tiling, out float2 uv, out float4 at)
{
    uv = UnityMetaVizUV(1, uv0, uv1, uv2, tiling);
    at = float4(TransformObjectToWorld(position), 1.0);
}
// Fills the EDITOR_VISUALIZATION fields of a vertex.
void UnityEditorVizData(float3 position, float2 uv0, float2 uv1, float2 uv2, out float2 uv, out float4 at)
{
    UnityEditorVizData(position, uv0, uv1, uv2, unity_LightmapST, uv, at);
}

// The clip-space position of a vertex in its lightmap, for the given scales and offsets.
float4 UnityMetaVertexPosition(float3 position, float2 bakedUV, float2 realtimeUV, float4 baked, float4 realtime)
{
    if (any(unity_MetaVertexControl.xy))
    {
        float2 uv = unity_MetaVertexControl.y ? realtimeUV * realtime.xy + realtime.zw : bakedUV * baked.xy + baked.zw;
        position = float3(uv, position.z > 0.0 ? FLT_MIN : 0.0);
    }
    return TransformWorldToHClip(position);
}
// The clip-space position of a vertex in its lightmap.
float4 UnityMetaVertexPosition(float3 position, float2 bakedUV, float2 realtimeUV)
{
    return UnityMetaVertexPosition(position, bakedUV, realtimeUV, unity_LightmapST, unity_DynamicLightmapST);
}
// The colour that a Meta pass returns: the albedo or the emission, whichever is wanted.
half4 UnityMetaFragment(UnityMetaInput surface)
{
    half3 albedo = min(pow(abs(surface.Albedo), saturate(unity_OneOverOutputBoost)), unity_MaxOutputValue);
    half3 emission = surface.Emission * (unity_UseLinearSpace != 0.0 ? 1.0 : surface.Emission);
    return any(unity_MetaFragmentControl.xy) ? half4(unity_MetaFragmentControl.y ? emission : albedo, 1.0) : 0.0;
}

#endif
