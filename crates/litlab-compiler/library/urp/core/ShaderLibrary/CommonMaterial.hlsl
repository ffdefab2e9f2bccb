// Roughness, normals and other properties of a surface.
//
// Smoothness is 1 - perceptual roughness, and roughness, GGX's alpha, is the square of perceptual roughness.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED

// How much light most non-metals reflect head on.
#define DEFAULT_SPECULAR_VALUE 0.04
// A clear coat's index of refraction.
#define CLEAR_COAT_IOR 1.5
// 1 / CLEAR_COAT_IOR.
#define CLEAR_COAT_IETA (1.0 / CLEAR_COAT_IOR)
// How much light a clear coat reflects head on.
#define CLEAR_COAT_F0 0.04
// A clear coat's roughness.
#define CLEAR_COAT_ROUGHNESS 0.01
// A clear coat's perceptual roughness.
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1
// A clear coat's smoothness.
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9

// ---- Roughness

float PerceptualRoughnessToRoughness(float perceptual) { return Sq(perceptual); } // The square.
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1.0 - perceptual; } // One minus it.
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; } // One minus it.
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1.0 - smoothness); } // The square of one minus it.
float RoughnessToPerceptualRoughness(float alpha) { return sqrt(alpha); } // The square root.
float RoughnessToPerceptualSmoothness(float alpha) { return 1.0 - sqrt(alpha); } // One minus the square root.
float BeckmannRoughnessToGGXRoughness(float alpha) { return alpha / 2.0; } // Half of it.
float GGXRoughnessToBeckmannRoughness(float alpha) { return alpha * 2.0; } // Twice it.
float PerceptualRoughnessBeckmannToGGX(float perceptual) { return perceptual * INV_SQRT2; } // Divides by sqrt(2).
float RoughnessToVariance(float alpha) { return 2.0 * rcp(alpha * alpha) - 2.0; } // The Blinn-Phong exponent.
float VarianceToRoughness(float exponent) { return rsqrt(0.5 * exponent + 1.0); } // Undoes RoughnessToVariance.
// At least 1/1024, so that a point light still has a highlight.
float ClampRoughnessForAnalyticalLights(float alpha) { return max(0.0009765625, alpha); }
float ClampRoughnessForRaytracing(float alpha) { return max(0.001225, alpha); } // At least 0.035 squared.
float ClampPerceptualRoughnessForRaytracing(float perceptual) { return max(0.035, perceptual); } // At least 0.035.

// Splits a value into one along the tangent and one along the bitangent, by an anisotropy from -1 to 1.
void ConvertValueAnisotropyToValueTB(float mean, float anisotropy, out float along, out float across)
{
    along = mean + mean * anisotropy;
    across = mean - mean * anisotropy;
}
// The roughnesses along the tangent and the bitangent, for an anisotropy from -1 to 1.
void ConvertAnisotropyToRoughness(float perceptual, float anisotropy, out float along, out float across)
{
    ConvertValueAnisotropyToValueTB(Sq(perceptual), anisotropy, along, across);
}
// ConvertAnisotropyToRoughness, with both results at least 1/1024.
void ConvertAnisotropyToClampRoughness(float perceptual, float anisotropy, out float along, out float across)
{
    float2 both;
    ConvertAnisotropyToRoughness(perceptual, anisotropy, both.x, both.y);
    along = ClampRoughnessForAnalyticalLights(both.x);
    across = ClampRoughnessForAnalyticalLights(both.y);
}
// The mean roughness, from the one along the tangent.
void ConvertRoughnessTAndAnisotropyToRoughness(float along, float anisotropy, out float mean)
{
    mean = along / (anisotropy + 1.0);
}
// The mean of the roughnesses along the tangent and the bitangent.
float ConvertRoughnessTAndBToRoughness(float along, float across) { return (along + across) / 2.0; }
// The anisotropy that gives these roughnesses along the tangent and the bitangent.
void ConvertRoughnessToAnisotropy(float along, float across, out float anisotropy)
{
    anisotropy = (along - across) / max(1e-4, along + across);
}

// ---- Against sparkle: less smoothness where normals vary within a pixel

// The largest variance that a normal map's alpha can hold.
#define NORMALMAP_HIGHEST_VARIANCE 0.03125
// The variance that a normal map's alpha stands for.
float DecodeVariance(float stored) { return NORMALMAP_HIGHEST_VARIANCE * stored; }
// How much a normal varies across the pixel.
float GeometricNormalVariance(float3 normal, float strength)
{
    return (Length2(ddx(normal)) + Length2(ddy(normal))) * strength;
}
// How much the normals varied whose mean has this length.
float TextureNormalVariance(float size)
{
    return size < 1.0 ? (1.0 - size * size) / (4.0 * size * (3.0 - size * size)) : 0.0;
}
// The smoothness that is left under this variance of the normal. `limit` caps the added roughness.
float NormalFiltering(float smoothness, float variance, float limit)
{
    return 1.0 - sqrt(sqrt(saturate(Pow4(1.0 - smoothness) + min(variance * 2.0, Sq(limit)))));
}
// NormalFiltering, done on slopes.
float ProjectedSpaceNormalFiltering(float smoothness, float variance, float limit)
{
    float alpha2 = Pow4(1.0 - smoothness);
    float slope2 = saturate(alpha2 / (1.0 - alpha2) + min(variance * 2.0, Sq(limit)));
    return 1.0 - sqrt(sqrt(slope2 / (1.0 + slope2)));
}
// NormalFiltering for the curvature of the mesh.
float GeometricNormalFiltering(float smoothness, float3 normal, float strength, float limit)
{
    return NormalFiltering(smoothness, GeometricNormalVariance(normal, strength), limit);
}
// ProjectedSpaceNormalFiltering for the curvature of the mesh.
float ProjectedSpaceGeometricNormalFiltering(float smoothness, float3 normal, float strength, float limit)
{
    return ProjectedSpaceNormalFiltering(smoothness, GeometricNormalVariance(normal, strength), limit);
}
// NormalFiltering for a normal map, given the length of its filtered normal.
float TextureNormalFiltering(float smoothness, float size, float limit)
{
    return NormalFiltering(smoothness, TextureNormalVariance(size), limit);
}

// ---- Colours and normals

// The diffuse colour: none for a metal.
float3 ComputeDiffuseColor(float3 albedo, float metallic) { return albedo - albedo * metallic; }
// The reflectance head on: the albedo for a metal, else `nonMetal`.
float3 ComputeFresnel0(float3 albedo, float metallic, float nonMetal) { return lerp(nonMetal, albedo, metallic); }
// From 1 at amount 0 to the value at amount 1.
float LerpWhiteTo(float value, float amount) { return lerp(1.0, value, amount); }
// From white at amount 0 to the colour at amount 1.
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1.0, color, amount); }

// Combines two tangent-space normals by adding their slopes.
float3 BlendNormal(float3 base, float3 detail)
{
    return normalize(base * detail.z + float3(detail.xy * base.z, 0.0));
}
// Combines two tangent-space normals by turning the detail to follow the base ("reoriented normal mapping").
float3 BlendNormalRNM(float3 base, float3 detail)
{
    float3 mirror = float3(base.xy, base.z + 1.0), flipped = float3(-detail.xy, detail.z);
    return mirror * (dot(mirror, flipped) / mirror.z) - flipped;
}
// Turns the world-space normal `detail` as the mesh's normal would have to turn to become `base`.
float3 BlendNormalWorldspaceRNM(float3 detail, float3 base, float3 meshNormal)
{
    float3 axis = cross(meshNormal, base);
    float w = 1.0 + dot(meshNormal, base);
    return cross(axis, detail) + (detail * 0.5 * (w * w - Length2(axis)) + axis * dot(axis, detail)) / w;
}

// How much each of the three projections counts at this normal. They sum to 1.
float3 ComputeTriplanarWeights(float3 normal)
{
    float3 facing = max(abs(normal) - 0.2, 0.0);
    float3 cubed = facing * facing * facing;
    return cubed / (cubed.x + cubed.y + cubed.z);
}
// A position's UVs as seen along y, z and x.
void GetTriplanarCoordinate(float3 position, out float2 alongY, out float2 alongZ, out float2 alongX)
{
    alongX = position.zy;
    alongY = position.xz;
    alongZ = position.xy;
}

#endif
