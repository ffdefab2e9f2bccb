// The rendering layers of the object at each pixel, which URP draws for decals.
#ifndef UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED
#define UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED

#include "Core.hlsl"

#if LITLAB_URP_VERSION >= 1702
    // The rendering layers at each pixel.
    TYPED_TEXTURE2D_X(uint4, _CameraRenderingLayersTexture);
    // The rendering layers at a pixel.
    uint LoadSceneRenderingLayer(uint2 pixel) { return LOAD_TEXTURE2D_X(_CameraRenderingLayersTexture, pixel).r; }
#elif LITLAB_URP_VERSION >= 1300
    // The rendering layers at each pixel; see DecodeMeshRenderingLayer.
    TEXTURE2D_X_FLOAT(_CameraRenderingLayersTexture);
    SAMPLER(sampler_CameraRenderingLayersTexture);

    // The rendering layers at a place on the screen, from 0 to 1.
    uint SampleSceneRenderingLayer(float2 uv)
    {
        float4 texel = SAMPLE_TEXTURE2D_X(_CameraRenderingLayersTexture, sampler_CameraRenderingLayersTexture, uv);
        return DecodeMeshRenderingLayer(texel.r);
    }

    // The rendering layers at a pixel.
    uint LoadSceneRenderingLayer(uint2 pixel)
    {
        return DecodeMeshRenderingLayer(LOAD_TEXTURE2D_X(_CameraRenderingLayersTexture, pixel).r);
    }
#endif

#endif
