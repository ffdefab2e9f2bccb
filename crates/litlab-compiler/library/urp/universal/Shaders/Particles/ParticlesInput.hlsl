// The meshes and interpolators of the particle shaders' passes.
#ifndef UNIVERSAL_PARTICLES_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_INPUT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleFrames.hlsl"

struct AttributesParticle
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    LITLAB_PARTICLE_ATTRIBUTES
};

struct VaryingsParticle
{
    #ifndef PARTICLES_EDITOR_META_PASS
        float4 positionWS : TEXCOORD1;
        half3 vertexSH : TEXCOORD8;
        LITLAB_FACING_FIELDS
        #if defined(_SOFTPARTICLES_ON) || defined(_FADING_ON) || defined(_DISTORTION_ON)
            float4 projectedPosition : TEXCOORD6;
        #endif
        #ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
            float4 shadowCoord : TEXCOORD7;
        #endif
        #ifdef USE_APV_PROBE_OCCLUSION
            float4 probeOcclusion : TEXCOORD9;
        #endif
    #endif
    LITLAB_PARTICLE_FIELDS
};

struct AttributesDepthOnlyParticle { float4 vertex : POSITION; LITLAB_PARTICLE_ATTRIBUTES };
struct VaryingsDepthOnlyParticle { LITLAB_PARTICLE_FIELDS };

struct AttributesDepthNormalsParticle
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    LITLAB_PARTICLE_ATTRIBUTES
};
struct VaryingsDepthNormalsParticle { LITLAB_FACING_FIELDS LITLAB_PARTICLE_FIELDS };

#endif
