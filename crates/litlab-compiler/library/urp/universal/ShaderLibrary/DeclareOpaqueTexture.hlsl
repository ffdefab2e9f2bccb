// The picture before transparent objects are drawn. The pipeline asset or the camera has to turn it on.
#ifndef UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED
#define UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED

#include "Core.hlsl"

// The opaque objects and the sky, at half size unless the asset says otherwise.
TEXTURE2D_X(_CameraOpaqueTexture);
SAMPLER(sampler_CameraOpaqueTexture);
#if LITLAB_NAMES_SINCE(1500)
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"
    // (1/width, 1/height, width, height) of the opaque texture.
    LITLAB_VERSIONED float4 _CameraOpaqueTexture_TexelSize;
#endif

// The colour of the opaque objects and the sky at a place on the screen, from 0 to 1.
float3 SampleSceneColor(float2 uv)
{
    uv = LITLAB_CAMERA_UV(uv, _CameraOpaqueTexture);
    return SAMPLE_TEXTURE2D_X(_CameraOpaqueTexture, sampler_CameraOpaqueTexture, uv).rgb;
}

// One texel of the opaque texture.
float3 LoadSceneColor(uint2 pixel) { return LOAD_TEXTURE2D_X(_CameraOpaqueTexture, pixel).rgb; }

#endif
