// The vertex programs of shaders that update a Custom Render Texture. Each update zone is one quad.
#ifndef UNITY_CUSTOM_TEXTURE_INCLUDED
#define UNITY_CUSTOM_TEXTURE_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

// How many update zones one draw holds.
#define kCustomTextureBatchSize 16
// Each zone's centre.
float4 CustomRenderTextureCenters[kCustomTextureBatchSize];
// Each zone's size (xyz) and rotation in degrees (w).
float4 CustomRenderTextureSizesAndRotations[kCustomTextureBatchSize];
// Each zone's number, as the bits of a float.
float CustomRenderTexturePrimitiveIDs[kCustomTextureBatchSize];
// The three values below.
float4 CustomRenderTextureParameters;
// 1 if zones are given in pixels, 0 if from 0 to 1.
#define CustomRenderTextureUpdateSpace CustomRenderTextureParameters.x
// The third texture coordinate of the slice being drawn.
#define CustomRenderTexture3DTexcoordW CustomRenderTextureParameters.y
// 1 for a 3D texture.
#define CustomRenderTextureIs3D CustomRenderTextureParameters.z
// The five values below.
float4 _CustomRenderTextureInfo;
// The texture's width in pixels.
#define _CustomRenderTextureWidth _CustomRenderTextureInfo.x
// The texture's height in pixels.
#define _CustomRenderTextureHeight _CustomRenderTextureInfo.y
// A 3D texture's depth in pixels.
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z
// The cube face being drawn.
#define _CustomRenderTextureCubeFace _CustomRenderTextureInfo.w
// The 3D slice being drawn.
#define _CustomRenderTexture3DSlice _CustomRenderTextureInfo.w
// A double-buffered 2D texture's previous contents.
sampler2D _SelfTexture2D;
// A double-buffered cube map's previous contents.
samplerCUBE _SelfTextureCube;
// A double-buffered 3D texture's previous contents.
sampler3D _SelfTexture3D;

// The input of CustomRenderTextureVertexShader.
struct appdata_customrendertexture
{
    uint vertexID : SV_VertexID;
};

// The output of CustomRenderTextureVertexShader.
struct v2f_customrendertexture
{
    float4 vertex : SV_POSITION;
    // From 0 to 1 across the zone.
    float3 localTexcoord : TEXCOORD0;
    // From 0 to 1 across the texture.
    float3 globalTexcoord : TEXCOORD1;
    // The zone's number.
    uint primitiveID : TEXCOORD2;
    // For a cube map, the pixel's direction.
    float3 direction : TEXCOORD3;
};

// The input of InitCustomRenderTextureVertexShader.
struct appdata_init_customrendertexture
{
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};

// The output of InitCustomRenderTextureVertexShader.
struct v2f_init_customrendertexture
{
    float4 vertex : SV_POSITION;
    float3 texcoord : TEXCOORD0;
    float3 direction : TEXCOORD1;
};

// Turns a point anticlockwise about the origin, by radians.
float2 CustomRenderTextureRotate2D(float2 position, float angle) { return position * cos(angle) + float2(-position.y, position.x) * sin(angle); }

// The direction of a UV on the cube face being drawn.
float3 CustomRenderTextureComputeCubeDirection(float2 uv)
{
    float face = _CustomRenderTextureCubeFace;
    float side = 1 - 2 * fmod(face, 2);
    float2 across = 2 * uv - 1;
    return normalize(face < 2 ? float3(side, -across.y, -side * across.x)
        : face < 4 ? float3(across.x, side, side * across.y)
        : float3(side * across.x, -across.y, side));
}

// The vertex program of an update pass: six vertices make one zone's quad.
v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v)
{
    uint zone = v.vertexID / 6, corner = v.vertexID % 6;
    float2 local = float2(corner == 2 || corner == 3 || corner == 5, corner == 1 || corner == 2 || corner == 5);

    // x and y go from 0 to 1, z counts slices.
    float3 unit = CustomRenderTextureUpdateSpace > 0 ? float3(1 / _CustomRenderTextureInfo.xy, 1) : float3(1, 1, _CustomRenderTextureDepth);
    float3 centre = CustomRenderTextureCenters[zone].xyz * unit;
    float4 shape = CustomRenderTextureSizesAndRotations[zone] * float4(unit, UNITY_PI / 180);
    float2 clipPos = 2 * centre.xy - 1 + CustomRenderTextureRotate2D((2 * local - 1) * float2(shape.x, -shape.y), shape.w);

    float slice = _CustomRenderTexture3DSlice - trunc(centre.z - shape.z / 2);
    if (CustomRenderTextureIs3D > 0 && (slice < 0 || slice >= trunc(shape.z))) clipPos = 1000;

    v2f_customrendertexture o;
    o.vertex = float4(clipPos, 0, 1);
    o.localTexcoord = float3(local, CustomRenderTexture3DTexcoordW);
    o.globalTexcoord = float3(0.5 + clipPos * float2(0.5, -0.5), CustomRenderTexture3DTexcoordW);
    o.primitiveID = asuint(CustomRenderTexturePrimitiveIDs[zone]);
    o.direction = CustomRenderTextureComputeCubeDirection(o.globalTexcoord.xy);
    return o;
}

// The vertex program of the pass that gives the texture its first contents.
v2f_init_customrendertexture InitCustomRenderTextureVertexShader(appdata_init_customrendertexture v)
{
    v2f_init_customrendertexture o = { UnityObjectToClipPos(v.vertex), v.texcoord, CustomRenderTexture3DTexcoordW, CustomRenderTextureComputeCubeDirection(v.texcoord) };
    return o;
}

#endif
