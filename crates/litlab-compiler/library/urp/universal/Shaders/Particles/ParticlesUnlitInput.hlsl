// The properties of Particles/Unlit.
#ifndef UNIVERSAL_PARTICLES_UNLIT_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_UNLIT_INPUT_INCLUDED

#define LITLAB_PARTICLE_PROPERTIES
#define LITLAB_UNLIT_PARTICLE
#include "Packages/com.unity.render-pipelines.universal/Shaders/litlab/stock/ParticleMaterial.hlsl"

// This shader does not scale its normal map.
#define _BumpScale 1.0

#endif
