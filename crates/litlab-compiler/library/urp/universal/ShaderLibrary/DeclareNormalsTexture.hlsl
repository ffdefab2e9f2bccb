// The camera's normals texture. It is drawn only when a renderer feature asks for it.
#ifndef UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

#include "Core.hlsl"

// The world-space normals of the objects that have a DepthNormals pass.
TEXTURE2D_X_FLOAT(_CameraNormalsTexture);
#if LITLAB_URP_VERSION >= 1700
    #define sampler_CameraNormalsTexture sampler_PointClamp
#else
    LITLAB_VERSIONED SAMPLER(sampler_CameraNormalsTexture);
#endif

// A texel of the normals texture as a normal. Only the deferred renderer packs them.
float3 litlab_SceneNormal(float4 texel)
{
#ifdef _GBUFFER_NORMALS_OCT
    return UnpackNormalOctQuadEncode(2 * Unpack888ToFloat2(texel.xyz) - 1);
#else
    return texel.xyz;
#endif
}

#if LITLAB_NAMES_SINCE(1500)
    #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"
    // (1/width, 1/height, width, height) of the normals texture.
    LITLAB_VERSIONED float4 _CameraNormalsTexture_TexelSize;

    // The world-space normal at a place on the screen, through a sampler of your own.
    LITLAB_VERSIONED float3 SampleSceneNormals(float2 uv, SAMPLER(state))
    {
        uv = LITLAB_CAMERA_UV(uv, _CameraNormalsTexture);
        return litlab_SceneNormal(SAMPLE_TEXTURE2D_X(_CameraNormalsTexture, state, uv));
    }
#endif

// The world-space normal at a place on the screen, from 0 to 1.
float3 SampleSceneNormals(float2 uv)
{
    uv = LITLAB_CAMERA_UV(uv, _CameraNormalsTexture);
    return litlab_SceneNormal(SAMPLE_TEXTURE2D_X(_CameraNormalsTexture, sampler_CameraNormalsTexture, uv));
}

// The world-space normal at a pixel.
float3 LoadSceneNormals(uint2 pixel) { return litlab_SceneNormal(LOAD_TEXTURE2D_X(_CameraNormalsTexture, pixel)); }

#endif
