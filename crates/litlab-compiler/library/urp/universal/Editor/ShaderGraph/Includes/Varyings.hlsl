// Runs a graph's two functions, for shaders that are Shader Graph's generated code. That code declares the structs,
// and says by macros which fields they have.
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Common.hlsl"

#if SHADERPASS == SHADERPASS_SHADOWCASTER
    #include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/Casting.hlsl"
#endif

#ifdef FEATURES_GRAPH_VERTEX
    VertexDescription BuildVertexDescription(Attributes input)
    {
        return VertexDescriptionFunction(BuildVertexDescriptionInputs(input));
    }
#endif

SurfaceDescription BuildSurfaceDescription(Varyings varyings)
{
    return SurfaceDescriptionFunction(BuildSurfaceDescriptionInputs(varyings));
}

// Lets the graph move and turn a vertex.
void litlab_ShapeVertex(inout Attributes mesh, inout Varyings result)
{
    #ifdef FEATURES_GRAPH_VERTEX
        VertexDescription shaped = BuildVertexDescription(mesh);
        mesh.positionOS = shaped.Position;
        #if defined(ATTRIBUTES_NEED_NORMAL) && (defined(FEATURES_GRAPH_VERTEX_NORMAL_OUTPUT) \
            || defined(VARYINGS_NEED_NORMAL_WS) && LITLAB_URP_VERSION < 1700)
            mesh.normalOS = shaped.Normal;
        #endif
        #if defined(ATTRIBUTES_NEED_TANGENT) && (defined(FEATURES_GRAPH_VERTEX_TANGENT_OUTPUT) \
            || defined(VARYINGS_NEED_TANGENT_WS) && LITLAB_URP_VERSION < 1700)
            mesh.tangentOS.xyz = shaped.Tangent.xyz;
        #endif
        #ifdef CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC
            CustomInterpolatorPassThroughFunc(result, shaped);
        #endif
    #endif
}

Varyings BuildVaryings(Attributes input)
{
    LITLAB_BEGIN_VERTEX(Varyings, input, result);
    litlab_ShapeVertex(input, result);
    VertexPositionInputs place = GetVertexPositionInputs(input.positionOS.xyz);
    float3 normal = 0;
    #ifdef ATTRIBUTES_NEED_NORMAL
        normal = TransformObjectToWorldNormal(input.normalOS);
    #endif

    #if SHADERPASS == SHADERPASS_SHADOWCASTER
        result.positionCS = litlab_CasterPosition(place.positionWS, normal);
    #elif SHADERPASS == SHADERPASS_META
        result.positionCS = UnityMetaVertexPosition(input.positionOS, input.uv1.xy, input.uv2.xy);
    #else
        result.positionCS = place.positionCS;
    #endif

    #ifdef VARYINGS_NEED_POSITION_WS
        result.positionWS = place.positionWS;
    #endif
    #ifdef VARYINGS_NEED_NORMAL_WS
        result.normalWS = normal;
    #endif
    #ifdef VARYINGS_NEED_TANGENT_WS
        result.tangentWS = float4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w);
    #endif
    #ifdef VARYINGS_NEED_VIEWDIRECTION_WS
        result.viewDirectionWS = GetWorldSpaceViewDir(place.positionWS);
    #endif
    #ifdef VARYINGS_NEED_SCREENPOSITION
        result.screenPosition = place.positionNDC;
    #endif
    #ifdef VARYINGS_NEED_TEXCOORD0
        result.texCoord0 = input.uv0;
    #endif
    #ifdef VARYINGS_NEED_TEXCOORD1
        result.texCoord1 = input.uv1;
    #endif
    #ifdef VARYINGS_NEED_TEXCOORD2
        result.texCoord2 = input.uv2;
    #endif
    #ifdef VARYINGS_NEED_TEXCOORD3
        result.texCoord3 = input.uv3;
    #endif
    #ifdef VARYINGS_NEED_COLOR
        result.color = input.color;
    #endif
    #ifdef VARYINGS_NEED_INSTANCEID
        result.instanceID = input.instanceID;
    #endif

    #if SHADERPASS == SHADERPASS_FORWARD || SHADERPASS == SHADERPASS_GBUFFER
        #ifdef LIGHTMAP_ON
            OUTPUT_LIGHTMAP_UV(input.uv1, unity_LightmapST, result.staticLightmapUV);
        #else
            result.sh = SampleSHVertex(normal);
        #endif
        #ifdef DYNAMICLIGHTMAP_ON
            result.dynamicLightmapUV = input.uv2.xy * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
        #endif
    #endif
    #ifdef VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
        result.fogFactorAndVertexLight.yzw = VertexLighting(place.positionWS, normal);
    #endif
    #if defined(VARYINGS_NEED_SHADOW_COORD) && defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
        result.shadowCoord = GetShadowCoord(place);
    #endif
    return result;
}
