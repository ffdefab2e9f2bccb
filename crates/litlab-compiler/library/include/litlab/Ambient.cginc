// Part of UnityCG.cginc: ambient light and the least important lights, as spherical harmonics.
// Each function takes a unit world normal with w = 1.

// For #if: true in the passes that should add the spherical harmonics.
#define UNITY_SHOULD_SAMPLE_SH (defined(LIGHTPROBE_SH) && !(defined(UNITY_PASS_FORWARDADD) || defined(UNITY_PASS_SHADOWCASTER) || defined(UNITY_PASS_META) || defined(UNITY_PASS_PREPASSBASE)))

// The coefficients are linear even in a Gamma project.
half3 litlab_LinearToProjectSpace(half3 light) { return LITLAB_BY_COLOR_SPACE(LinearToGammaSpace(light), light); }

// The constant and linear terms of the harmonics, in linear colour.
half3 SHEvalLinearL0L1(half4 normal) { return half3(dot(unity_SHAr, normal), dot(unity_SHAg, normal), dot(unity_SHAb, normal)); }

// The quadratic terms of the harmonics, in linear colour.
half3 SHEvalLinearL2(half4 normal)
{
    half4 products = normal.xyzz * normal.yzzx;
    return half3(dot(unity_SHBr, products), dot(unity_SHBg, products), dot(unity_SHBb, products))
        + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}

// Ambient light, and lights too unimportant for a pass or a vertex slot. Pass half4(worldNormal, 1).
half3 ShadeSH9(half4 normal) { return litlab_LinearToProjectSpace(SHEvalLinearL0L1(normal) + SHEvalLinearL2(normal)); }

// ShadeSH9 with only its constant and linear terms.
half3 ShadeSH12Order(half4 normal) { return litlab_LinearToProjectSpace(SHEvalLinearL0L1(normal)); }

// ShadeSH9 with only its quadratic terms.
half3 ShadeSH3Order(half4 normal) { return litlab_LinearToProjectSpace(SHEvalLinearL2(normal)); }

#if UNITY_LIGHT_PROBE_PROXY_VOLUME
    // SHEvalLinearL0L1 with coefficients from the probe volume.
    half3 SHEvalLinearL0L1_SampleProbeVolume(half4 normal, float3 worldPos)
    {
        return half3(
            dot(litlab_ReadProbeVolume(worldPos, 0), normal),
            dot(litlab_ReadProbeVolume(worldPos, 1), normal),
            dot(litlab_ReadProbeVolume(worldPos, 2), normal));
    }
#endif
