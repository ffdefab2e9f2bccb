// Soft shadows: the bilinear comparisons that together weigh a shadow map's texels by a tent.
//
// Each texel counts for the area of the tent above it, and one read covers two texels each way.
#ifndef SHADOW_SAMPLING_TENT_INCLUDED
#define SHADOW_SAMPLING_TENT_INCLUDED

// The area above one texel of a tent with slopes of 1 and this radius, centred `shift` from the texels' corner 0.
// The texel spans `left` to `left` + 1. Both of those are known when compiling, so only one case remains.
float2 LitlabTentArea(float radius, float left, float2 shift)
{
    float2 outwards = left < 0.0 ? -shift : shift;
    float middle = abs(left + 0.5);
    if (middle == radius) return 0.5 * Sq(0.5 + outwards);
    if (middle == 0.5) return radius - middle + outwards - Sq(max(outwards, 0.0));
    return radius - middle + outwards;
}

float4 LitlabTentShares(float radius, float first, float shift)
{
    return float4(LitlabTentArea(radius, first, shift).x, LitlabTentArea(radius, first + 1.0, shift).x,
        LitlabTentArea(radius, first + 2.0, shift).x, LitlabTentArea(radius, first + 3.0, shift).x) / Sq(radius);
}

// The weights of 4 texels in a row under a tent 3 wide, whose centre is `shift`, from -0.5 to 0.5, from their middle.
void SampleShadow_GetTexelWeights_Tent_3x3(float shift, out float4 row) { row = LitlabTentShares(1.5, -2.0, shift); }
// The weights of 6 texels in a row under a tent 5 wide.
void SampleShadow_GetTexelWeights_Tent_5x5(float shift, out float3 left, out float3 right)
{
    left = LitlabTentShares(2.5, -3.0, shift).xyz;
    right = LitlabTentShares(2.5, -1.0, shift).yzw;
}
// The weights of 8 texels in a row under a tent 7 wide.
void SampleShadow_GetTexelWeights_Tent_7x7(float shift, out float4 left, out float4 right)
{
    left = LitlabTentShares(3.5, -4.0, shift);
    right = LitlabTentShares(3.5, 0.0, shift);
}

#define LITLAB_TENT(f, reads) \
    void f(float4 texelSize, float2 uv, out float weights[reads * reads], out float2 places[reads * reads]) \
    { \
        const float radius = reads - 0.5; \
        float2 texel = uv * texelSize.zw, corner = floor(texel + 0.5), shares[reads], along[reads]; \
        [unroll] for (int pair = 0; pair < reads; pair++) \
        { \
            float left = 2 * pair - reads; \
            float2 second = LitlabTentArea(radius, left + 1.0, texel - corner); \
            float2 both = second + LitlabTentArea(radius, left, texel - corner); \
            shares[pair] = both * (1.0 / (radius * radius)); \
            along[pair] = (corner + (left + 0.5 + second / both)) * texelSize.xy; \
        } \
        [unroll] for (int read = 0; read < reads * reads; read++) \
        { \
            weights[read] = shares[read % reads].x * shares[read / reads].y; \
            places[read] = float2(along[read % reads].x, along[read / reads].y); \
        } \
    }

// The weights and UVs of 4 reads for a tent 3 texels wide. `texelSize` is (1/width, 1/height, width, height).
LITLAB_TENT(SampleShadow_ComputeSamples_Tent_3x3, 2)
// The weights and UVs of 9 reads for a tent 5 texels wide. `texelSize` is (1/width, 1/height, width, height).
LITLAB_TENT(SampleShadow_ComputeSamples_Tent_5x5, 3)
// The weights and UVs of 16 reads for a tent 7 texels wide. `texelSize` is (1/width, 1/height, width, height).
LITLAB_TENT(SampleShadow_ComputeSamples_Tent_7x7, 4)

// SampleShadow_ComputeSamples_Tent_5x5; only mobile heeds the type.
#define SampleShadow_ComputeSamples_Tent_Filter_5x5(type, texelSize, uv, weights, places) \
    { SampleShadow_ComputeSamples_Tent_5x5(texelSize, (uv).xy, weights, places); }
// SampleShadow_ComputeSamples_Tent_7x7; only mobile heeds the type.
#define SampleShadow_ComputeSamples_Tent_Filter_7x7(type, texelSize, uv, weights, places) \
    { SampleShadow_ComputeSamples_Tent_7x7(texelSize, (uv).xy, weights, places); }

#endif
