// The terms of physically based reflection.
//
// F is Fresnel's reflectance, D the distribution of microfacets, and V their visibility, which includes the division by
// 4 N·L N·V. `alpha` is the square of perceptual roughness; T and B are the tangent and the bitangent.
#ifndef UNITY_BSDF_INCLUDED
#define UNITY_BSDF_INCLUDED

#include "Color.hlsl"

// How much light is reflected and let through, with the cosine already applied.
struct CBSDF
{
    float3 diffR; // Reflected diffusely.
    float3 specR; // Reflected as a highlight.
    float3 diffT; // Let through diffusely.
    float3 specT; // Let through directly.
};

// ---- Fresnel

#define LITLAB_SCHLICK(T, f, formula) \
    T f(T f0, float f90, float cosine) { T F = lerp(f0, f90, Pow4(1.0 - cosine) * (1.0 - cosine)); return formula; } \
    T f(T f0, float cosine) { return f(f0, 1.0, cosine); }
// Schlick's reflectance: f0 head on, and f90, or else 1, at a grazing angle.
LITLAB_SCHLICK(float, F_Schlick, F) LITLAB_SCHLICK(float3, F_Schlick, F)
// What F_Schlick does not reflect.
LITLAB_SCHLICK(float, F_Transm_Schlick, 1.0 - F) LITLAB_SCHLICK(float3, F_Transm_Schlick, 1.0 - F)

// The exact reflectance of a non-metal with this index of refraction.
float F_FresnelDielectric(float ior, float cosine)
{
    float inside = sqrt(ior * ior - 1.0 + cosine * cosine);
    float2 facing = cosine * float2(1.0, ior * ior);
    float2 amplitudes = (facing - inside) / (facing + inside);
    return 1.0 - saturate(1.0 - 0.5 * dot(amplitudes, amplitudes));
}
// The exact reflectance of a metal, from its index of refraction and its squared extinction.
float3 F_FresnelConductor(float3 ior, float3 extinction2, float cosine)
{
    float sine2 = 1.0 - Sq(cosine);
    float3 realPart = Sq(ior) - extinction2 - sine2;
    float3 size = sqrt(Sq(realPart) + 4.0 * Sq(ior) * extinction2);
    float3 mixed = cosine * sqrt(2.0 * (size + realPart));
    float3 s = size + Sq(cosine), p = size * Sq(cosine) + Sq(sine2);
    return (s - mixed) / (s + mixed) * p / (p + mixed * sine2);
}
// The reflectance head on, between two indices of refraction.
TEMPLATE_2_FLT(IorToFresnel0, inside, outside, return Sq((inside - outside) / (inside + outside)))
// The reflectance head on, from air.
float IorToFresnel0(float ior) { return IorToFresnel0(ior, 1.0); }
// The index of refraction that reflects this much head on, from air.
TEMPLATE_1_FLT(Fresnel0ToIor, f0, return 2.0 / (1.0 - sqrt(f0)) - 1.0)
// The reflectance head on that is left under a clear coat.
TEMPLATE_1_FLT(ConvertF0ForAirInterfaceToF0ForClearCoat15, f0,
    return saturate(((0.978946 - 0.283835 * f0) * f0 + 0.326846) * f0 - 0.0256868))
// The reflectance head on that is left under a clear coat, by a rougher fit.
TEMPLATE_1_FLT(ConvertF0ForAirInterfaceToF0ForClearCoat15Fast, f0,
    return saturate((0.526868 * f0 + 0.529324) * f0 - 0.0482256))
// A metal's index of refraction, from its colour head on and at the edge.
float3 GetIorN(float3 f0, float3 edge) { return lerp((1.0 - f0) / (1.0 + f0), Fresnel0ToIor(f0), edge); }
// Bends a direction that points away from the surface as a coat does, given 1 / its index of refraction.
float3 CoatRefract(float3 direction, float3 N, float ratio)
{
    float cosine = saturate(dot(direction, N));
    return ratio * (direction - cosine * N) + N * sqrt(1.0 - Sq(ratio) * (1.0 - Sq(cosine)));
}

// ---- GGX

float LitlabGGXSpread(float NdotH, float alpha) { return Sq(1.0 + NdotH * (NdotH * Sq(alpha) - NdotH)); }

// D_GGX times PI.
float D_GGXNoPI(float NdotH, float alpha) { return SafeDiv(Sq(alpha), LitlabGGXSpread(NdotH, alpha)); }
// The GGX distribution.
float D_GGX(float NdotH, float alpha) { return D_GGXNoPI(NdotH, alpha) * INV_PI; }
// The part of V_SmithJointGGX that is the same for every light.
float GetSmithJointGGXPartLambdaV(float NdotV, float alpha) { return sqrt(lerp(Sq(NdotV), 1.0, Sq(alpha))); }
// Smith's lambda for a direction in tangent space.
float Lambda_GGX(float alpha, float3 V) { return 0.5 * length(float3(alpha * V.xy / V.z, 1.0)) - 0.5; }
// The share of microfacets that the camera sees.
float G_MaskingSmithGGX(float NdotV, float alpha)
{
    return 2.0 / (1.0 + GetSmithJointGGXPartLambdaV(NdotV, alpha) / abs(NdotV));
}

float LitlabGGXHidden(float NdotL, float NdotV, float alpha, float ofView)
{
    return NdotL * ofView + NdotV * GetSmithJointGGXPartLambdaV(NdotL, alpha);
}

// Heitz's height-correlated visibility, given GetSmithJointGGXPartLambdaV.
float V_SmithJointGGX(float NdotL, float NdotV, float alpha, float ofView)
{
    return 0.5 / max(LitlabGGXHidden(NdotL, NdotV, alpha, ofView), FLT_MIN);
}
// Heitz's height-correlated visibility.
float V_SmithJointGGX(float NdotL, float NdotV, float alpha)
{
    return V_SmithJointGGX(NdotL, NdotV, alpha, GetSmithJointGGXPartLambdaV(NdotV, alpha));
}
// D_GGX times V_SmithJointGGX, given GetSmithJointGGXPartLambdaV.
float DV_SmithJointGGX(float NdotH, float NdotL, float NdotV, float alpha, float ofView)
{
    float below = LitlabGGXSpread(NdotH, alpha) * LitlabGGXHidden(NdotL, NdotV, alpha, ofView);
    return INV_TWO_PI * Sq(alpha) / max(below, FLT_MIN);
}
// D_GGX times V_SmithJointGGX.
float DV_SmithJointGGX(float NdotH, float NdotL, float NdotV, float alpha)
{
    return DV_SmithJointGGX(NdotH, NdotL, NdotV, alpha, GetSmithJointGGXPartLambdaV(NdotV, alpha));
}
// The part of V_SmithJointGGXApprox that is the same for every light.
float GetSmithJointGGXPartLambdaVApprox(float NdotV, float alpha) { return lerp(NdotV, 1.0, alpha); }
// V_SmithJointGGX without square roots, given GetSmithJointGGXPartLambdaVApprox.
float V_SmithJointGGXApprox(float NdotL, float NdotV, float alpha, float ofView)
{
    return 0.5 / (NdotL * ofView + NdotV * lerp(NdotL, 1.0, alpha));
}
// V_SmithJointGGX without square roots.
float V_SmithJointGGXApprox(float NdotL, float NdotV, float alpha)
{
    return V_SmithJointGGXApprox(NdotL, NdotV, alpha, lerp(NdotV, 1.0, alpha));
}
// Cook and Torrance's share of microfacets that are both seen and lit.
float G_CookTorrance(float NdotH, float NdotV, float NdotL, float HdotV)
{
    return min(min(NdotL, NdotV) * 2.0 * NdotH / HdotV, 1.0);
}

// ---- GGX with a grain

// D_GGXAniso times PI.
float D_GGXAnisoNoPI(float TdotH, float BdotH, float NdotH, float alphaT, float alphaB)
{
    float area = alphaT * alphaB;
    return SafeDiv(area * Sq(area), Sq(Length2(float3(TdotH * alphaB, BdotH * alphaT, NdotH * area))));
}
// The GGX distribution with one roughness along the tangent and another across it.
float D_GGXAniso(float TdotH, float BdotH, float NdotH, float alphaT, float alphaB)
{
    return D_GGXAnisoNoPI(TdotH, BdotH, NdotH, alphaT, alphaB) * INV_PI;
}
// The part of V_SmithJointGGXAniso that is the same for every light.
float GetSmithJointGGXAnisoPartLambdaV(float TdotV, float BdotV, float NdotV, float alphaT, float alphaB)
{
    return sqrt(Sq(TdotV * alphaT) + Sq(BdotV * alphaB) + Sq(NdotV));
}

#define LITLAB_GRAIN_AND_LIGHT float NdotV, float TdotL, float BdotL, float NdotL, float alphaT, float alphaB
#define LITLAB_THE_GRAIN_AND_LIGHT NdotV, TdotL, BdotL, NdotL, alphaT, alphaB

// V_SmithJointGGX with two roughnesses, given GetSmithJointGGXAnisoPartLambdaV.
float V_SmithJointGGXAniso(float TdotV, float BdotV, LITLAB_GRAIN_AND_LIGHT, float ofView)
{
    return 0.5 / (NdotL * ofView + NdotV * GetSmithJointGGXAnisoPartLambdaV(TdotL, BdotL, NdotL, alphaT, alphaB));
}
// V_SmithJointGGX with two roughnesses.
float V_SmithJointGGXAniso(float TdotV, float BdotV, LITLAB_GRAIN_AND_LIGHT)
{
    float ofView = GetSmithJointGGXAnisoPartLambdaV(TdotV, BdotV, NdotV, alphaT, alphaB);
    return V_SmithJointGGXAniso(TdotV, BdotV, LITLAB_THE_GRAIN_AND_LIGHT, ofView);
}
// D_GGXAniso times V_SmithJointGGXAniso, given GetSmithJointGGXAnisoPartLambdaV.
float DV_SmithJointGGXAniso(float TdotH, float BdotH, float NdotH, LITLAB_GRAIN_AND_LIGHT, float ofView)
{
    float area = alphaT * alphaB, spread = Sq(Length2(float3(TdotH * alphaB, BdotH * alphaT, NdotH * area)));
    float hidden = NdotL * ofView + NdotV * GetSmithJointGGXAnisoPartLambdaV(TdotL, BdotL, NdotL, alphaT, alphaB);
    return INV_TWO_PI * area * Sq(area) / max(spread * hidden, FLT_MIN);
}
// D_GGXAniso times V_SmithJointGGXAniso.
float DV_SmithJointGGXAniso(float TdotH, float BdotH, float NdotH, float TdotV, float BdotV, LITLAB_GRAIN_AND_LIGHT)
{
    float ofView = GetSmithJointGGXAnisoPartLambdaV(TdotV, BdotV, NdotV, alphaT, alphaB);
    return DV_SmithJointGGXAniso(TdotH, BdotH, NdotH, LITLAB_THE_GRAIN_AND_LIGHT, ofView);
}
// The roughness in the direction of the camera.
float GetProjectedRoughness(float TdotV, float BdotV, float NdotV, float alphaT, float alphaB)
{
    return length(float2(TdotV * alphaT, BdotV * alphaB)) * rsqrt(max(1.0 - NdotV * NdotV, FLT_MIN));
}

// ---- Diffuse

float LambertNoPI() { return 1.0; } // Lambert times PI.
float Lambert() { return INV_PI; } // A perfectly matte surface.
// DisneyDiffuse times PI.
float DisneyDiffuseNoPI(float NdotV, float NdotL, float LdotV, float perceptualRoughness)
{
    float grazing = 0.5 + perceptualRoughness * (1.0 + LdotV);
    return F_Schlick(1.0, grazing, NdotV) * F_Schlick(1.0, grazing, NdotL) / 1.03571;
}
// Burley's diffuse term, in which a rough surface throws grazing light back.
float DisneyDiffuse(float NdotV, float NdotL, float LdotV, float perceptualRoughness)
{
    return DisneyDiffuseNoPI(NdotV, NdotL, LdotV, perceptualRoughness) * INV_PI;
}
// DiffuseGGX times PI.
float3 DiffuseGGXNoPI(float3 albedo, float NdotV, float NdotL, float NdotH, float LdotV, float alpha)
{
    float aligned = (1.0 + LdotV) / 2.0;
    float whenSmooth = 1.05 * F_Transm_Schlick(0.0, NdotV) * F_Transm_Schlick(0.0, NdotL);
    return lerp(whenSmooth, aligned * (0.9 - 0.4 * aligned) * (NdotH + 0.5) / NdotH + 0.1159 * PI * albedo, alpha);
}
// Hammon's diffuse term for GGX microfacets. The caller still multiplies by the albedo.
float3 DiffuseGGX(float3 albedo, float NdotV, float NdotL, float NdotH, float LdotV, float alpha)
{
    return DiffuseGGXNoPI(albedo, NdotV, NdotL, NdotH, LdotV, alpha) * INV_PI;
}

// ---- Cloth and hair

// D_Charlie times PI.
float D_CharlieNoPI(float NdotH, float alpha) { return (1.0 + 0.5 / alpha) * pow(abs(1.0 - Sq(NdotH)), 0.5 / alpha); }
// Estevez and Kulla's distribution for the sheen of cloth.
float D_Charlie(float NdotH, float alpha) { return D_CharlieNoPI(NdotH, alpha) * INV_PI; }
// Their fit of the logarithm of how much cloth hides.
float CharlieL(float cosine, float alpha)
{
    float smoothness = Sq(1.0 - saturate(alpha));
    float3 curve = lerp(float3(21.5473, 3.82987, 0.19823), float3(25.3245, 3.32435, 0.16801), smoothness);
    float2 straight = lerp(float2(-1.9776, -4.32054), float2(-1.27393, -4.85967), smoothness);
    return curve.x / (1.0 + curve.y * pow(abs(cosine), curve.z)) + straight.x * cosine + straight.y;
}

float LitlabClothHides(float cosine, float alpha)
{
    float fit = CharlieL(min(cosine, 1.0 - cosine), alpha);
    return exp(cosine < 0.5 ? fit : 2.0 * CharlieL(0.5, alpha) - fit);
}

// The visibility that goes with D_Charlie.
float V_Charlie(float NdotL, float NdotV, float alpha)
{
    return 0.25 / (NdotL * NdotV * (1.0 + LitlabClothHides(NdotL, alpha) + LitlabClothHides(NdotV, alpha)));
}
// A cheaper visibility for cloth.
float V_Ashikhmin(float NdotL, float NdotV) { return 0.25 / lerp(NdotL, 1.0, NdotV); }
// FabricLambert times PI.
float FabricLambertNoPI(float alpha) { return 1.0 - alpha / 2.0; }
// Lambert, dimmed as cloth gets rougher.
float FabricLambert(float alpha) { return FabricLambertNoPI(alpha) * INV_PI; }
// Tilts a strand towards the normal, which moves its highlight along it.
float3 ShiftTangent(float3 T, float3 N, float tilt) { return normalize(tilt * N + T); }
// Kajiya and Kay's highlight on a strand, with the same energy at any exponent.
float3 D_KajiyaKay(float3 T, float3 H, float exponent)
{
    float along = dot(H, T);
    return (exponent + 2.0) * INV_TWO_PI * saturate(1.0 + along) * pow(saturate(1.0 - Sq(along)), exponent / 2.0);
}

// ---- Thin films (Belcour and Barla)

// How the eye sees the interference of two paths that differ by a length in micrometres and a phase.
float3 EvalSensitivity(float difference, float shift)
{
    // Four Gaussians: one for each of X, Y and Z, and X's second peak.
    const float4 heights = float4(5.4856, 4.4201, 5.2481, 0.9747), centres = float4(1.681, 1.7953, 2.2084, 2.2399);
    const float4 variances = float4(4.3278, 9.3046, 6.6121, 4.5282) / 1000.0;
    float phase = TWO_PI * difference;
    float4 seen = heights * sqrt(TWO_PI * variances) * cos(centres * phase + shift) * exp(-variances * Sq(phase));
    return mul(XYZ_2_REC709_MAT, float3(seen.x + seen.w, seen.yz) / 1.0685);
}
// The reflectance of a base under a thin film, whose thickness from 0 to 1 stands for up to 3 micrometres.
float3 EvalIridescence(float outerIor, float cosine, float thickness, float3 baseF0, float iorOverBase = 0.0)
{
    float filmIor = 2.0 - thickness;
    float inside2 = 1.0 - Sq(outerIor / filmIor) * (1.0 - Sq(cosine));
    if (inside2 < 0.0) return 1.0;
    if (iorOverBase > 0.0) baseF0 = IorToFresnel0(iorOverBase * Fresnel0ToIor(baseF0 + 1e-4), filmIor.xxx);

    float top = F_Schlick(IorToFresnel0(filmIor, outerIor), cosine), path = 3.0 * thickness * sqrt(inside2);
    float3 bottom = F_Schlick(baseF0, sqrt(inside2));
    float3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    float3 emerging = Sq(1.0 - top) * bottom / (1.0 - roundTrip);
    float3 fringes = sqrt(roundTrip) * EvalSensitivity(path, PI) + roundTrip * EvalSensitivity(2.0 * path, TWO_PI);
    return max(top + emerging + 2.0 * (emerging + top - 1.0) * fringes, 0.0);
}

#endif
