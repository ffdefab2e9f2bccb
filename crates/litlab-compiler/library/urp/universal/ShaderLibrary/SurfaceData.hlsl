// The description of a surface that URP's lighting takes.
#ifndef UNIVERSAL_SURFACE_DATA_INCLUDED
#define UNIVERSAL_SURFACE_DATA_INCLUDED

// A pixel's material.
struct SurfaceData
{
    // The base colour.
    half3 albedo;
    // The colour of reflections, under _SPECULAR_SETUP or Blinn-Phong.
    half3 specular;
    // 0 for a dielectric, 1 for a metal.
    half metallic;
    // 0 is matt, 1 a mirror.
    half smoothness;
    // The normal in tangent space. Lighting does not read it: it uses InputData's normalWS.
    half3 normalTS;
    // The light that the surface gives off.
    half3 emission;
    // How much indirect light reaches the surface; 0 makes it black.
    half occlusion;
    half alpha;
    // The strength of a clear coat, under _CLEARCOAT.
    half clearCoatMask;
    half clearCoatSmoothness;
};

// A matt, unoccluded surface of one colour.
SurfaceData litlab_PlainSurface(half3 albedo, half alpha)
{
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo;
    surface.alpha = alpha;
    surface.normalTS.z = surface.occlusion = surface.clearCoatSmoothness = 1;
    return surface;
}

#endif
