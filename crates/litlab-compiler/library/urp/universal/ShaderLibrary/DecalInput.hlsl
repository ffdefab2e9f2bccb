// The description of a decal.
#ifndef UNIVERSAL_DECAL_INPUT_INCLUDED
#define UNIVERSAL_DECAL_INPUT_INCLUDED

// What decals put on a pixel. Each alpha is how much of the surface below still shows.
struct DecalSurfaceData
{
    half4 baseColor, normalWS;
    half3 emissive;
    half metallic, occlusion, smoothness, MAOSAlpha;
};

#endif
