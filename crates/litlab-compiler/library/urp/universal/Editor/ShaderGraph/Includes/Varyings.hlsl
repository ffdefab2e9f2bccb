// The vertex stage of a shader that Shader Graph generated. That text declares the structs, and says by macros which
// of their fields exist.
#ifndef LITLAB_GRAPH_VARYINGS_INCLUDED
#define LITLAB_GRAPH_VARYINGS_INCLUDED

#define LITLAB_GRAPH_PASS(name) (SHADERPASS == SHADERPASS_##name)

#if LITLAB_GRAPH_PASS(SHADOWCASTER)
    // The direction to the directional light whose shadow map is drawn.
    float3 _LightDirection;
    // The position of the point or spot light whose shadow map is drawn.
    float3 _LightPosition;
#endif

#ifdef FEATURES_GRAPH_VERTEX
    // Runs the graph's vertex part.
    VertexDescription BuildVertexDescription(Attributes mesh)
    {
        return VertexDescriptionFunction(BuildVertexDescriptionInputs(mesh));
    }
#endif

// Runs the graph's fragment part.
SurfaceDescription BuildSurfaceDescription(Varyings pixel)
{
    return SurfaceDescriptionFunction(BuildSurfaceDescriptionInputs(pixel));
}

float4 litlab_GraphClipPosition(Attributes mesh, float3 positionWS, float3 normalWS)
{
#if LITLAB_GRAPH_PASS(SHADOWCASTER)
    #ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
        float3 toLight = normalize(_LightPosition - positionWS);
    #else
        float3 toLight = _LightDirection;
    #endif
    float4 clipSpace = TransformWorldToHClip(ApplyShadowBias(positionWS, normalWS, toLight));
    #if LITLAB_URP_VERSION >= 1700
        return ApplyShadowClamping(clipSpace);
    #else
        return float4(clipSpace.xy, min(clipSpace.z, 1), clipSpace.w);
    #endif
#elif LITLAB_GRAPH_PASS(META)
    return UnityMetaVertexPosition(mesh.positionOS, mesh.uv1.xy, mesh.uv2.xy);
#else
    return TransformWorldToHClip(positionWS);
#endif
}

// Everything that the fragment stage needs of a vertex.
Varyings BuildVaryings(Attributes mesh)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(mesh);
    UNITY_TRANSFER_INSTANCE_ID(mesh, result);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
#ifdef FEATURES_GRAPH_VERTEX
    VertexDescription moved = BuildVertexDescription(mesh);
    mesh.positionOS = moved.Position;
    #if defined(VARYINGS_NEED_NORMAL_WS) \
        || (defined(ATTRIBUTES_NEED_NORMAL) && defined(FEATURES_GRAPH_VERTEX_NORMAL_OUTPUT))
        mesh.normalOS = moved.Normal;
    #endif
    #ifdef VARYINGS_NEED_TANGENT_WS
        mesh.tangentOS.xyz = moved.Tangent.xyz;
    #endif
    #ifdef CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC
        CustomInterpolatorPassThroughFunc(result, moved);
    #endif
#endif

    VertexPositionInputs spaces = GetVertexPositionInputs(mesh.positionOS.xyz);
    float3 world = spaces.positionWS, normal = 0;
#ifdef ATTRIBUTES_NEED_NORMAL
    normal = TransformObjectToWorldNormal(mesh.normalOS);
#endif
#ifdef HAVE_VERTEX_MODIFICATION
    ApplyVertexModification(mesh, normal, world, _TimeParameters.xyz);
#endif
    result.positionCS = litlab_GraphClipPosition(mesh, world, normal);

#ifdef VARYINGS_NEED_POSITION_WS
    result.positionWS = world;
#endif
#ifdef VARYINGS_NEED_NORMAL_WS
    result.normalWS = normal;
#endif
#ifdef VARYINGS_NEED_TANGENT_WS
    result.tangentWS = float4(TransformObjectToWorldDir(mesh.tangentOS.xyz), mesh.tangentOS.w);
#endif
#if defined(VARYINGS_NEED_VIEWDIRECTION_WS) && LITLAB_NAMES_BEFORE(1400)
    result.viewDirectionWS = GetWorldSpaceViewDir(world);
#endif
#ifdef VARYINGS_NEED_SCREENPOSITION
    result.screenPosition = spaces.positionNDC;
#endif
#include "litlab/CopiedVaryings.hlsl"
#if defined(VARYINGS_NEED_INSTANCEID) && !UNITY_ANY_INSTANCING_ENABLED
    result.instanceID = mesh.instanceID;
#endif

#if LITLAB_GRAPH_PASS(FORWARD) || LITLAB_GRAPH_PASS(GBUFFER)
    OUTPUT_LIGHTMAP_UV(mesh.uv1, unity_LightmapST, result.staticLightmapUV);
    OUTPUT_SH(normal, result.sh);
    #ifdef DYNAMICLIGHTMAP_ON
        result.dynamicLightmapUV.xy = unity_DynamicLightmapST.zw + unity_DynamicLightmapST.xy * mesh.uv2.xy;
    #endif
#endif
#ifdef VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
    result.fogFactorAndVertexLight = half4(0, VertexLighting(world, normal));
#endif
#if defined(VARYINGS_NEED_SHADOW_COORD) && defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    result.shadowCoord = GetShadowCoord(spaces);
#endif
    return result;
}

#endif
