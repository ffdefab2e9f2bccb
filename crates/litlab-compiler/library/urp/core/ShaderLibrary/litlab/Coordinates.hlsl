// Part of Common.hlsl: where in a texture to read.

// The number of a cubemap's +x face.
#define CUBEMAPFACE_POSITIVE_X 0
// The number of a cubemap's -x face.
#define CUBEMAPFACE_NEGATIVE_X 1
// The number of a cubemap's +y face.
#define CUBEMAPFACE_POSITIVE_Y 2
// The number of a cubemap's -y face.
#define CUBEMAPFACE_NEGATIVE_Y 3
// The number of a cubemap's +z face.
#define CUBEMAPFACE_POSITIVE_Z 4
// The number of a cubemap's -z face.
#define CUBEMAPFACE_NEGATIVE_Z 5

// The number of the cubemap face that a direction points at: +x, -x, +y, -y, +z, -z from 0.
float CubeMapFaceID(float3 direction)
{
    float3 size = abs(direction);
    float3 faces = float3(0, 2, 4) + (direction < 0.0);
    return size.z >= max(size.x, size.y) ? faces.z : size.y >= size.x ? faces.y : faces.x;
}

// The UV of a direction in an equirectangular picture.
float2 DirectionToLatLongCoordinate(float3 direction)
{
    float3 unit = normalize(direction);
    return float2(1.0 - atan2(unit.x, -unit.z) * INV_TWO_PI, 0.5 + asin(unit.y) * INV_PI);
}

// The direction of a UV in an equirectangular picture.
float3 LatlongToDirectionCoordinate(float2 uv)
{
    float up = cos(uv.y * PI), around = uv.x * TWO_PI;
    return -float3(SinFromCos(up) * sin(around), up, SinFromCos(up) * cos(around));
}

#ifdef LITLAB_NAMES_OF_14
    // Folds a UV that has left an octahedral map by up to one tile back onto it.
    LITLAB_IF_FREE float2 RepeatOctahedralUV(float u, float v)
    {
        float2 tile = clamp(floor(float2(u, v)), -1.0, 1.0);
        float2 inside = float2(u, v) - tile;
        return abs(tile.x) == abs(tile.y) ? inside : 1.0 - inside;
    }
#endif

// The mip level for these UV derivatives in a texture of this size, less the bias; at least 0.
float ComputeTextureLOD(float2 dx, float2 dy, float2 texels, float bias = 0.0)
{
    return max(log2(max(length(dx * texels), length(dy * texels))) - bias, 0.0);
}
// The mip level for a coordinate that is counted in texels, less the bias; at least 0.
float ComputeTextureLOD(float2 texel, float bias = 0.0)
{
    return ComputeTextureLOD(ddx(texel), ddy(texel), float2(1, 1), bias);
}
// The mip level for a UV in a texture of this size, less the bias; at least 0.
float ComputeTextureLOD(float2 uv, float2 texels, float bias = 0.0) { return ComputeTextureLOD(uv * texels, bias); }
// The mip level for these derivatives in a 3D texture of this size, less the bias; at least 0.
float ComputeTextureLOD(float3 dx, float3 dy, float3 dz, float texels, float bias = 0.0)
{
    return max(log2(abs(texels) * Max3(length(dx), length(dy), length(dz))) - bias, 0.0);
}

// GetMipCount works.
#define MIP_COUNT_SUPPORTED 1
// How many mip levels a texture has.
uint GetMipCount(Texture2D map, SamplerState state)
{
    uint3 sizes;
    map.GetDimensions(0u, sizes.x, sizes.y, sizes.z);
    return sizes.z;
}

// A terrain height as its map stores it.
float4 PackHeightmap(float height) { return float4(height, 0.0, 0.0, 0.0); }
// The height in a texel of a terrain's map.
float UnpackHeightmap(float4 texel) { return texel.x; }
