// Parallax occlusion mapping: follows the view ray down into a height map.
//
// Before including it, define the struct PerPixelHeightDisplacementParam, and the height from 0 to 1 as
// `float ComputePerPixelHeightDisplacement(float2 shift, float mip, PerPixelHeightDisplacementParam surface)`.
// It may be included again with another POM_NAME_ID, which is added to the function's name.

#ifndef POM_USER_DATA_PARAMETERS
    // More parameters for ParallaxOcclusionMapping, each after a comma.
    #define POM_USER_DATA_PARAMETERS
#endif
#ifndef POM_USER_DATA_ARGUMENTS
    // More arguments for ComputePerPixelHeightDisplacement, each after a comma.
    #define POM_USER_DATA_ARGUMENTS
#endif

#define LITLAB_HEIGHT_AT(level) \
    ComputePerPixelHeightDisplacement((1.0 - (level)) * litlabReach, litlabMip, litlabSurface POM_USER_DATA_ARGUMENTS)

// What to add to the UV, and the height there. It fades out over the mip level after `litlabLastMip`.
#ifdef POM_NAME_ID
    float2 MERGE_NAME(ParallaxOcclusionMapping, POM_NAME_ID)
#else
    float2 ParallaxOcclusionMapping
#endif
(float litlabMip, float litlabLastMip, int litlabSteps, float3 litlabToCamera,
    PerPixelHeightDisplacementParam litlabSurface, out float litlabHeight POM_USER_DATA_PARAMETERS)
{
    float2 litlabReach = -litlabToCamera.xy / litlabToCamera.z;

    // Two levels of the ray, each with how far it is above the surface, which come to enclose the hit.
    float2 litlabAbove = 0.0, litlabBelow = float2(1.0, 1.0 - LITLAB_HEIGHT_AT(1.0));
    for (int litlabStep = 0; litlabStep <= litlabSteps; litlabStep++)
    {
        litlabAbove = litlabBelow;
        litlabBelow.x -= 1.0 / litlabSteps;
        litlabBelow.y = litlabBelow.x - LITLAB_HEIGHT_AT(litlabBelow.x);
        if (litlabBelow.y < 0.0) break;
    }

    float2 litlabGuess = 0.0;
    for (int litlabTry = 0; litlabTry < 3; litlabTry++)
    {
        litlabGuess.x = lerp(litlabAbove.x, litlabBelow.x, litlabAbove.y / (litlabAbove.y - litlabBelow.y));
        litlabGuess.y = litlabGuess.x - LITLAB_HEIGHT_AT(litlabGuess.x);
        if (abs(litlabGuess.y) <= 0.01) break;
        if (litlabGuess.y < 0.0) litlabBelow = litlabGuess;
        else litlabAbove = litlabGuess;
    }
    litlabHeight = litlabGuess.x - litlabGuess.y;
    return (1.0 - litlabGuess.x) * litlabReach * saturate(1.0 + litlabLastMip - litlabMip);
}
