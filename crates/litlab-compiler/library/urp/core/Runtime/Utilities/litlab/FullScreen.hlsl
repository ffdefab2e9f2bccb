// Part of Blit.hlsl and BlitColorAndDepth.hlsl: the triangle that covers the screen.

float4 _BlitScaleBias; // The part of the source to read: a scale and an offset for the UV.
float _BlitMipLevel; // The source's mip level.

// The input of Vert.
struct Attributes
{
    uint vertexID : SV_VertexID; // Which corner.
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// The output of Vert, and the input of a full-screen fragment program.
struct Varyings
{
    float4 positionCS : SV_POSITION; // In a fragment program, the pixel.
    float2 texcoord : TEXCOORD0; // The UV in _BlitTexture.
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings LitlabBlitCorner(Attributes corner, float4 position, float2 uv)
{
    Varyings result;
    UNITY_SETUP_INSTANCE_ID(corner);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
    result.texcoord = _BlitScaleBias.zw + _BlitScaleBias.xy * uv;
    result.positionCS = position;
    return result;
}

// The vertex program of one triangle that covers the screen.
Varyings Vert(Attributes corner)
{
    uint vertex = corner.vertexID;
    return LitlabBlitCorner(corner, GetFullScreenTriangleVertexPosition(vertex), GetFullScreenTriangleTexCoord(vertex));
}
