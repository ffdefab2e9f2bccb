// A Meta pass, but for its fragment function. The shader declares _BaseMap_ST first.
#ifndef UNIVERSAL_META_PASS_INCLUDED
#define UNIVERSAL_META_PASS_INCLUDED

#include "MetaInput.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
#ifdef EDITOR_VISUALIZATION
    float2 VizUV : TEXCOORD1;
    float4 LightCoord : TEXCOORD2;
#endif
};

// The vertex function of a Meta pass.
Varyings UniversalVertexMeta(Attributes mesh)
{
    Varyings result = (Varyings)0;
    result.uv = TRANSFORM_TEX(mesh.uv0, _BaseMap);
    result.positionCS = UnityMetaVertexPosition(mesh.positionOS.xyz, mesh.uv1, mesh.uv2);
#ifdef EDITOR_VISUALIZATION
    UnityEditorVizData(mesh.positionOS.xyz, mesh.uv0, mesh.uv1, mesh.uv2, result.VizUV, result.LightCoord);
#endif
    return result;
}

// What a Meta pass's fragment function returns.
half4 UniversalFragmentMeta(Varyings pixel, MetaInput metaInput)
{
#ifdef EDITOR_VISUALIZATION
    metaInput.LightCoord = pixel.LightCoord;
    metaInput.VizUV = pixel.VizUV;
#endif
    return UnityMetaFragment(metaInput);
}

#endif
