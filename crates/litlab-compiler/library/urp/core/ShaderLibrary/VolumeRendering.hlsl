// Light in fog. Optical depth is extinction summed along a ray. `g` is the anisotropy, from -1, back, to 1, forward.
#ifndef UNITY_VOLUME_RENDERING_INCLUDED
#define UNITY_VOLUME_RENDERING_INCLUDED

#include "CommonLighting.hlsl"

// The share of light that gets through.
TEMPLATE_1_FLT(TransmittanceFromOpticalDepth, depth, return exp(-depth))
// The share of light that does not get through.
TEMPLATE_1_FLT(OpacityFromOpticalDepth, depth, return 1.0 - exp(-depth))
// Undoes OpacityFromOpticalDepth.
TEMPLATE_1_FLT(OpticalDepthFromOpacity, opacity, return -log(1.0 - opacity))
// The extinction that leaves this colour after a distance.
float3 TransmittanceColorAtDistanceToAbsorption(float3 left, float span)
{
    return log(FLT_EPS + left) / -max(FLT_EPS, span);
}

// The optical depth of even fog.
float OpticalDepthHomogeneousMedium(float extinction, float span) { return span * extinction; }
// The share of light that gets through even fog.
float TransmittanceHomogeneousMedium(float extinction, float span) { return exp(-span * extinction); }
// TransmittanceHomogeneousMedium, summed along the way.
float TransmittanceIntegralHomogeneousMedium(float extinction, float span)
{
    return OpacityFromOpticalDepth(span * extinction) / extinction;
}
// The density of fog that is 1 below `base` and thins out above. `scale` is (1/H, H), where H thins it by e.
float ComputeHeightFogMultiplier(float height, float base, float2 scale)
{
    return exp(min(base - height, 0.0) * scale.x);
}
// The optical depth of such fog along a ray, given the height at which it starts and the y of its direction.
float OpticalDepthHeightFog(float extinction, float base, float2 scale, float rise, float height, float span)
{
    float steepness = max(abs(rise), 0.001), lowest = height + min(rise * span, 0.0);
    float belowBase = clamp((base - lowest) / steepness, 0.0, span);
    float thinned = OpacityFromOpticalDepth((span - belowBase) * steepness * scale.x);
    return extinction * (belowBase + ComputeHeightFogMultiplier(lowest, base, scale) * thinned * scale.y / steepness);
}
// The share of light that gets through such fog.
float TransmittanceHeightFog(float extinction, float base, float2 scale, float rise, float height, float span)
{
    return exp(-OpticalDepthHeightFog(extinction, base, scale, rise, height, span));
}

// ---- How much light is scattered by the angle with this cosine

// The same in all directions.
float IsotropicPhaseFunction() { return INV_FOUR_PI; }
// By air.
float RayleighPhaseFunction(float cosine) { return 0.75 * INV_FOUR_PI * (Sq(cosine) + 1.0); }
// The factor of HenyeyGreensteinPhaseFunction that is the same at every angle.
float HenyeyGreensteinPhasePartConstant(float g) { return (1.0 - Sq(g)) * INV_FOUR_PI; }
// The other factor of HenyeyGreensteinPhaseFunction.
float HenyeyGreensteinPhasePartVarying(float g, float cosine)
{
    return pow(max(1.0 + g * (g - 2.0 * cosine), FLT_EPS), -1.5);
}
// By haze and cloud.
float HenyeyGreensteinPhaseFunction(float g, float cosine)
{
    return HenyeyGreensteinPhasePartVarying(g, cosine) * HenyeyGreensteinPhasePartConstant(g);
}
// The factor of CornetteShanksPhaseFunction that is the same at every angle.
float CornetteShanksPhasePartConstant(float g) { return HenyeyGreensteinPhasePartConstant(g) * 1.5 / (Sq(g) + 2.0); }
// The other factor of CornetteShanksPhaseFunction.
float CornetteShanksPhasePartVarying(float g, float cosine)
{
    return HenyeyGreensteinPhasePartVarying(g, cosine) * (Sq(cosine) + 1.0);
}
// By haze and cloud, and by air when `g` is 0.
float CornetteShanksPhaseFunction(float g, float cosine)
{
    return CornetteShanksPhasePartVarying(g, cosine) * CornetteShanksPhasePartConstant(g);
}

#endif
