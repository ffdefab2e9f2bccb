// The `DepthOnly` pass of the particle shaders.
#ifndef UNIVERSAL_PARTICLES_LIT_DEPTH_ONLY_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_LIT_DEPTH_ONLY_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleHoles.hlsl"

VaryingsDepthOnlyParticle DepthOnlyVertex(AttributesDepthOnlyParticle input)
{
    LITLAB_BEGIN_VERTEX(VaryingsDepthOnlyParticle, input, result);
    result.clipPos = TransformObjectToHClip(input.vertex.xyz);
    #ifdef _ALPHATEST_ON
        result.color = GetParticleColor(input.color);
        LITLAB_WRITE_FRAMES(input, result);
    #endif
    return result;
}

half DepthOnlyFragment(VaryingsDepthOnlyParticle input) : SV_Target
{
    LITLAB_BEGIN_FRAGMENT(input);
    #ifdef _ALPHATEST_ON
        litlab_CutParticle(input.texcoord, LITLAB_NEXT_FRAME(input), input.color);
    #endif
    return input.clipPos.z;
}

#endif
