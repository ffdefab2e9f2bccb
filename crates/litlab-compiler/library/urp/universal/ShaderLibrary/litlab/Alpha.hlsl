// Part of Core.hlsl: alpha clipping, and the alpha that a surface writes.
#ifndef LITLAB_ALPHA_INCLUDED
#define LITLAB_ALPHA_INCLUDED

#if LITLAB_NAMES_SINCE(1300)
    // The values of a material's _Surface.
    #define kSurfaceTypeOpaque 0.0
    #define kSurfaceTypeTransparent 1.0
    // Whether a material's _Surface says Opaque.
    LITLAB_VERSIONED bool IsSurfaceTypeOpaque(half surfaceType) { return surfaceType == 0; }
    // Whether a material's _Surface says Transparent.
    LITLAB_VERSIONED bool IsSurfaceTypeTransparent(half surfaceType) { return surfaceType == 1; }

    // Under _ALPHAMODULATE_ON, for multiplying blends: fades the colour to white as alpha falls.
    LITLAB_VERSIONED half3 AlphaModulate(half3 albedo, half alpha)
    {
    #ifdef _ALPHAMODULATE_ON
        albedo = lerp(1, albedo, alpha);
    #endif
        return albedo;
    }

    // Under _ALPHAPREMULTIPLY_ON: the colour times alpha.
    LITLAB_VERSIONED half3 AlphaPremultiply(half3 albedo, half alpha)
    {
    #ifdef _ALPHAPREMULTIPLY_ON
        albedo *= alpha;
    #endif
        return albedo;
    }
#endif

#if LITLAB_NAMES_SINCE(1300) && defined(_ALPHATEST_ON)
    // Whether alpha becomes coverage: an opaque object, under MSAA.
    LITLAB_VERSIONED bool IsAlphaToMaskAvailable() { return _AlphaToMaskAvailable != 0; }

    #if LITLAB_NAMES_SINCE(1500)
        // Alpha as coverage: 1 from half a pixel inside the cutoff, and 0 from half a pixel outside it.
        LITLAB_VERSIONED half SharpenAlphaStrict(half alpha, half cutoff)
        {
            half perPixel = fwidth(alpha);
            return saturate(1 + (alpha - cutoff - 0.5 * perPixel) / max(perPixel, 0.0001));
        }
    #endif

    // Discards the pixel if alpha is below the cutoff. Returns alpha, sharpened if it is to become coverage.
    LITLAB_VERSIONED half AlphaClip(half alpha, half cutoff)
    {
        bool asCoverage = _AlphaToMaskAvailable != 0;
    #if LITLAB_URP_VERSION >= 1700
        half coverage = cutoff > 0 ? SharpenAlphaStrict(alpha, cutoff) : 1;
        clip(asCoverage && cutoff > 0 ? coverage - 0.0001 : alpha - cutoff);
        return asCoverage ? coverage : alpha;
    #else
        if (cutoff <= 0) alpha = 1;
        half coverage = saturate(0.5 + (alpha - cutoff) / max(fwidth(alpha), 0.0001));
        half kept = asCoverage ? coverage : alpha < cutoff ? 0 : alpha;
        clip(kept - 0.0001);
        return kept;
    #endif
    }
#endif

// Under _ALPHATEST_ON, discards the pixel if alpha is below the cutoff. Returns the alpha to go on with.
real AlphaDiscard(real alpha, real cutoff, real offset = 0)
{
#if defined(_ALPHATEST_ON) && LITLAB_URP_VERSION >= 1400
    alpha = AlphaClip(alpha, cutoff + offset);
#elif defined(_ALPHATEST_ON)
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}

#if LITLAB_URP_VERSION < 1400
    // The alpha to write: 1 unless _Surface is 1, Transparent.
    half OutputAlpha(half alpha, half surfaceType = 0) { return surfaceType == 1 ? alpha : 1; }
#else
    // The alpha to write: 1 for an opaque surface, unless alpha is to become coverage.
    half OutputAlpha(half alpha, bool isTransparent)
    {
    #ifdef _ALPHATEST_ON
        if (_AlphaToMaskAvailable != 0) return alpha;
    #endif
        return isTransparent ? alpha : 1;
    }

    #if LITLAB_NAMES_BEFORE(1400)
        // The alpha that an opaque surface writes.
        extern half OutputAlpha(half alpha) { return OutputAlpha(alpha, false); }
    #endif
#endif

#endif
