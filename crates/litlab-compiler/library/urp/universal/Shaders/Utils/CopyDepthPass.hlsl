// Copies `_CameraDepthAttachment`. Of several samples it takes the farthest.
#ifndef UNIVERSAL_COPY_DEPTH_PASS_INCLUDED
#define UNIVERSAL_COPY_DEPTH_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

#if LITLAB_URP_VERSION >= 1400
    #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
#else
    struct Attributes { float4 positionHCS : POSITION; float2 uv : TEXCOORD0; };
    struct Varyings { float4 positionCS : SV_POSITION; float2 uv : TEXCOORD0; };

    Varyings vert(Attributes input)
    {
        Varyings result = { float4(input.positionHCS.xyz, 1), input.uv };
        result.positionCS.y *= _ScaleBiasRt.x;
        return result;
    }
#endif

#if defined(_DEPTH_MSAA_8)
    // Samples in each pixel.
    #define MSAA_SAMPLES 8
#elif defined(_DEPTH_MSAA_4)
    // Samples in each pixel.
    #define MSAA_SAMPLES 4
#elif defined(_DEPTH_MSAA_2)
    // Samples in each pixel.
    #define MSAA_SAMPLES 2
#else
    // Samples in each pixel.
    #define MSAA_SAMPLES 1
#endif

#if MSAA_SAMPLES > 1
    Texture2DMS<float, MSAA_SAMPLES> _CameraDepthAttachment;
    float4 _CameraDepthAttachment_TexelSize;

    float SampleDepth(float2 uv)
    {
        float farthest = 1;
        for (int each = 0; each < MSAA_SAMPLES; each++)
            farthest = min(farthest, _CameraDepthAttachment.Load(int2(uv * _CameraDepthAttachment_TexelSize.zw), each));
        return farthest;
    }
#else
    TEXTURE2D_FLOAT(_CameraDepthAttachment);
    SAMPLER(sampler_CameraDepthAttachment);

    float SampleDepth(float2 uv) { return _CameraDepthAttachment.Sample(sampler_CameraDepthAttachment, uv).r; }
#endif

#if LITLAB_URP_VERSION < 1400
    float frag(Varyings input) : SV_Depth { return SampleDepth(input.uv); }
#elif defined(_OUTPUT_DEPTH)
    float frag(Varyings input) : SV_Depth { return SampleDepth(input.texcoord); }
#else
    float frag(Varyings input) : SV_Target { return SampleDepth(input.texcoord); }
#endif

#endif
