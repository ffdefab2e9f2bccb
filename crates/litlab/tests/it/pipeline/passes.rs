//! Which passes are drawn: SubShaders, `Fallback`, `UsePass` and `GrabPass`, and what happens when they are broken.

use super::*;

fn solid(color: &[f32]) -> String {
    pass("", "", &format!("float4({}, {}, {}, 1)", color[0], color[1], color[2]))
}

fn try_quad(fixture: Fixture) -> Shots {
    let scene = with_camera(&format!("lights = [{{}}, {{}}]\nobjects = [{}]", quad("test", "")));
    fixture.file("scene.toml", scene).try_render("scene.toml")
}

#[test]
fn the_first_sub_shader_within_the_lod_limit_is_used_and_then_the_fallback() {
    let body =
        format!(r#"SubShader {{ LOD 300 {} }} SubShader {{ LOD 200 {} }} Fallback "spare""#, solid(RED), solid(GREEN));
    let fixture = Fixture::new().shader("test", &body).passes("spare", &solid(BLUE));
    for (settings, expected) in [("", RED), ("maximum_lod = 299", GREEN), ("maximum_lod = 100", BLUE)] {
        fixture.one_quad("", settings).expect(MIDDLE, expected);
    }
}

#[test]
fn passes_for_other_paths_are_skipped() {
    let tagged = |mode| pass(&format!(r#"Tags {{ "LightMode" = "{mode}" }}"#), "", "1");
    let passes = base_pass("float4(1, 0, 0, 1)") + &["Vertex", "Deferred", "Meta", "ShadowCaster"].map(tagged).concat();
    Fixture::new().passes("test", &passes).one_quad("", "").expect(MIDDLE, RED);
    assert_eq!(
        codes(Fixture::new().passes("test", &tagged("Deferred")).one_quad("", "").expect(MIDDLE, BLACK)),
        ["no-forward-pass"]
    );
}

#[test]
fn a_light_mode_may_stand_on_the_sub_shader_in_any_letter_case() {
    let passes = format!(r#"Tags {{ "lightmode" = "forwardbase" }} {}"#, pass("", "", "unity_SHAr.w"));
    Fixture::new().passes("test", &passes).one_quad("", "ambient.color = [0.5, 0, 0]").expect(MIDDLE, &[linear(0.5)]);
}

#[test]
fn use_pass_draws_another_shaders_pass_with_this_materials_values() {
    let theirs = solid(BLUE) + &pass(r#"Name "Tinted""#, "float4 _Color;", "_Color");
    let body = r#"Properties { _Color ("", Color) = (0, 1, 0, 1) } SubShader { UsePass "other/TINTED" }"#;
    Fixture::new().passes("other", &theirs).shader("test", body).one_quad("", "").expect(MIDDLE, GREEN);
}

#[test]
fn what_cannot_be_drawn_is_magenta_with_an_error() {
    let hdrp = format!(r#"Tags {{ "RenderPipeline" = "HDRenderPipeline" }} {}"#, solid(RED));
    for (passes, code) in [
        (r#"UsePass "other/NONE""#.into(), Some("unknown-pass")),
        (r#"UsePass "other/LOOP""#.into(), Some("shader-cycle")),
        (pass("BlendOp LogicalXor", "", "1"), Some("unsupported")),
        (hdrp, Some("unsupported")),
        (base_pass("nothing") + &add_pass("1"), None),
        (base_pass("1") + &add_pass("nothing"), None),
        ("Pass { Cull Sideways }".into(), None),
    ] {
        let shots = try_quad(Fixture::new().passes("other", r#"UsePass "test/LOOP""#).passes("test", &passes));
        shots.expect(MIDDLE, MAGENTA);
        let errors: Vec<_> = shots.diagnostics().iter().filter(|found| found.is_error()).collect();
        assert!(errors.len() == 1 && code.is_none_or(|code| errors[0].code == code), "{passes}: {errors:?}");
    }
}

#[test]
fn an_unknown_fallback_is_a_warning_and_a_circle_of_them_an_error() {
    let falling_to = |name: &str| format!(r#"SubShader {{ {} }} Fallback "{name}""#, solid(RED));
    let shots = Fixture::new().shader("test", &falling_to("Nowhere")).one_quad("", "");
    assert_eq!(codes(shots.expect(MIDDLE, RED)), ["unknown-shader"]);
    let shots = try_quad(Fixture::new().shader("test", &falling_to("other")).shader("other", &falling_to("test")));
    assert!(codes(&shots) == ["shader-cycle"] && shots.diagnostics()[0].is_error());
}

#[test]
fn a_grab_without_a_name_happens_for_each_object_and_one_with_a_name_once() {
    for (name, texture, expected) in [("", "_GrabTexture", 0.25), ("\"_Behind\"", "_Behind", 0.5)] {
        let halve = pass("", &format!("sampler2D {texture};"), &format!("tex2D({texture}, grab) / 2"));
        let glass = format!(r#"Tags {{ "Queue" = "Transparent" }} GrabPass {{ {name} }} {halve}"#);
        let objects = [painted(RED, "position = [-1, 1, 2]"), quad("glass", "position = [0, 0, 1]"), quad("glass", "")];
        for settings in ["", "msaa = 4"] {
            let shots = Fixture::new().paint().passes("glass", &glass).objects(&objects, settings);
            shots.expect(TOP_LEFT, &[expected]).expect(BOTTOM_LEFT, BLACK).expect(TOP_RIGHT, BLACK);
        }
    }
}
