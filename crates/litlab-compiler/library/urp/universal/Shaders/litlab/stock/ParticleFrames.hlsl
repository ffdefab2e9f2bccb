// The particle fields that depend on keywords, and how to fill them. They are apart from ParticlesInput.hlsl, so that
// the passes work with a copy of that file too.
#ifndef LITLAB_PARTICLE_FRAMES_INCLUDED
#define LITLAB_PARTICLE_FRAMES_INCLUDED

#include "Common.hlsl"

// A flip book that blends has the coordinates of two frames, and the share of the second.
#if defined(_FLIPBOOKBLENDING_ON) && !defined(UNITY_PARTICLE_INSTANCING_ENABLED)
    #define LITLAB_FRAME_ATTRIBUTES float4 texcoords : TEXCOORD0; float texcoordBlend : TEXCOORD1;
    #define LITLAB_FRAMES(mesh) mesh.texcoords, mesh.texcoordBlend
#else
    #define LITLAB_FRAME_ATTRIBUTES float2 texcoords : TEXCOORD0;
    #define LITLAB_FRAMES(mesh) mesh.texcoords.xyxy, 0
#endif
#ifdef _FLIPBOOKBLENDING_ON
    #define LITLAB_FRAME_FIELDS float2 texcoord : TEXCOORD0; float3 texcoord2AndBlend : TEXCOORD5;
    #define LITLAB_WRITE_FRAMES(mesh, to) GetParticleTexcoords(to.texcoord, to.texcoord2AndBlend, LITLAB_FRAMES(mesh))
    #define LITLAB_NEXT_FRAME(pixel) pixel.texcoord2AndBlend
#else
    #define LITLAB_FRAME_FIELDS float2 texcoord : TEXCOORD0;
    #define LITLAB_WRITE_FRAMES(mesh, to) GetParticleTexcoords(to.texcoord, mesh.texcoords)
    #define LITLAB_NEXT_FRAME(pixel) float3(0, 0, 0)
#endif

#define LITLAB_PARTICLE_ATTRIBUTES half4 color : COLOR; LITLAB_FRAME_ATTRIBUTES UNITY_VERTEX_INPUT_INSTANCE_ID
#define LITLAB_PARTICLE_FIELDS \
    float4 clipPos : SV_POSITION; half4 color : COLOR; \
    LITLAB_FRAME_FIELDS UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_OUTPUT_STEREO
#define LITLAB_BEGIN_PARTICLE(Type, mesh, positionOS, to) \
    LITLAB_BEGIN_VERTEX(Type, mesh, to); \
    to.clipPos = TransformObjectToHClip(positionOS.xyz); \
    to.color = GetParticleColor(mesh.color); \
    LITLAB_WRITE_FRAMES(mesh, to)

#ifdef _NORMALMAP
    #define LITLAB_FACING_FIELDS LITLAB_AXES_FIELDS(normalWS, tangentWS, bitangentWS);
    #define LITLAB_WRITE_FACING(to, axes, view) LITLAB_WRITE_AXES(to.normalWS, to.tangentWS, to.bitangentWS, axes, view)
#else
    #define LITLAB_FACING_FIELDS half3 normalWS : TEXCOORD2; half3 viewDirWS : TEXCOORD3;
    #define LITLAB_WRITE_FACING(to, axes, view) to.normalWS = axes.normalWS; to.viewDirWS = view
#endif

#endif
