// What the textured skyboxes share: rotation, tint and exposure. Each supplies its own fragment program.
#include "UnityCG.cginc"

float4 _Tint;
float _Exposure;
float _Rotation;

struct Varyings
{
    float4 pos : SV_POSITION;
    float3 direction : TEXCOORD0;
};

Varyings vert(float4 vertex : POSITION)
{
    // Turning the look-up one way turns the sky the other way.
    float sine, cosine;
    sincos(radians(_Rotation), sine, cosine);
    Varyings o;
    o.pos = UnityObjectToClipPos(vertex);
    o.direction = float3(cosine * vertex.x + sine * vertex.z, vertex.y, cosine * vertex.z - sine * vertex.x);
    return o;
}

// A mid-grey tint changes nothing.
float4 Expose(float4 texel, float4 format)
{
    return float4(DecodeHDR(texel, format) * _Tint.rgb * unity_ColorSpaceDouble.rgb * _Exposure, 1);
}

// The cube face in a direction, from 0 to 5 for +X, -X, +Y, -Y, +Z, -Z, and the UV on it as seen from inside.
int CubeFace(float3 direction, out float2 uv)
{
    float3 extent = abs(direction);
    bool onX = extent.x >= max(extent.y, extent.z);
    bool onY = !onX && extent.y >= extent.z;
    float depth = onX ? direction.x : onY ? direction.y : direction.z;
    float side = depth > 0 ? 1 : -1;
    float2 across = onX ? float2(-side * direction.z, direction.y)
        : onY ? float2(direction.x, -side * direction.z)
        : float2(side * direction.x, direction.y);
    uv = 0.5 + 0.5 * across / abs(depth);
    return (onX ? 0 : onY ? 2 : 4) + (depth > 0 ? 0 : 1);
}

// Keeps bilinear filtering inside a face that is `1 / texel` texels wide.
float2 InsideFace(float2 uv, float2 texel) { return clamp(uv, texel / 2, 1 - texel / 2); }
