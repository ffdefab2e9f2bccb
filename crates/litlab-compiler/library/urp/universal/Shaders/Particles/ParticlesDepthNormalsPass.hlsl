// The normals pass of the particle shaders.
#ifndef UNIVERSAL_PARTICLES_LIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_LIT_DEPTH_NORMALS_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleHoles.hlsl"

VaryingsDepthNormalsParticle DepthNormalsVertex(AttributesDepthNormalsParticle input)
{
    LITLAB_BEGIN_VERTEX(VaryingsDepthNormalsParticle, input, result);
    VertexPositionInputs place = GetVertexPositionInputs(input.vertex.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(input.normal, input.tangent);
    half3 view = GetWorldSpaceNormalizeViewDir(place.positionWS);
    LITLAB_WRITE_FACING(result, axes, view);
    result.clipPos = place.positionCS;
    #ifdef _ALPHATEST_ON
        result.color = GetParticleColor(input.color);
    #endif
    #if defined(_ALPHATEST_ON) || defined(_NORMALMAP)
        LITLAB_WRITE_FRAMES(input, result);
    #endif
    return result;
}

half4 DepthNormalsFragment(VaryingsDepthNormalsParticle input) : SV_Target
{
    LITLAB_BEGIN_FRAGMENT(input);
    #ifdef _ALPHATEST_ON
        litlab_CutParticle(input.texcoord, LITLAB_NEXT_FRAME(input), input.color);
    #endif
    #ifdef _NORMALMAP
        half3 bump = SampleNormalTS(input.texcoord, LITLAB_NEXT_FRAME(input), TEXTURE2D_ARGS(_BumpMap, sampler_BumpMap),
            _BumpScale);
        return litlab_EncodeNormal(mul(bump, LITLAB_AXES(input.normalWS, input.tangentWS, input.bitangentWS)));
    #else
        return litlab_EncodeNormal(input.normalWS);
    #endif
}

#endif
