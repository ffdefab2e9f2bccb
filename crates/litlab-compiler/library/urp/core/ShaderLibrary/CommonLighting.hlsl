// Falloffs, occlusion and the geometry of lighting. N is the normal; V and L point to the camera and the light.
#ifndef UNITY_COMMON_LIGHTING_INCLUDED
#define UNITY_COMMON_LIGHTING_INCLUDED

// Whether a light and an object share a rendering layer.
bool IsMatchingLightLayer(uint ofLight, uint ofObject) { return (ofLight & ofObject) > 0u; }
// An exposure value as a luminance.
float ConvertEvToLuminance(float ev) { return exp2(ev) / 8.0; }
// A luminance as an exposure value.
float ConvertLuminanceToEv(float luminance) { return log2(luminance) + 3.0; }

// ---- Falloff. For a light of range r, `scale` is 1/r² and `bias` is 1

// The distance within which a light gets no brighter.
#define PUNCTUAL_LIGHT_THRESHOLD 0.01
// Fades from 1 at the light to 0 at its range.
float DistanceWindowing(float distance2, float scale, float bias) { return saturate(bias - Sq(scale * distance2)); }
// The square of DistanceWindowing.
float SmoothDistanceWindowing(float distance2, float scale, float bias)
{
    return Sq(DistanceWindowing(distance2, scale, bias));
}
// The inverse square law times SmoothDistanceWindowing.
float SmoothWindowedDistanceAttenuation(float distance2, float perDistance, float scale, float bias)
{
    return Sq(min(perDistance, rcp(PUNCTUAL_LIGHT_THRESHOLD))) * SmoothDistanceWindowing(distance2, scale, bias);
}
// A spot light's ramp, over the cosine of the angle from its axis.
float AngleAttenuation(float cosine, float slope, float offset) { return saturate(slope * cosine + offset); }
// The square of AngleAttenuation.
float SmoothAngleAttenuation(float cosine, float slope, float offset)
{
    return Sq(AngleAttenuation(cosine, slope, offset));
}
// Falloff with distance and angle. `d` is the distance, its square, its inverse and the distance along the axis.
float PunctualLightAttenuation(float4 d, float scale, float bias, float slope, float offset)
{
    return SmoothWindowedDistanceAttenuation(d.y, d.z, scale, bias) * SmoothAngleAttenuation(d.w * d.z, slope, offset);
}
// SmoothDistanceWindowing in an ellipsoid, given 1 / its half sizes.
float EllipsoidalDistanceAttenuation(float3 toLight, float3 perSize, float scale, float bias)
{
    return SmoothDistanceWindowing(Length2(toLight * perSize), scale, bias);
}
// SmoothDistanceWindowing with distances along one axis multiplied by `squash`.
float EllipsoidalDistanceAttenuation(float3 toLight, float3 axis, float squash, float scale, float bias)
{
    return SmoothDistanceWindowing(Length2(toLight + (squash - 1.0) * dot(toLight, axis) * axis), scale, bias);
}
// Rounds the cube from -1 to 1 into the unit ball.
float3 MapCubeToSphere(float3 at)
{
    float3 p = Sq(at.yzx), q = Sq(at.zxy);
    return at * sqrt(1.0 - (p + q) / 2.0 + p * q / 3.0);
}
// The squared length of MapCubeToSphere.
float ComputeCubeToSphereMapSqMagnitude(float3 at)
{
    float3 rest = 1.0 - at * at;
    return 1.0 - rest.x * rest.y * rest.z;
}
// SmoothDistanceWindowing in a box, given 1 / its half sizes.
float BoxDistanceAttenuation(float3 toLight, float3 perSize, float scale, float bias)
{
    float3 at = toLight * perSize;
    return any(abs(at) > 1.0) ? 0.0 : SmoothDistanceWindowing(ComputeCubeToSphereMapSqMagnitude(at), scale, bias);
}

// ---- Occlusion and shadow

// Dims a reflection that a normal map has turned to below the mesh's surface.
float GetHorizonOcclusion(float3 V, float3 N, float3 meshNormal, float strength)
{
    return Sq(saturate(1.0 - strength * dot(reflect(V, N), meshNormal)));
}
// Lagarde's estimate of how much of a reflection gets past what occludes ambient light.
float GetSpecularOcclusionFromAmbientOcclusion(float NdotV, float open, float alpha)
{
    return saturate(open - 1.0 + pow(abs(open + NdotV), 0.5 * exp2(-16.0 * alpha)));
}
// Ambient occlusion, brightened by light that bounces off the surroundings (Jimenez's fit).
float3 GTAOMultiBounce(float open, float3 albedo)
{
    float3 powers = float3(open, open * open, open * open * open);
    float3 bounced = albedo * dot(powers, float3(2.7552, -4.7951, 2.0404));
    return max(bounced + dot(powers, float3(0.6903, 0.6417, -0.3324)), open);
}
// The solid angle that two cones share, from the cosines of their half angles and of the angle between them.
float SphericalCapIntersectionSolidArea(float cosFirst, float cosSecond, float cosBetween)
{
    float first = FastACos(cosFirst), second = FastACos(cosSecond);
    float parted = (FastACos(cosBetween) - abs(first - second)) / max(2.0 * min(first, second), 1e-4);
    return TWO_PI * (1.0 - max(cosFirst, cosSecond)) * Smoothstep01(1.0 - saturate(parted));
}
// How much of a reflection's cone lies in the open cone around a bent normal.
float GetSpecularOcclusionFromBentAO_ConeCone(float3 V, float3 bent, float3 N, float open, float alpha)
{
    float lobe = pow(0.1, Sq(max(alpha, 0.01)));
    float common = SphericalCapIntersectionSolidArea(sqrt(1.0 - open), lobe, -dot(bent, reflect(V, N)));
    return common / (TWO_PI * (1.0 - lobe));
}
// How much of a reflection gets out around a bent normal, with both taken as spherical Gaussians.
float GetSpecularOcclusionFromBentAO(float3 V, float3 bent, float3 N, float open, float alpha)
{
    float2 sharpness = float2(rcp(max(1.0 - sqrt(1.0 - open), 0.001)), 0.8);
    float3 lobe = reflect(V, N) * (-0.5 / max(Sq(alpha) * dot(N, V), 0.001));
    float2 product = float2(length(lobe + sharpness.x * bent), length(lobe + sharpness.y * N));
    float2 spread = (1.0 - exp(-2.0 * product)) / product, peak = product - sharpness;
    return saturate(exp(peak.x - peak.y) * spread.x / spread.y);
}
// The shadows that occluded crevices cast under grazing light.
float ComputeMicroShadowing(float open, float NdotL, float strength)
{
    return lerp(1.0, saturate(2.0 * Sq(open) - 1.0 + NdotL), strength);
}
// Tints a shadow: all of it when `edgeOnly` is 0, and its soft edge when that is 1.
float3 ComputeShadowColor(float3 lit, float3 tint, float edgeOnly)
{
    return lerp(lerp(tint, 1.0, lit), lerp(lit * lit * lit, lit, tint), edgeOnly);
}
// Tints a shadow: all of it when `edgeOnly` is 0, and its soft edge when that is 1.
float3 ComputeShadowColor(float lit, float3 tint, float edgeOnly)
{
    return ComputeShadowColor(lit.xxx, tint, edgeOnly);
}

// Lambert's law reaching around the object by `wrap`, from 0 to 1, with the same total energy.
float ComputeWrappedDiffuseLighting(float NdotL, float wrap) { return saturate((wrap + NdotL) / Sq(wrap + 1.0)); }
// Wrapped lighting raised to a power, with the same total energy.
float ComputeWrappedPowerDiffuseLighting(float NdotL, float wrap, float power)
{
    return 0.5 * (power + 1.0) / (wrap + 1.0) * pow(saturate((wrap + NdotL) / (wrap + 1.0)), power);
}

// ---- Geometry

// N·V, kept just above 0.
float ClampNdotV(float NdotV) { return max(1e-4, NdotV); }
// The cosines that involve the half vector, without working that out.
void GetBSDFAngle(float3 V, float3 L, float NdotL, float NdotV,
    out float LdotV, out float NdotH, out float LdotH, out float perLength)
{
    LdotV = dot(V, L);
    perLength = rsqrt(max(2.0 * (1.0 + LdotV), FLT_EPS));
    NdotH = saturate(perLength * (NdotV + NdotL));
    LdotH = saturate(perLength * (1.0 + LdotV));
}
// Mirrors a normal that faces away from the camera so that it faces it.
float3 GetViewReflectedNormal(float3 N, float3 V, out float NdotV)
{
    float facing = dot(V, N);
    NdotV = abs(facing);
    return N + 2.0 * saturate(-facing) * V;
}
// Three perpendicular unit vectors as rows, the last of them the given one (the method of Duff and others).
float3x3 GetLocalFrame(float3 up)
{
    float side = FastSign(up.z);
    float3 lean = float3(up.xy / (up.z + side), 1.0);
    return float3x3(side * up.x * lean - float3(1.0, 0.0, 0.0), up.y * lean - float3(0.0, side, 0.0), up);
}
// Three perpendicular unit vectors as rows, given the last and the first.
float3x3 GetLocalFrame(float3 up, float3 right) { return float3x3(right, cross(up, right), up); }
// A frame around N whose first row leans towards V. The last argument guards against V being N.
float3x3 GetOrthoBasisViewNormal(float3 V, float3 N, float NdotV, bool guard = LITLAB_URP_VERSION >= 1700)
{
    if (guard && abs(NdotV - 1.0) <= FLT_EPS) return GetLocalFrame(N);
    return GetLocalFrame(N, normalize(V - NdotV * N));
}

#endif
