// What a graph's code can count on in the Built-in pipeline: the core package, with Unity's usual files on top.
#ifndef LITLAB_GRAPH_LIBRARY_INCLUDED
#define LITLAB_GRAPH_LIBRARY_INCLUDED

// Lets a custom function tell the pipeline.
#define BUILTIN_TARGET_API 1
#ifdef _BUILTIN_ALPHAPREMULTIPLY_ON
    #define _ALPHAPREMULTIPLY_ON 1
#endif
#define LITLAB_URP_VERSION 1400
#define LITLAB_URP_ANY_VERSION 1

// Both libraries have these, and the Built-in ones count.
#define PackHeightmap litlab_CorePackHeightmap
#define UnpackHeightmap litlab_CoreUnpackHeightmap
#define IsGammaSpace litlab_CoreIsGammaSpace
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Packing.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Texture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#include "Packages/com.unity.shadergraph/ShaderGraphLibrary/Functions.hlsl"
#undef PackHeightmap
#undef UnpackHeightmap
#undef IsGammaSpace

#include "HLSLSupport.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "UnityPBSLighting.cginc"
#include "AutoLight.cginc"

#define SHADERPASS_FORWARD_ADD 100
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_PREV_MATRIX_M unity_ObjectToWorld
#define UNITY_PREV_MATRIX_I_M unity_WorldToObject
// As in Unity, this pipeline has no inverse projection.
#define UNITY_MATRIX_I_P ((float4x4)0)
#define UNITY_MATRIX_I_VP ((float4x4)0)
#define _TimeParameters float4(_Time.y, _SinTime.w, _CosTime.w, 0)
#define _ScaledScreenParams _ScreenParams

#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/SpaceTransforms.hlsl"

float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
float3 GetWorldSpaceViewDir(float3 at) { return IsPerspectiveProjection() ? _WorldSpaceCameraPos - at : -GetViewForwardDir(); }
float3 GetWorldSpaceNormalizeViewDir(float3 at) { return normalize(GetWorldSpaceViewDir(at)); }

#ifdef REQUIRE_DEPTH_TEXTURE
    UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, uv)
#endif
// This pipeline makes no such texture, unless a script does.
#ifdef REQUIRE_OPAQUE_TEXTURE
    sampler2D _CameraOpaqueTexture;
    #define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) tex2D(_CameraOpaqueTexture, uv).rgb
#endif
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (_WorldSpaceLightPos0.xyz * (_WorldSpaceLightPos0.w - 1))
#define SHADERGRAPH_RENDERER_BOUNDS_MIN float3(0, 0, 0)
#define SHADERGRAPH_RENDERER_BOUNDS_MAX float3(0, 0, 0)
#define SHADERGRAPH_BAKED_GI litlab_BakedLight
#define SHADERGRAPH_FOG litlab_FogAt
#define SHADERGRAPH_REFLECTION_PROBE(toCamera, normal, mip) \
    DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, reflect(-(toCamera), normal), mip), unity_SpecCube0_HDR)

float3 litlab_BakedLight(float3 position, float3 normal, float2 uv, float2 dynamicUV, bool applyScaling)
{
#ifdef LIGHTMAP_ON
    return DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, applyScaling ? uv * unity_LightmapST.xy + unity_LightmapST.zw : uv));
#else
    return ShadeSH9(float4(normal, 1));
#endif
}

// Here the density is the raw factor of the fog's formula, as in Unity.
void litlab_FogAt(float3 positionOS, out float4 color, out float density)
{
    float depth = UNITY_Z_0_FAR_FROM_CLIPSPACE(TransformObjectToHClip(positionOS).z);
    color = unity_FogColor;
#if defined(FOG_LINEAR)
    density = saturate(depth * unity_FogParams.z + unity_FogParams.w);
#elif defined(FOG_EXP) || defined(FOG_EXP2)
    density = depth * unity_FogParams.x;
#else
    density = 0;
#endif
}

#endif
