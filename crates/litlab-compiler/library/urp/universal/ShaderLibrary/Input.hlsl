// The uniforms that URP sets, above all its lights, and the names of the matrices.
#ifndef UNIVERSAL_INPUT_INCLUDED
#define UNIVERSAL_INPUT_INCLUDED

#include "litlab/Versions.hlsl"
#include "ShaderTypes.cs.hlsl"
#include "Deprecated.hlsl"

// The most additional lights that a camera can have. litlab's own arrays are only as long as the frame needs.
#define MAX_VISIBLE_LIGHTS 256
#define MAX_VISIBLE_LIGHTS_UBO 32
#define MAX_VISIBLE_LIGHTS_SSBO 256
#define MAX_LIGHTS_PER_TILE MAX_VISIBLE_LIGHTS
#define MAX_REFLECTION_PROBES 64
// Always 0: lights come in arrays.
#define USE_STRUCTURED_BUFFER_FOR_LIGHT_DATA 0
#if LITLAB_NAMES_SINCE(1500)
    #define MAX_VISIBLE_LIGHT_COUNT_LOW_END_MOBILE (16)
    #define MAX_VISIBLE_LIGHT_COUNT_MOBILE (32)
    #define MAX_VISIBLE_LIGHT_COUNT_DESKTOP (256)
#endif
#if LITLAB_NAMES_BEFORE(1400)
    #define RENDERING_LIGHT_LAYERS_MASK (255)
    #define RENDERING_LIGHT_LAYERS_MASK_SHIFT (0)
    // All eight light layers.
    #define DEFAULT_LIGHT_LAYERS (255)
#endif

// What lighting needs to know of a pixel, apart from its material.
struct InputData
{
    // The position in world space.
    float3 positionWS;
    // SV_POSITION as the fragment stage gets it.
    float4 positionCS;
    // The unit normal in world space.
    float3 normalWS;
    // The unit direction to the camera.
    half3 viewDirectionWS;
    // The place in the main light's shadow map, from TransformWorldToShadowCoord.
    float4 shadowCoord;
    // The fog factor, for MixFog.
    half fogCoord;
    // The additional lights' diffuse light, when they are per vertex.
    half3 vertexLighting;
    // Light from lightmaps or probes, from SAMPLE_GI.
    half3 bakedGI;
    // The place on the screen, from GetNormalizedScreenSpaceUV. Forward+ and SSAO need it.
    float2 normalizedScreenSpaceUV;
    // Baked shadows of up to four lights, from SAMPLE_SHADOWMASK.
    half4 shadowMask;
    // Rows: the tangent, bitangent and normal in world space.
    half3x3 tangentToWorld;
#ifdef DEBUG_DISPLAY
    half2 dynamicLightmapUV, staticLightmapUV;
    float3 vertexSH;
    half3 brdfDiffuse, brdfSpecular;
    float2 uv;
    uint mipCount;
    float4 texelSize, mipInfo, streamInfo;
    float3 originalColor;
    float4 probeOcclusion;
#endif
};

// ---- Environment

// The flat colour that stands in for reflections when a material turns them off.
half4 _GlossyEnvironmentColor;
// The darkest that a real-time shadow makes a lightmap, in subtractive mode.
half4 _SubtractiveShadowColor;
// The sky's reflection, seen where no probe reaches.
TEXTURECUBE(_GlossyEnvironmentCubeMap);
SAMPLER(sampler_GlossyEnvironmentCubeMap);
// How to decode _GlossyEnvironmentCubeMap, for DecodeHDREnvironment.
half4 _GlossyEnvironmentCubeMap_HDR;
// Screen-space ambient occlusion: x is 1 when it is on, and w is how much it dims direct light.
half4 _AmbientOcclusionParam;

// ---- Screen

// _ScreenParams after the render scale: (width, height, 1 + 1/width, 1 + 1/height).
float4 _ScaledScreenParams;
// The mip bias for upscaling, and 2 to its power.
extern float2 _GlobalMipBias;
#define VT_GLOBAL_MIP_BIAS_MULTIPLIER (_GlobalMipBias.y)
#if LITLAB_NAMES_SINCE(1300)
    // 1 while opaque objects are drawn with MSAA, so that alpha can become coverage.
    LITLAB_VERSIONED float _AlphaToMaskAvailable;
    // The largest mask that the rendering layers texture can hold.
    LITLAB_VERSIONED uint _RenderingLayerMaxInt;
    // 1/_RenderingLayerMaxInt.
    LITLAB_VERSIONED float _RenderingLayerRcpMaxInt;
    // For a picture that spans several displays: this one's part of it, and the size of the whole.
    LITLAB_VERSIONED float4 _ScreenCoordScaleBias, _ScreenSizeOverride;
#endif
#if LITLAB_NAMES_SINCE(1500)
    // Whether adaptive probe volumes light the scene. In litlab they never do.
    LITLAB_VERSIONED uint _EnableProbeVolumes;
#endif

// ---- Lights

// The direction to the main light, with w = 0.
float4 _MainLightPosition;
// The main light's colour times its intensity.
half4 _MainLightColor;
// 1 in the shadow mask's channel that belongs to the main light.
half4 _MainLightOcclusionProbes;
// The rendering layers that the main light shines on.
uint _MainLightLayerMask;
// x is the limit of additional lights per object, not their number; use GetAdditionalLightsCount.
half4 _AdditionalLightsCount;

CBUFFER_START(AdditionalLights)
// For each additional light: (position, 1), or (direction to it, 0).
float4 _AdditionalLightsPosition[LITLAB_LIGHT_SLOTS];
// For each additional light: its colour times its intensity.
half4 _AdditionalLightsColor[LITLAB_LIGHT_SLOTS];
// For each additional light: x is 1/range²; zw scale and offset the cosine of the angle from a spot's axis.
half4 _AdditionalLightsAttenuation[LITLAB_LIGHT_SLOTS];
// For each additional light: the opposite of the way that a spot points.
half4 _AdditionalLightsSpotDir[LITLAB_LIGHT_SLOTS];
// For each additional light: 1 in its channel of the shadow mask.
half4 _AdditionalLightsOcclusionProbes[LITLAB_LIGHT_SLOTS];
// For each additional light: the bits of its rendering layers; read them with asuint.
float _AdditionalLightsLayerMasks[LITLAB_LIGHT_SLOTS];
CBUFFER_END

#if LITLAB_FORWARD_PLUS
    // Forward+: z is the number of point and spot lights, and w that of additional directional lights.
    float4 _FPParams0;
    // How many directional lights the additional lights start with. LIGHT_LOOP_BEGIN does not visit them.
    #define URP_FP_DIRECTIONAL_LIGHTS_COUNT ((uint)_FPParams0.w)
    // How many point and spot lights follow the directional ones.
    #define URP_FP_PROBES_BEGIN ((uint)_FPParams0.z)
    // URP's atlas of reflection probes. litlab leaves it empty: see unity_SpecCube0 and _GlossyEnvironmentCubeMap.
    TEXTURE2D(urp_ReflProbes_Atlas);
    SAMPLER(samplerurp_ReflProbes_Atlas);
    // How many reflection probes are in the atlas.
    float urp_ReflProbes_Count;
    // For each reflection probe in the atlas, as unity_SpecCube0 has them.
    float4 urp_ReflProbes_BoxMin[MAX_REFLECTION_PROBES], urp_ReflProbes_BoxMax[MAX_REFLECTION_PROBES],
        urp_ReflProbes_ProbePosition[MAX_REFLECTION_PROBES], urp_ReflProbes_Rotation[MAX_REFLECTION_PROBES];
    // The size (xy) and place (zw) in the atlas of each probe's seven mip levels.
    float4 urp_ReflProbes_MipScaleOffset[MAX_REFLECTION_PROBES * 7];
    #if LITLAB_NAMES_BEFORE(1400)
        #define _AdditionalLightsDirectionalCount URP_FP_DIRECTIONAL_LIGHTS_COUNT
    #endif
#endif

// ---- Matrices

// Object to world space.
#define UNITY_MATRIX_M unity_ObjectToWorld
// World to object space.
#define UNITY_MATRIX_I_M unity_WorldToObject
// World to view space.
#define UNITY_MATRIX_V unity_MatrixV
// View to world space.
#define UNITY_MATRIX_I_V unity_MatrixInvV
// View to clip space.
#define UNITY_MATRIX_P OptimizeProjectionMatrix(glstate_matrix_projection)
// Clip to view space.
#define UNITY_MATRIX_I_P unity_MatrixInvP
// World to clip space.
#define UNITY_MATRIX_VP unity_MatrixVP
// Clip to world space.
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define _InvCameraViewProj unity_MatrixInvVP
// Object to view space.
#define UNITY_MATRIX_MV mul(UNITY_MATRIX_V, UNITY_MATRIX_M)
// The transpose of UNITY_MATRIX_MV.
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
// Takes normals from object to view space.
#define UNITY_MATRIX_IT_MV transpose(mul(UNITY_MATRIX_I_M, UNITY_MATRIX_I_V))
// Object to clip space.
#define UNITY_MATRIX_MVP mul(UNITY_MATRIX_VP, UNITY_MATRIX_M)
// Object to world space, a frame ago.
#define UNITY_PREV_MATRIX_M unity_MatrixPreviousM
// World to object space, a frame ago.
#define UNITY_PREV_MATRIX_I_M unity_MatrixPreviousMI

#include "UnityInput.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/UnityInstancing.hlsl"
#include "UniversalDOTSInstancing.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/SpaceTransforms.hlsl"

#endif
