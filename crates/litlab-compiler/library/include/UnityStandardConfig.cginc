// Settings of physically based shading. Define one before the include to change it.
#ifndef UNITY_STANDARD_CONFIG_INCLUDED
#define UNITY_STANDARD_CONFIG_INCLUDED

#ifndef UNITY_SPECCUBE_LOD_STEPS
    // The mip level of a reflection probe that stands for a wholly rough surface.
    #define UNITY_SPECCUBE_LOD_STEPS (6)
#endif
#ifndef UNITY_SPECCUBE_LOD_EXPONENT
    // The exponent by which blur grows across a reflection probe's mip levels.
    #define UNITY_SPECCUBE_LOD_EXPONENT (1.5)
#endif
#ifndef UNITY_CONSERVE_ENERGY
    // 1: the specular set-up takes what is mirrored away from the diffuse colour.
    #define UNITY_CONSERVE_ENERGY 1
#endif
#ifndef UNITY_CONSERVE_ENERGY_MONOCHROME
    // 1: it does so by the strongest channel, so that the diffuse hue stays.
    #define UNITY_CONSERVE_ENERGY_MONOCHROME 1
#endif
#ifndef UNITY_BRDF_GGX
    // 1: highlights follow GGX. 0: normalised Blinn-Phong.
    #define UNITY_BRDF_GGX 1
#endif
#ifndef UNITY_TANGENT_ORTHONORMALIZE
    // 1: Standard squares up the tangent frame again at each pixel.
    #define UNITY_TANGENT_ORTHONORMALIZE 0
#endif
#ifndef UNITY_STANDARD_SIMPLE
    // 1: the cheaper Standard of weak devices.
    #define UNITY_STANDARD_SIMPLE 0
#endif
#ifndef UNITY_SAMPLE_FULL_SH_PER_PIXEL
    // For #if: true if no part of the harmonics is worked out per vertex.
    #define UNITY_SAMPLE_FULL_SH_PER_PIXEL (LIGHTMAP_ON && LIGHTPROBE_SH)
#endif

// These features need `#pragma target 3.0`.
#if SHADER_TARGET < 30
    #undef _PARALLAXMAP
    #undef UNITY_ENABLE_DETAIL_NORMALMAP
    #undef UNITY_SPECCUBE_BLENDING
    #undef UNITY_SPECCUBE_BOX_PROJECTION
    #undef UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS
#endif

// For #if: true if Standard's fragment program gets the world position.
#define UNITY_REQUIRE_FRAG_WORLDPOS (!UNITY_STANDARD_SIMPLE)
#if UNITY_REQUIRE_FRAG_WORLDPOS && !defined(_PARALLAXMAP)
    // The world position travels in the w of the tangent frame's three vectors.
    #define UNITY_PACK_WORLDPOS_WITH_TANGENT 1
#else
    // The world position has a field of its own.
    #define UNITY_PACK_WORLDPOS_WITH_TANGENT 0
#endif

#endif
