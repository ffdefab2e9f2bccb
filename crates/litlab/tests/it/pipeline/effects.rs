//! Image effects, and the depth textures that they and other shaders read.

use super::*;

fn effect(code: &str, color: &str) -> String {
    pass("Cull Off ZTest Always ZWrite Off", &format!("sampler2D _MainTex;\n{code}"), color)
}

#[test]
fn effects_run_in_order_on_the_upright_picture() {
    let fixture = Fixture::new()
        .paint()
        .passes("invert", &effect("", "1 - tex2D(_MainTex, uv)"))
        .passes("scale", &effect("float _By;", "tex2D(_MainTex, uv) * _By"));
    let effects = "effects = [{ shader = 'scale.shader', properties._By = 0.5 }, { shader = 'invert.shader' },
        { shader = 'scale.shader', properties._By = 0.8 }]";
    for settings in ["", "msaa = 4"] {
        let shots = fixture.objects(&[painted(RED, "position = [-1, 1, 0]")], &format!("{effects}\n{settings}"));
        shots.expect(TOP_LEFT, &[0.4, 0.8, 0.8]).expect(BOTTOM_LEFT, &[0.8; 3]).expect(TOP_RIGHT, &[0.8; 3]);
    }
}

#[test]
fn an_effect_can_pick_a_pass_and_knows_the_size_of_a_texel() {
    let shift = effect("float4 _MainTex_TexelSize;", "tex2D(_MainTex, uv - float2(3, 0) * _MainTex_TexelSize.xy)");
    let body =
        format!(r#"Properties {{ _MainTex ("", 2D) = "white" {{}} }} SubShader {{ {shift} {} }}"#, effect("", "0"));
    let fixture = Fixture::new().paint().shader("test", &body);
    let shots =
        fixture.objects(&[painted(RED, "position = [-1, 0, 0]")], "effects = [{ shader = 'test.shader', pass = 0 }]");
    shots.expect([18, 16], RED).expect([19, 16], BLACK);

    let shots = fixture.file("scene.toml", "effects = [{ shader = 'test.shader', pass = 2 }]").try_render("scene.toml");
    assert_eq!(codes(shots.expect(MIDDLE, MAGENTA)), ["unknown-pass"]);
}

#[test]
fn an_effect_with_the_default_state_reads_unclamped_values_only_from_an_hdr_camera() {
    let fixture = Fixture::new().paint().passes("test", &pass("", "sampler2D _MainTex;", "tex2D(_MainTex, uv) / 4"));
    for (hdr, expected) in [(false, 0.25), (true, 0.75)] {
        let scene =
            format!("camera = {{ position = [0, 0, -1], hdr = {hdr} }}\neffects = [{{ shader = 'test.shader' }}]");
        fixture.objects(&[painted(&[3.0, 0.0, 0.0], "")], &scene).expect(MIDDLE, &[expected]);
    }
}

const NEAR_AND_FAR: &str =
    "camera = { position = [0, 0, -4], fov = 20, far = 10 }\neffects = [{ shader = 'test.shader' }]";

#[test]
fn the_depth_texture_holds_opaque_objects_that_have_a_caster_pass() {
    let depth = effect("sampler2D_float _CameraDepthTexture;", "Linear01Depth(tex2D(_CameraDepthTexture, uv).r)");
    let fixture = Fixture::new().paint().passes("bare", &pass("", "", "1")).passes("test", &depth);
    let objects = [
        painted(RED, "position = [-1, 1, 0], cast_shadows = 'off'"),
        painted(RED, "position = [1, 1, 0], queue = 3000"),
        quad("bare", "position = [-1, -1, 0]"),
    ];
    fixture
        .objects(&objects, NEAR_AND_FAR)
        .expect(TOP_LEFT, &[0.4])
        .expect(TOP_RIGHT, WHITE)
        .expect(BOTTOM_LEFT, WHITE);
}

#[test]
fn the_depth_normals_texture_holds_view_normals_and_depth() {
    let code = "sampler2D _CameraDepthNormalsTexture;
        float4 decode(float4 texel) { float4 r; DecodeDepthNormal(texel, r.w, r.xyz); return r; }";
    let fixture = Fixture::new().paint().passes("test", &effect(code, "decode(tex2D(_CameraDepthNormalsTexture, uv))"));
    let shots = fixture.objects(&[painted(RED, "rotation = [30, 0, 0], scale = 0.5")], NEAR_AND_FAR);
    shots.expect_within(MIDDLE, &[0.0, 0.5, 0.866, 0.4], 0.02).expect_within([1, 1], &[0.0, 0.0, 1.0, 1.0], 0.02);
}
