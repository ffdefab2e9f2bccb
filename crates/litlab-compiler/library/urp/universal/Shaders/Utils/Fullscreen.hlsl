// URP 12's vertex program for a pass over the whole picture. Later versions use the `core` package's Blit.hlsl.
#ifndef UNIVERSAL_FULLSCREEN_INCLUDED
#define UNIVERSAL_FULLSCREEN_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

struct Attributes
{
    #if _USE_DRAW_PROCEDURAL
        uint vertexID : SV_VertexID;
    #else
        float4 positionOS : POSITION;
        float2 uv : TEXCOORD0;
    #endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

#if _USE_DRAW_PROCEDURAL
    // One corner of a quad that covers the target.
    void GetProceduralQuad(uint vertexID, out float4 positionCS, out float2 uv)
    {
        float4 corner = GetQuadVertexPosition(vertexID);
        positionCS = float4(2 * corner.x - 1, 1 - 2 * corner.y, corner.zw);
        uv = _ScaleBias.zw + _ScaleBias.xy * GetQuadTexCoord(vertexID);
    }
#endif

// Places a vertex of the quad that covers the target.
Varyings FullscreenVert(Attributes input)
{
    Varyings result = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
    #if _USE_DRAW_PROCEDURAL
        GetProceduralQuad(input.vertexID, result.positionCS, result.uv);
    #else
        result.positionCS = TransformObjectToHClip(input.positionOS.xyz);
        result.uv = input.uv;
    #endif
    return result;
}

Varyings Vert(Attributes input) { return FullscreenVert(input); }

#endif
