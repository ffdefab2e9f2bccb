// The Standard shader's vertex and fragment programs. Define UNITY_SETUP_BRDF_INPUT first to choose a set-up.
#ifndef UNITY_STANDARD_CORE_INCLUDED
#define UNITY_STANDARD_CORE_INCLUDED

#include "UnityStandardInput.cginc"
#include "AutoLight.cginc"
#include "litlab/StandardSurface.cginc"

// The fourth components of a tangent frame's three vectors carry one more vector.
#define LITLAB_SPARE(frame) float3(frame[0].w, frame[1].w, frame[2].w)

#if UNITY_PACK_WORLDPOS_WITH_TANGENT
    // The world position in the base or deferred pass's input.
    #define IN_WORLDPOS(i) LITLAB_SPARE(i.tangentToWorldAndPackedData)
#else
    // The world position in the base or deferred pass's input.
    #define IN_WORLDPOS(i) i.posWorld
#endif
// The world position in the add pass's input.
#define IN_WORLDPOS_FWDADD(i) i.posWorld
// The vector to the light in the add pass's input.
#define IN_LIGHTDIR_FWDADD(i) LITLAB_SPARE(i.tangentToWorldAndLightDir)
#ifdef _PARALLAXMAP
    // The tangent-space view direction in the base or deferred pass's input.
    #define IN_VIEWDIR4PARALLAX(i) NormalizePerPixelNormal(LITLAB_SPARE(i.tangentToWorldAndPackedData))
    // The tangent-space view direction in the add pass's input.
    #define IN_VIEWDIR4PARALLAX_FWDADD(i) NormalizePerPixelNormal(i.viewDirForParallax.xyz)
#else
    // The tangent-space view direction; zero without a height map.
    #define IN_VIEWDIR4PARALLAX(i) half3(0, 0, 0)
    // The tangent-space view direction; zero without a height map.
    #define IN_VIEWDIR4PARALLAX_FWDADD(i) half3(0, 0, 0)
#endif

// Declares `name` as the surface at this pixel, from the base or deferred pass's input `i`.
#define FRAGMENT_SETUP(name) \
    FragmentCommonData name = FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX(i), i.tangentToWorldAndPackedData, IN_WORLDPOS(i));
// Declares `name` as the surface at this pixel, from the add pass's input `i`.
#define FRAGMENT_SETUP_FWDADD(name) \
    FragmentCommonData name = FragmentSetup(i.tex, i.eyeVec.xyz, IN_VIEWDIR4PARALLAX_FWDADD(i), i.tangentToWorldAndLightDir, i.posWorld);

// ---- Vertex programs

// Lightmap UVs if the object has lightmaps; otherwise the vertex lights and the vertex's part of the harmonics.
half4 VertexGIForward(VertexInput v, float3 worldPos, half3 worldNormal)
{
    float2 realtimeUV = 0;
    #ifdef DYNAMICLIGHTMAP_ON
        realtimeUV = v.uv2;
    #endif
    return litlab_GatherAtVertex(v.uv1, realtimeUV, worldPos, worldNormal);
}

// Fills `frame` with the world-space tangent, binormal and normal, and `spare` across their w.
void litlab_PackFrame(VertexInput v, float3 spare, out float4 frame[3])
{
    float3 normal = UnityObjectToWorldNormal(v.normal);
    #ifdef _TANGENT_TO_WORLD
        float3x3 rows = CreateTangentToWorldPerVertex(normal, UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w);
    #else
        float3x3 rows = float3x3(0, 0, 0, 0, 0, 0, normal);
    #endif
    frame[0] = float4(rows[0], spare.x);
    frame[1] = float4(rows[1], spare.y);
    frame[2] = float4(rows[2], spare.z);
}

#ifdef _PARALLAXMAP
    float3 litlab_TangentViewDir(VertexInput v)
    {
        TANGENT_SPACE_ROTATION;
        return mul(rotation, ObjSpaceViewDir(v.vertex));
    }
#endif

#if UNITY_PACK_WORLDPOS_WITH_TANGENT
    #define LITLAB_SEND_FRAME litlab_PackFrame(v, worldPos, o.tangentToWorldAndPackedData);
#elif defined(_PARALLAXMAP)
    #define LITLAB_SEND_FRAME o.posWorld = worldPos; litlab_PackFrame(v, litlab_TangentViewDir(v), o.tangentToWorldAndPackedData);
#else
    #define LITLAB_SEND_FRAME o.posWorld = worldPos; litlab_PackFrame(v, 0, o.tangentToWorldAndPackedData);
#endif

// Declares the output `o` and `worldPos`, and fills the fields that all three passes share.
#define LITLAB_BEGIN_VERTEX(Output) \
    UNITY_SETUP_INSTANCE_ID(v); \
    Output o = (Output)0; \
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o); \
    float3 worldPos = mul(unity_ObjectToWorld, v.vertex).xyz; \
    o.pos = UnityObjectToClipPos(v.vertex); \
    o.tex = TexCoords(v); \
    o.eyeVec.xyz = NormalizePerVertexNormal(worldPos - _WorldSpaceCameraPos);

// The colour of a forward pass: alpha is 1 unless the material blends.
half4 OutputForward(half4 color, half alpha)
{
    #if defined(_ALPHABLEND_ON) || defined(_ALPHAPREMULTIPLY_ON)
        return half4(color.rgb, alpha);
    #else
        return half4(color.rgb, 1);
    #endif
}

half4 litlab_Reflect(FragmentCommonData surface, UnityLight light, UnityIndirect indirect)
{
    return UNITY_BRDF_PBS(surface.diffColor, surface.specColor, surface.oneMinusReflectivity, surface.smoothness,
        surface.normalWorld, -surface.eyeVec, light, indirect);
}

// ---- The base pass: the main light, ambient light, reflections and emission

// What vertForwardBase hands to fragForwardBase.
struct VertexOutputForwardBase
{
    UNITY_POSITION(pos);
    float4 tex : TEXCOORD0;
    // From the camera to the surface; w is for fog.
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    #if !UNITY_PACK_WORLDPOS_WITH_TANGENT
        float3 posWorld : TEXCOORD8;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// The base pass's vertex program.
VertexOutputForwardBase vertForwardBase(VertexInput v)
{
    LITLAB_BEGIN_VERTEX(VertexOutputForwardBase)
    LITLAB_SEND_FRAME
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

// The base pass's colour.
half4 fragForwardBaseInternal(VertexOutputForwardBase i)
{
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(surface)
    UNITY_LIGHT_ATTENUATION(reach, i, surface.posWorld)
    UnityGI gi = FragmentGI(surface, Occlusion(i.tex.xy), i.ambientOrLightmapUV, reach, MainLight());
    half4 color = litlab_Reflect(surface, gi.light, gi.indirect) + half4(Emission(i.tex.xy), 0);
    UNITY_APPLY_FOG(i.eyeVec.w, color);
    return OutputForward(color, surface.alpha);
}

// The base pass's fragment program.
half4 fragForwardBase(VertexOutputForwardBase i) : SV_Target { return fragForwardBaseInternal(i); }

// ---- The add pass: one more light

// What vertForwardAdd hands to fragForwardAdd.
struct VertexOutputForwardAdd
{
    UNITY_POSITION(pos);
    float4 tex : TEXCOORD0;
    // From the camera to the surface; w is for fog.
    float4 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndLightDir[3] : TEXCOORD2;
    float3 posWorld : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    #ifdef _PARALLAXMAP
        half3 viewDirForParallax : TEXCOORD8;
    #endif
    UNITY_VERTEX_OUTPUT_STEREO
};

// The add pass's vertex program.
VertexOutputForwardAdd vertForwardAdd(VertexInput v)
{
    LITLAB_BEGIN_VERTEX(VertexOutputForwardAdd)
    o.posWorld = worldPos;
    litlab_PackFrame(v, NormalizePerVertexNormal(_WorldSpaceLightPos0.xyz - worldPos * _WorldSpaceLightPos0.w), o.tangentToWorldAndLightDir);
    #ifdef _PARALLAXMAP
        o.viewDirForParallax = litlab_TangentViewDir(v);
    #endif
    UNITY_TRANSFER_LIGHTING(o, v.uv1);
    UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, o.pos);
    return o;
}

// The add pass's colour.
half4 fragForwardAddInternal(VertexOutputForwardAdd i)
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP_FWDADD(surface)
    UNITY_LIGHT_ATTENUATION(reach, i, surface.posWorld)
    half4 color = litlab_Reflect(surface, AdditiveLight(IN_LIGHTDIR_FWDADD(i), reach), ZeroIndirect());
    UNITY_APPLY_FOG_COLOR(i.eyeVec.w, color, half4(0, 0, 0, 0));
    return OutputForward(color, surface.alpha);
}

// The add pass's fragment program.
half4 fragForwardAdd(VertexOutputForwardAdd i) : SV_Target { return fragForwardAddInternal(i); }

// ---- The deferred pass, which litlab checks but never draws

// What vertDeferred hands to fragDeferred.
struct VertexOutputDeferred
{
    UNITY_POSITION(pos);
    float4 tex : TEXCOORD0;
    float3 eyeVec : TEXCOORD1;
    float4 tangentToWorldAndPackedData[3] : TEXCOORD2;
    half4 ambientOrLightmapUV : TEXCOORD5;
    #if !UNITY_PACK_WORLDPOS_WITH_TANGENT
        float3 posWorld : TEXCOORD6;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// The deferred pass's vertex program.
VertexOutputDeferred vertDeferred(VertexInput v)
{
    LITLAB_BEGIN_VERTEX(VertexOutputDeferred)
    LITLAB_SEND_FRAME
    o.ambientOrLightmapUV = VertexGIForward(v, worldPos, o.tangentToWorldAndPackedData[2].xyz);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    return o;
}

// The deferred pass's fragment program: fills the G-buffer, and the light buffer with emitted and ambient light.
void fragDeferred(VertexOutputDeferred i,
    out half4 target0 : SV_Target0, out half4 target1 : SV_Target1, out half4 target2 : SV_Target2, out half4 light : SV_Target3
    #ifdef SHADOWS_SHADOWMASK
        , out half4 shadowMask : SV_Target4
    #endif
    )
{
    UNITY_SETUP_INSTANCE_ID(i);
    UNITY_APPLY_DITHER_CROSSFADE(i.pos.xy);
    FRAGMENT_SETUP(surface)
    UnityStandardData data = { surface.diffColor, Occlusion(i.tex.xy), surface.specColor, surface.smoothness, surface.normalWorld };
    UnityStandardDataToGbuffer(data, target0, target1, target2);

    // Reflections have a pass of their own on this path.
    UnityGI gi = FragmentGI(surface, data.occlusion, i.ambientOrLightmapUV, 1, DummyLight(), false);
    light = half4(litlab_Reflect(surface, gi.light, gi.indirect).rgb + Emission(i.tex.xy), 1);
    #ifndef UNITY_HDR_ON
        light.rgb = exp2(-light.rgb);
    #endif
    #ifdef SHADOWS_SHADOWMASK
        shadowMask = UnityGetRawBakedOcclusions(i.ambientOrLightmapUV.xy, surface.posWorld);
    #endif
}

#endif
