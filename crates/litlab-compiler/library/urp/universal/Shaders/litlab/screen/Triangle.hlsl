// The vertex program of the pipeline's own full-screen passes, and their way to read earlier targets.
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Filtering.hlsl"

struct Pixel {
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Pixel cover(uint corner : SV_VertexID) {
    Pixel pixel = { GetFullScreenTriangleVertexPosition(corner), GetFullScreenTriangleTexCoord(corner) };
    return pixel;
}

SamplerState litlab_linear_clamp_sampler;

float4 bilinear(Texture2D map, float2 uv) { return map.SampleLevel(litlab_linear_clamp_sampler, uv, 0); }
