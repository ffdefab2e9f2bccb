//! The functions of the `universal` package, against their formulas.

use super::core_package::expect;

fn including(names: &str) -> String {
    let include =
        |name| format!("#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/{name}.hlsl\"\n");
    names.split_whitespace().map(include).collect()
}

#[test]
fn a_lone_shader_may_declare_what_the_library_also_uses() {
    // The spot's cookie is sampled with the library's sampler_LinearClamp, and the map with the shader's.
    let code = including("Lighting DeclareDepthTexture")
        + "SAMPLER(sampler_LinearClamp); TEXTURE2D(_Map); float4 _CameraDepthTexture_TexelSize;
        float3 EvaluateAmbientProbe(float3 n) { return 2 * n; }";
    let both = "_Map.Sample(sampler_LinearClamp, float2(2, 0.5)).r + 0 * SampleAdditionalLightsCookieAtlasTexture(0).r";
    expect("", &code, &[(both, &[1.0]), ("EvaluateAmbientProbe(float3(1, 2, 3))", &[2.0, 4.0, 6.0])]);
}

#[test]
fn falloff_and_the_lit_surface() {
    let code = including("Lighting")
        + "BRDFData lit(half m) { BRDFData b; half a = 1; InitializeBRDFData(0.5, m, 0, 0.5, a, b); return b; }
        static const float3 up = float3(0, 1, 0), slant = float3(0.6, 0.8, 0);";
    // Smoothness 0.5, with the light at cos 0.8 and the eye on the normal.
    let (a, half_cos_squared) = (0.25_f32, (1.0 + 0.8) / 2.0);
    let q = half_cos_squared * (a * a - 1.0) + 1.00001;
    let highlight = a * a / (q * q * half_cos_squared * (4.0 * a + 2.0));
    let mirrored = (0.04 + (0.54 - 0.04) * 0.3) / (a * a + 1.0);
    expect(
        "",
        &code,
        &[
            ("DistanceAttenuation(4, 1.0 / 16)", &[(1.0_f32 - 1.0 / 16.0).powi(2) / 4.0]),
            ("AngleAttenuation(up, slant, float2(2, -1))", &[0.36]),
            ("float3(lit(0).diffuse.r, lit(0.5).diffuse.r, lit(0.5).specular.r)", &[0.48, 0.24, 0.27]),
            ("LightingPhysicallyBased(lit(0), 2, slant, 0.5, up, up).r", &[0.8 * (0.48 + 0.04 * highlight)]),
            ("EnvironmentBRDF(lit(0), 1, 2, 0.3).r", &[0.48 + 2.0 * mirrored]),
            ("LightingSpecular(1, slant, up, up, 0.5, 4).r", &[0.5 * half_cos_squared * half_cos_squared]),
        ],
    );
}

#[test]
fn reflection_probes_fade_and_project_in_their_boxes() {
    let ray = "float3(0.6, 0.64, 0.48), float3(1, 0, 0)";
    expect(
        "",
        &including("Lighting"),
        &[
            ("CalculateProbeWeight(float3(3.5, 0, 0), -4, float4(4, 4, 4, 2))", &[0.25]),
            (
                &format!("BoxProjectedCubemapDirection({ray}, float4(0, 1, 0, 1), -8, float4(4, 8, 8, 0))"),
                &[4.0, 2.2, 2.4],
            ),
            (&format!("BoxProjectedCubemapDirection({ray}, 0, -8, 8)"), &[0.6, 0.64, 0.48]),
        ],
    );
}

#[test]
fn oklab_has_its_published_red_and_returns_from_it() {
    expect(
        "",
        &including("Lighting ShaderGraphFunctions"),
        &[
            ("LinearToOklab(float3(1, 0, 0))", &[0.627_96, 0.224_86, 0.125_85]),
            ("OklabToLinear(LinearToOklab(float3(0.2, 0.5, 0.9)))", &[0.2, 0.5, 0.9]),
        ],
    );
}
