// The Standard shader's Meta pass, which litlab checks but never draws.
#ifndef UNITY_STANDARD_META_INCLUDED
#define UNITY_STANDARD_META_INCLUDED

#include "UnityStandardCore.cginc"
#include "UnityMetaPass.cginc"

// What vert_meta hands to frag_meta.
struct v2f_meta
{
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    #ifdef EDITOR_VISUALIZATION
        float2 vizUV : TEXCOORD1;
        float4 lightCoord : TEXCOORD2;
    #endif
};

// The colour that bounced light takes on. Rough metals scatter some of their mirrored colour too.
half3 UnityLightmappingAlbedo(half3 diffuse, half3 specular, half smoothness) { return diffuse + specular * SmoothnessToRoughness(smoothness) / 2; }

// The Meta pass's vertex program.
v2f_meta vert_meta(VertexInput v)
{
    v2f_meta o = (v2f_meta)0;
    o.uv = TexCoords(v);
    o.pos = UnityMetaVertexPosition(v.vertex, v.uv1, v.uv2, unity_LightmapST, unity_DynamicLightmapST);
    return o;
}

// The Meta pass's fragment program.
float4 frag_meta(v2f_meta i) : SV_Target
{
    FragmentCommonData surface = UNITY_SETUP_BRDF_INPUT(i.uv);
    UnityMetaInput report = (UnityMetaInput)0;
    report.Albedo = UnityLightmappingAlbedo(surface.diffColor, surface.specColor, surface.smoothness);
    report.Emission = Emission(i.uv.xy);
    report.SpecularColor = surface.specColor;
    return UnityMetaFragment(report);
}

#endif
