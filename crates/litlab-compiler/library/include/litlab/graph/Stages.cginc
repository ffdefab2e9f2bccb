// What all passes of a graph for the Built-in pipeline share. The graph's own text declares the structs.
#ifndef LITLAB_GRAPH_BUILT_IN_STAGES_INCLUDED
#define LITLAB_GRAPH_BUILT_IN_STAGES_INCLUDED

// Runs the graph's vertex part, which changes the mesh, and fills in the varyings that all passes have.
Varyings litlab_GraphVertex(inout Attributes mesh)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(mesh);
    UNITY_TRANSFER_INSTANCE_ID(mesh, result);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
#ifdef FEATURES_GRAPH_VERTEX
    VertexDescription moved = VertexDescriptionFunction(BuildVertexDescriptionInputs(mesh));
    mesh.positionOS = moved.Position;
    mesh.normalOS = moved.Normal;
    mesh.tangentOS.xyz = moved.Tangent;
    #ifdef CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC
        CustomInterpolatorPassThroughFunc(result, moved);
    #endif
#endif
    result.positionCS = UnityObjectToClipPos(mesh.positionOS);
    result.positionWS = TransformObjectToWorld(mesh.positionOS);
    result.normalWS = TransformObjectToWorldNormal(mesh.normalOS);
    result.tangentWS = float4(TransformObjectToWorldDir(mesh.tangentOS.xyz), mesh.tangentOS.w);
    #include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/litlab/CopiedVaryings.hlsl"
    return result;
}

// Runs the graph's fragment part, and cuts the holes that its alpha makes.
SurfaceDescription litlab_GraphPixel(Varyings pixel, out half alpha)
{
    UNITY_SETUP_INSTANCE_ID(pixel);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
    SurfaceDescription graph = SurfaceDescriptionFunction(BuildSurfaceDescriptionInputs(pixel));
    alpha = 1;
#if defined(_BUILTIN_ALPHATEST_ON) || defined(_BUILTIN_SURFACE_TYPE_TRANSPARENT)
    alpha = graph.Alpha;
#endif
#ifdef _BUILTIN_ALPHATEST_ON
    clip(alpha - graph.AlphaClipThreshold);
#endif
    return graph;
}

#endif
