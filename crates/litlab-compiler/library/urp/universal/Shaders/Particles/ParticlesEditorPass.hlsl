// The passes with which Unity's editor outlines and picks particles.
#ifndef UNIVERSAL_PARTICLES_EDITOR_PASS_INCLUDED
#define UNIVERSAL_PARTICLES_EDITOR_PASS_INCLUDED

#include "ParticlesInput.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleFrames.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Particles.hlsl"

float _ObjectId, _PassValue;
float4 _SelectionID;

VaryingsParticle vertParticleEditor(AttributesParticle input)
{
    LITLAB_BEGIN_PARTICLE(VaryingsParticle, input, input.positionOS, result);
    return result;
}

void fragParticleSceneClip(VaryingsParticle input)
{
    LITLAB_BEGIN_FRAGMENT(input);
    // This does the alpha test.
    SampleAlbedo(input.texcoord, LITLAB_NEXT_FRAME(input), _BaseColor, input.color, 0,
        TEXTURE2D_ARGS(_BaseMap, sampler_BaseMap));
}

half4 fragParticleSceneHighlight(VaryingsParticle input) : SV_Target
{
    fragParticleSceneClip(input);
    return half4(_ObjectId, _PassValue, 1, 1);
}

half4 fragParticleScenePicking(VaryingsParticle input) : SV_Target
{
    fragParticleSceneClip(input);
    return _SelectionID;
}

#endif
