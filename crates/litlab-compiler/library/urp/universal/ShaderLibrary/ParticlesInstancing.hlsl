// Mesh particles drawn as instances, with `#pragma instancing_options procedural:ParticleInstancingSetup`.
#ifndef UNIVERSAL_PARTICLESINSTANCING_INCLUDED
#define UNIVERSAL_PARTICLESINSTANCING_INCLUDED

#ifdef UNITY_PROCEDURAL_INSTANCING_ENABLED
    // This variant draws particles as instances.
    #define UNITY_PARTICLE_INSTANCING_ENABLED

    // What a particle system sends for each particle, unless its vertex streams are changed.
    struct DefaultParticleInstanceData
    {
        float3x4 transform;
        uint color;
        float animFrame;
    };

    #ifndef UNITY_PARTICLE_INSTANCE_DATA
        // The struct that describes one particle.
        #define UNITY_PARTICLE_INSTANCE_DATA DefaultParticleInstanceData
    #endif

    // The particles.
    StructuredBuffer<UNITY_PARTICLE_INSTANCE_DATA> unity_ParticleInstanceData;
    // The sprite sheet: (1 if there is one, columns, a frame's width, a frame's height).
    float4 unity_ParticleUVShiftData;
    // 1 to multiply a particle's colour by the mesh's.
    half unity_ParticleUseMeshColors;

    // The current particle's model matrix and its inverse.
    void ParticleInstancingMatrices(out float4x4 objectToWorld, out float4x4 worldToObject)
    {
        float3x4 model = unity_ParticleInstanceData[unity_InstanceID].transform;
        float4x3 axes = transpose(model);
        float3x3 inverse = float3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
        inverse /= dot(inverse[0], axes[0]);
        float3 back = -mul(inverse, axes[3]);
        objectToWorld = float4x4(model[0], model[1], model[2], 0, 0, 0, 1);
        worldToObject = float4x4(inverse[0], back.x, inverse[1], back.y, inverse[2], back.z, 0, 0, 0, 1);
    }
#endif

// Makes the current particle's transform the object's.
void ParticleInstancingSetup()
{
#ifdef UNITY_PARTICLE_INSTANCING_ENABLED
    ParticleInstancingMatrices(unity_ObjectToWorld, unity_WorldToObject);
#endif
}

#endif
