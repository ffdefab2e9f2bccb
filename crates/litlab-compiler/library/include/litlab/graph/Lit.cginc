// The base and add passes of a Lit graph for the Built-in pipeline, which light it as a Standard surface shader is lit.

#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/litlab/Normal.hlsl"
#include "litlab/Gathering.cginc"
#include "litlab/graph/Stages.cginc"

// The names by which the macros for lights and shadows find the positions.
#define pos positionCS
struct LitlabVertex { float4 vertex; };

Varyings vert(Attributes mesh)
{
    Varyings pixel = litlab_GraphVertex(mesh);
    LitlabVertex v = { float4(mesh.positionOS, 1) };
    pixel.ambientOrLightmapUV = litlab_GatherAtVertex(mesh.uv1.xy, mesh.uv2.xy, pixel.positionWS, pixel.normalWS);
    UNITY_TRANSFER_LIGHTING(pixel, mesh.uv1.xy);
    UNITY_TRANSFER_FOG(pixel, pixel.positionCS);
    return pixel;
}

half4 frag(Varyings pixel) : SV_Target
{
    SurfaceOutputStandard surface;
    SurfaceDescription graph = litlab_GraphPixel(pixel, surface.Alpha);
    surface.Albedo = graph.BaseColor;
    surface.Normal = litlab_GraphNormal(pixel, graph);
    surface.Emission = graph.Emission;
    surface.Metallic = saturate(graph.Metallic);
    surface.Smoothness = saturate(graph.Smoothness);
    surface.Occlusion = graph.Occlusion;
    surface.Alpha = saturate(surface.Alpha);

    float3 toCamera = normalize(UnityWorldSpaceViewDir(pixel.positionWS));
    UNITY_LIGHT_ATTENUATION(reach, pixel, pixel.positionWS)
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = Unity_SafeNormalize(UnityWorldSpaceLightDir(pixel.positionWS));
#ifdef UNITY_PASS_FORWARDADD
    gi.light.color *= reach;
    surface.Emission = 0;
#else
    LightingStandard_GI(surface, litlab_GIInput(gi.light, reach, pixel.positionWS, toCamera, pixel.ambientOrLightmapUV), gi);
#endif
    half4 color = LightingStandard(surface, toCamera, gi) + half4(surface.Emission, 0);
    UNITY_APPLY_FOG(pixel.fogCoord, color);
#ifndef _BUILTIN_SURFACE_TYPE_TRANSPARENT
    UNITY_OPAQUE_ALPHA(color.a);
#endif
    return color;
}
