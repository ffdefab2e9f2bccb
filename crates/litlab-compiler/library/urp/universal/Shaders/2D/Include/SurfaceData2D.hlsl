// The description of a sprite's surface.
#ifndef SURFACE_DATA_2D_INCLUDED
#define SURFACE_DATA_2D_INCLUDED

// A sprite's material at one pixel.
struct SurfaceData2D
{
    half3 albedo;
    half alpha;
    // How much each kind of 2D light counts.
    half4 mask;
    half3 normalTS;
};

// Fills a SurfaceData2D.
void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, half3 normalTS, out SurfaceData2D surface)
{
    SurfaceData2D given = { albedo, alpha, mask, normalTS };
    surface = given;
}

// Fills a SurfaceData2D for a flat sprite.
void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, out SurfaceData2D surface)
{
    InitializeSurfaceData(albedo, alpha, mask, half3(0, 0, 1), surface);
}

// Fills a SurfaceData2D for a flat sprite that every light reaches.
void InitializeSurfaceData(half3 albedo, half alpha, out SurfaceData2D surface)
{
    InitializeSurfaceData(albedo, alpha, 1, surface);
}

#endif
