// The Meta pass tells the lightmapper a surface's colours. litlab bakes nothing, so such passes are only checked.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

// Which lightmap is being drawn: x the baked one, y the realtime one.
bool4 unity_MetaVertexControl;
// What is asked for: x the albedo, y the emission.
bool4 unity_MetaFragmentControl;
// Which of the Scene view's lighting displays is on.
int unity_VisualizationMode;
// The exponent that brightens albedo for stronger bounces.
float unity_OneOverOutputBoost;
// The largest albedo that may be reported.
float unity_MaxOutputValue;
// Non-zero in a Linear project.
float unity_UseLinearSpace;

// What a Meta pass reports about a surface point.
struct UnityMetaInput
{
    half3 Albedo;
    half3 Emission;
    half3 SpecularColor;
    #ifdef EDITOR_VISUALIZATION
        float2 VizUV;
        float4 LightCoord;
    #endif
};

#ifdef EDITOR_VISUALIZATION
    // The display that checks albedo.
    #define EDITORVIZ_PBR_VALIDATION_ALBEDO 0
    // The display that checks specular colours.
    #define EDITORVIZ_PBR_VALIDATION_METALSPECULAR 1
    // The display that shows a texture, such as a lightmap.
    #define EDITORVIZ_TEXTURE 2
    // The display that shows one light's baked shadows.
    #define EDITORVIZ_SHOWLIGHTMASK 3
    // The texture on display.
    sampler2D unity_EditorViz_Texture;
    // Its scale and offset.
    half4 unity_EditorViz_Texture_ST;
    // The UV set that it uses.
    int unity_EditorViz_UVIndex;
    // World space to the space of the light on display.
    float4x4 unity_EditorViz_WorldToLight;
#endif

// UV set 0, 1 or 2, scaled and offset by `st`.
float2 UnityMetaVizUV(int set, float2 uv0, float2 uv1, float2 uv2, float4 st)
{
    return (set == 0 ? uv0 : set == 1 ? uv1 : uv2) * st.xy + st.zw;
}

// The clip-space position that lays a vertex out flat in the lightmap being drawn.
float4 UnityMetaVertexPosition(float4 vertex, float2 bakedUV, float2 realtimeUV, float4 bakedST, float4 realtimeST)
{
    float3 position = vertex.xyz;
    float depth = vertex.z > 0 ? 1e-4 : 0;
    if (unity_MetaVertexControl.y) position = float3(realtimeUV * realtimeST.xy + realtimeST.zw, depth);
    else if (unity_MetaVertexControl.x) position = float3(bakedUV * bakedST.xy + bakedST.zw, depth);
    return mul(UNITY_MATRIX_VP, float4(position, 1));
}

// The colour that the lightmapper asks for: albedo or emission.
half4 UnityMetaFragment(UnityMetaInput surface)
{
    if (unity_MetaFragmentControl.y)
        return half4(unity_UseLinearSpace ? surface.Emission : GammaToLinearSpace(surface.Emission), 1);
    if (unity_MetaFragmentControl.x)
        return half4(clamp(pow(surface.Albedo, saturate(unity_OneOverOutputBoost)), 0, unity_MaxOutputValue), 1);
    return 0;
}

#endif
