// The camera's depth texture. The pipeline asset or the camera has to turn it on.
#ifndef UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "Core.hlsl"

// The depth of opaque objects: 1 at the near plane, 0 at the far one.
TEXTURE2D_X_FLOAT(_CameraDepthTexture);
#if LITLAB_URP_VERSION >= 1700
    #define sampler_CameraDepthTexture sampler_PointClamp
#else
    LITLAB_VERSIONED SAMPLER(sampler_CameraDepthTexture);
#endif

#if LITLAB_NAMES_SINCE(1500)
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"
    // (1/width, 1/height, width, height) of the depth texture.
    LITLAB_VERSIONED float4 _CameraDepthTexture_TexelSize;

    // The raw depth at a place on the screen, through a sampler of your own.
    LITLAB_VERSIONED float SampleSceneDepth(float2 uv, SAMPLER(state))
    {
        return SAMPLE_TEXTURE2D_X(_CameraDepthTexture, state, LITLAB_CAMERA_UV(uv, _CameraDepthTexture)).r;
    }
#endif

// The raw depth at a place on the screen, from 0 to 1. LinearEyeDepth makes it a distance.
float SampleSceneDepth(float2 uv)
{
    uv = LITLAB_CAMERA_UV(uv, _CameraDepthTexture);
    return SAMPLE_TEXTURE2D_X(_CameraDepthTexture, sampler_CameraDepthTexture, uv).r;
}

// The raw depth at a pixel.
float LoadSceneDepth(uint2 pixel) { return LOAD_TEXTURE2D_X(_CameraDepthTexture, pixel).r; }

#endif
