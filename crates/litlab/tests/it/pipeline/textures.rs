//! Textures, their defaults and their samplers.

use super::*;

/// `ramp.png` is black on the left and white on the right, and `slices.png` a strip of red, green and blue squares.
fn sampling(code: &str, color: &str) -> Fixture {
    showing(code, color).image("ramp.png", [2, 1], |x, _| [255 * x as u8; 4]).image("slices.png", [6, 2], |x, _| {
        let mut texel = [0, 0, 0, 255];
        texel[x as usize / 2] = 255;
        texel
    })
}

#[test]
fn named_defaults_exist_in_every_dimension() {
    let half = 128.0 / 255.0;
    for (name, expected) in [
        ("white", [1.0; 4]),
        ("black", [0.0; 4]),
        ("", [half; 4]),
        ("bump", [half, half, 1.0, 1.0]),
        ("red", [1.0, 0.0, 0.0, 0.0]),
    ] {
        let properties = [("_A", "2D"), ("_B", "Cube"), ("_C", "3D"), ("_D", "2DArray")]
            .map(|(property, kind)| format!(r#"{property} ("", {kind}) = "{name}" {{}} "#));
        let code = "sampler2D _A; samplerCUBE _B; sampler3D _C; UNITY_DECLARE_TEX2DARRAY(_D);";
        let mean = "(tex2D(_A, uv) + texCUBE(_B, normal) + tex3D(_C, world) + UNITY_SAMPLE_TEX2DARRAY(_D, world)) / 4";
        let body = format!("Properties {{ {} }} SubShader {{ {} }}", properties.concat(), pass("", code, mean));
        Fixture::new().shader("test", &body).one_quad("", "").expect(MIDDLE, &expected);
    }
}

#[test]
fn a_texture_brings_its_tiling_texel_size_and_decoding() {
    let texture = "properties._T = { texture = 'slices.png', tiling = [0.1, 0.2], offset = [0.3, 0.4] }";
    for (color, expected) in [
        ("_T_ST", [0.1, 0.2, 0.3, 0.4]),
        ("_T_TexelSize / float4(1, 1, 10, 10)", [1.0 / 6.0, 0.5, 0.6, 0.2]),
        ("_T_HDR", [1.0, 1.0, 0.0, 0.0]),
    ] {
        sampling("sampler2D _T; float4 _T_ST, _T_TexelSize, _T_HDR;", color)
            .one_quad(texture, "")
            .expect(MIDDLE, &expected);
    }
}

#[test]
fn filter_and_wrap_modes_come_from_the_texture() {
    let fixture = sampling(
        "sampler2D _T;",
        "float4(tex2D(_T, 0.4).r, tex2D(_T, 1.25).r, tex2D(_T, -0.75).r, tex2D(_T, -1.75).r)",
    );
    for (settings, expected) in [
        ("filter = 'point'", [0.0, 0.0, 0.0, 0.0]),
        ("wrap = 'clamp'", [0.3, 1.0, 0.0, 0.0]),
        ("wrap = 'mirror'", [0.3, 1.0, 1.0, 0.0]),
        ("wrap = 'mirror-once'", [0.3, 1.0, 1.0, 1.0]),
    ] {
        fixture
            .one_quad(&format!("properties._T = {{ texture = 'ramp.png', {settings} }}"), "")
            .expect(MIDDLE, &expected);
    }
}

#[test]
fn separate_samplers_come_from_their_texture_or_their_name() {
    let code = "Texture2D _T, _U; SamplerState sampler_T, sampler_U, my_linear_clamp_sampler;";
    let color = "float4(_T.Sample(sampler_T, 1.4).r, _T.Sample(sampler_U, 1.4).r, _T.Sample(my_linear_clamp_sampler, 1.4).r, 1)";
    let textures = "properties = { _T = 'ramp.png', _U = { texture = 'ramp.png', filter = 'point' } }";
    sampling(code, color).one_quad(textures, "").expect(MIDDLE, &[0.3, 0.0, 1.0]);
}

#[test]
fn minified_textures_use_mips_and_anisotropy_keeps_them_sharp() {
    // Stripes two texels wide, one texel to a pixel across them and eight along them.
    let fixture = showing("sampler2D _T;", "tex2D(_T, uv * float2(1, 8))")
        .image("stripes.png", [32, 32], |x, _| [255 * (x / 2 % 2) as u8; 4]);
    let stripes =
        |settings: &str| fixture.one_quad(&format!("properties._T = {{ texture = 'stripes.png', {settings} }}"), "");
    stripes("filter = 'trilinear'").expect([16, 16], &[0.5]).expect([18, 16], &[0.5]);
    stripes("mipmaps = false").expect([16, 16], BLACK).expect([18, 16], WHITE);
    // Each GPU has an anisotropic filter of its own.
    stripes("anisotropy = 16").expect_within([16, 16], BLACK, 0.25).expect_within([18, 16], WHITE, 0.25);
}

#[test]
fn only_a_linear_project_decodes_srgb_textures() {
    let fixture = showing("sampler2D _T;", "tex2D(_T, uv)").image("gray.png", [1, 1], |_, _| [102; 4]);
    for (srgb, space, expected) in [(true, "gamma", 0.4), (true, "linear", 0.4), (false, "linear", encoded(0.4))] {
        let texture = format!("properties._T = {{ texture = 'gray.png', srgb = {srgb} }}");
        fixture.one_quad(&texture, &format!("color_space = '{space}'")).expect(MIDDLE, &[expected]);
    }
}

#[test]
fn a_normal_map_unpacks_to_its_normal() {
    let fixture = showing("sampler2D _T;", "float4(UnpackNormal(tex2D(_T, uv)), 1)")
        .image("n.png", [1, 1], |_, _| [204, 128, 230, 255]);
    fixture.one_quad("properties._T = { texture = 'n.png', normal_map = true }", "").expect(MIDDLE, &[0.6, 0.0, 0.8]);
}

#[test]
fn volumes_blend_their_slices_and_arrays_do_not() {
    let slices = |shape| format!("properties._T = {{ texture = 'slices.png', shape = '{shape}', mipmaps = false }}");
    sampling("sampler3D _T;", "tex3D(_T, float3(uv, 2 / 3.0))")
        .one_quad(&slices("3d"), "")
        .expect(MIDDLE, &[0.0, 0.5, 0.5]);
    let array = sampling("UNITY_DECLARE_TEX2DARRAY(_T);", "UNITY_SAMPLE_TEX2DARRAY(_T, float3(uv, 1.4))");
    array.one_quad(&slices("array"), "").expect(MIDDLE, GREEN);
}

#[test]
fn a_texture_of_the_wrong_dimension_is_warned_of_and_left_out() {
    let shots = sampling("sampler3D _T;", "tex3D(_T, world)").one_quad("properties._T = 'ramp.png'", "");
    assert_eq!(codes(shots.expect(MIDDLE, &[0.5; 3])), ["texture-dimension"]);
}

#[test]
fn the_highlight_table_holds_ggx_over_sixteen() {
    // With R.L = 1/2 the half vector is 30 degrees off the normal, and the perceptual roughness 0.5 makes alpha 0.25.
    let ggx = 0.0625 / (4.0 * (1.0 + 0.75 * (0.0625 - 1.0_f32)).powi(2) * (0.25 + 0.5));
    let fixture = showing("", "tex2D(unity_NHxRoughness, float2(0.0625, 0.5)).r * 16");
    fixture.one_quad("", "").expect(MIDDLE, &[ggx]);
}

#[test]
fn a_mesh_without_colours_is_white_and_repeats_its_uvs() {
    let passes =
        pass("", "", "float4(uv, 0, 1)").replace("o.uv = v.texcoord.xy;", "o.uv = v.texcoord1.xy * v.color.ra;");
    Fixture::new().passes("test", &passes).one_quad("", "").expect(TOP_LEFT, &[8.5 / 32.0, 23.5 / 32.0]);
}
