// Mesh particles drawn as instances, with `#pragma instancing_options procedural:vertInstancingSetup`.
#ifndef UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED
#define UNITY_STANDARD_PARTICLE_INSTANCING_INCLUDED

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
    float unity_ParticleUseMeshColors;

    // The current particle's model matrix and its inverse.
    void vertInstancingMatrices(out float4x4 objectToWorld, out float4x4 worldToObject)
    {
        float3x4 model = unity_ParticleInstanceData[unity_InstanceID].transform;
        float4x3 columns = transpose(model);
        float3x3 inverse = float3x3(cross(columns[1], columns[2]), cross(columns[2], columns[0]), cross(columns[0], columns[1]));
        inverse /= dot(inverse[0], columns[0]);
        float3 back = -mul(inverse, columns[3]);
        objectToWorld = float4x4(model[0], model[1], model[2], 0, 0, 0, 1);
        worldToObject = float4x4(inverse[0], back.x, inverse[1], back.y, inverse[2], back.z, 0, 0, 0, 1);
    }

    // Frames run left to right, from the top row down.
    float2 litlab_SheetUV(float2 uv, float frame)
    {
        float row = floor(frame / unity_ParticleUVShiftData.y);
        return float2(0, 1) + (uv + float2(frame - row * unity_ParticleUVShiftData.y, -1 - row)) * unity_ParticleUVShiftData.zw;
    }
#endif

// Makes the current particle's transform the object's.
void vertInstancingSetup()
{
    #ifdef UNITY_PARTICLE_INSTANCING_ENABLED
        vertInstancingMatrices(unity_ObjectToWorld, unity_WorldToObject);
    #endif
}

// Applies the current particle's colour to a vertex colour.
void vertInstancingColor(inout fixed4 color)
{
    #if defined(UNITY_PARTICLE_INSTANCING_ENABLED) && !defined(UNITY_PARTICLE_INSTANCE_DATA_NO_COLOR)
        uint4 bytes = (unity_ParticleInstanceData[unity_InstanceID].color >> uint4(0, 8, 16, 24)) & 255;
        color = lerp(1, color, unity_ParticleUseMeshColors) * bytes / 255.0;
    #endif
}

// The UV in the particle's frame of the sheet, and in `next` the following frame's UV and weight. Zero without instancing.
void vertInstancingUVs(float2 uv, out float2 current, out float3 next)
{
    #ifdef UNITY_PARTICLE_INSTANCING_ENABLED
        #ifdef UNITY_PARTICLE_INSTANCE_DATA_NO_ANIM_FRAME
            float frame = 0;
        #else
            float frame = unity_ParticleInstanceData[unity_InstanceID].animFrame;
        #endif
        bool hasSheet = unity_ParticleUVShiftData.x != 0;
        current = hasSheet ? litlab_SheetUV(uv, floor(frame)) : uv;
        next = float3(current, 0);
        #ifdef _FLIPBOOK_BLENDING
            if (hasSheet) next = float3(litlab_SheetUV(uv, floor(frame) + 1), frac(frame));
        #endif
    #else
        current = 0;
        next = 0;
    #endif
}

// The UV in the particle's frame of the sheet. Zero without instancing.
void vertInstancingUVs(float2 uv, out float2 current)
{
    float3 unused;
    vertInstancingUVs(uv, current, unused);
}

#endif
