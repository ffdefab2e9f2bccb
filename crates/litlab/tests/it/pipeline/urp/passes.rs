//! Which passes URP draws, and in what order.

use litlab::Code;

use super::*;

fn mode(name: &str) -> String {
    format!(r#"Tags {{ "LightMode" = "{name}" }}"#)
}

/// Each pass halves what is there and adds its own colour, so the picture tells their order.
fn layer(tags: &str, color: &str) -> String {
    urp_pass(&format!("{tags} Blend One SrcAlpha"), "", color)
        .replace("), 1);\n        }\n        ENDHLSL", "), 0.5);\n}\nENDHLSL")
}

#[test]
fn the_first_pass_of_each_forward_mode_is_drawn_in_the_order_of_the_modes() {
    let passes = [
        layer(&mode("UniversalForwardOnly"), "float3(0, 0, 1)"),
        layer(FORWARD, "float3(0, 1, 0)"),
        layer(FORWARD, "1"),
        layer("", "float3(1, 0, 0)"),
        layer("", "1"),
        layer(&mode("UniversalGBuffer"), "1"),
        layer(&mode("ForwardAdd"), "1"),
        "GrabPass {}".into(),
    ];
    Fixture::new().passes("test", &passes.concat()).one_quad("", "").expect(MIDDLE, &[0.25, 0.5, 1.0]);
}

#[test]
fn built_in_shaders_are_magenta_and_say_why() {
    let fixture = Fixture::new().passes("base", &base_pass("1")).passes("plain", &pass("", "", "float4(0, 1, 0, 1)"));
    for (shader, why) in
        [("base.shader", "`ForwardBase` pass"), ("Standard", "`Standard`"), ("Mobile/Diffuse", "surface shader")]
    {
        let scene = with_camera(&format!("pipeline = 'urp'\nobjects = [{{ mesh = 'quad', shader = '{shader}' }}]"));
        std::fs::write(fixture.path("scene.toml"), scene).unwrap();
        let shots = fixture.try_render("scene.toml");
        let [found] = shots.expect(MIDDLE, MAGENTA).diagnostics() else { panic!("{:?}", shots.diagnostics()) };
        assert!(
            found.code == Code::WrongPipeline && found.message.contains(why) && found.location.is_some(),
            "{found}"
        );
    }
    fixture.objects(&[quad("plain", "")], "pipeline = 'urp'").expect(MIDDLE, GREEN);
}

#[test]
fn a_misspelt_pipeline_tag_is_drawn_only_for_want_of_a_better_sub_shader() {
    let tagged = |tag, color| {
        format!(r#"SubShader {{ Tags {{ "RenderPipeline" = "{tag}" }} {} }}"#, urp_pass(FORWARD, "", color))
    };
    let misspelt = tagged("UniversalRenderPipeline", "float3(1, 0, 0)");
    let fixture = Fixture::new().shader("test", &format!("{} {misspelt}", tagged("HDRenderPipeline", "1")));
    fixture.one_quad("", "").expect(MIDDLE, RED);
    let fixture = fixture.shader("test", &format!("{misspelt} {}", tagged("UniversalPipeline", "float3(0, 1, 0)")));
    fixture.one_quad("", "").expect(MIDDLE, GREEN);
}

#[test]
fn under_depth_priming_a_shader_without_a_depth_pass_vanishes() {
    let primed = "urp.depth_priming = true";
    showing_urp("1").one_quad("", primed).expect(MIDDLE, BLACK);
    showing_urp("1").one_quad("", &format!("{primed}\nmsaa = 4")).expect(MIDDLE, WHITE);
    Fixture::new().objects(&[stock_quad("Unlit", GREEN, "")], primed).expect(MIDDLE, GREEN);
}

#[test]
fn a_packed_hdr_target_rounds_down_to_six_and_five_bits() {
    let hdr = format!("{}\nurp.hdr_packed = true", CAMERA.replace(" }", ", hdr = true }"));
    // Between 1/2 and 1, green has steps of 1/128 and blue of 1/64.
    showing_urp("float4(-1, 0.998, 0.998, 0)").one_quad("", &hdr).expect_within(
        MIDDLE,
        &[0.0, 127.0 / 128.0, 63.0 / 64.0],
        1e-4,
    );
}

#[test]
fn an_hdr_target_has_no_alpha() {
    let by_alpha = urp_pass(&format!("{FORWARD} Blend DstAlpha Zero"), "", "1");
    let fixture = Fixture::new().passes("test", &by_alpha);
    let hdr = CAMERA.replace(" }", ", hdr = true }");
    fixture.one_quad("", "").expect(MIDDLE, BLACK);
    fixture.one_quad("", &hdr).expect(MIDDLE, WHITE);
    fixture.one_quad("", &format!("{hdr}\nurp.hdr_alpha = true")).expect(MIDDLE, BLACK);
}
