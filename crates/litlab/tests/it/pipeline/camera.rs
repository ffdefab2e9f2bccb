//! Cameras, transforms, targets, time and fog.

use super::*;

#[test]
fn up_is_up_for_the_world_the_screen_and_uvs() {
    for color in ["float4(uv, 0, 1)", "float4(screen, 0, 1)", "float4(world.xy / 2 + 0.5, 0, 1)"] {
        showing("", color).one_quad("", "").expect(TOP_LEFT, &[8.5 / 32.0, 23.5 / 32.0]);
    }
}

#[test]
fn a_perspective_camera_sees_its_field_of_view() {
    let mut fixture = showing("", "float4(world.xy / 20 + 0.5, 0, 1)");
    fixture.options.size = Some([64, 32]);
    // At a distance of 4, 90 degrees show 4 units upward and 8 to the side.
    let shots = fixture.one_quad("scale = 40", "camera = { position = [0, 0, -4], fov = 90 }");
    shots.expect([63, 0], &[0.5 + 8.0 * 31.5 / 32.0 / 20.0, 0.5 + 4.0 * 15.5 / 16.0 / 20.0]);
}

#[test]
fn camera_and_time_uniforms_have_their_values() {
    let scene = "time = 2\ncamera = { position = [0, 0, -2], fov = 40, near = 0.5, far = 4, hdr = true }";
    for (uniform, expected) in [
        ("_ProjectionParams", [-1.0, 0.5, 4.0, 0.25]),
        ("_ZBufferParams", [7.0, 1.0, 1.75, 0.25]),
        ("_ScreenParams / 32", [1.0, 1.0, 33.0 / 1024.0, 33.0 / 1024.0]),
        ("float4(_WorldSpaceCameraPos, unity_OrthoParams.w)", [0.0, 0.0, -2.0, 0.0]),
        ("mul(UNITY_MATRIX_V, float4(1, 0, 0, 1))", [1.0, 0.0, -2.0, 1.0]),
        ("mul(unity_CameraToWorld, float4(0, 0, 3, 1))", [0.0, 0.0, 1.0, 1.0]),
        ("unity_CameraProjection[2]", [0.0, 0.0, -4.5 / 3.5, -4.0 / 3.5]),
        ("UNITY_MATRIX_P[2]", [0.0, 0.0, 0.5 / 3.5, 2.0 / 3.5]),
        ("unity_DeltaTime / float4(1, 60, 1, 60)", [1.0 / 60.0, 1.0, 1.0 / 60.0, 1.0]),
        ("_Time", [0.1, 2.0, 4.0, 6.0]),
        ("_SinTime", [0.25, 0.5, 1.0, 2.0].map(f32::sin)),
        ("_CosTime", [0.25, 0.5, 1.0, 2.0].map(f32::cos)),
    ] {
        showing("", uniform).one_quad("", scene).expect(MIDDLE, &expected);
    }
}

#[test]
fn an_orthographic_camera_has_linear_depth_and_gives_its_half_extents() {
    let mut fixture = showing("", "float4(unity_OrthoParams.xyw, i.pos.z)");
    fixture.options.size = Some([64, 32]);
    let camera = "camera = { position = [0, 0, -2], orthographic_size = 0.25, near = 1, far = 5 }";
    fixture.one_quad("", camera).expect(MIDDLE, &[0.5, 0.25, 1.0, 0.75]);
}

#[test]
fn a_mirrored_object_keeps_its_front_and_says_so() {
    let fixture = showing("", "float4(uv.x, unity_WorldTransformParams.w < 0, 1, 1)");
    fixture.one_quad("scale = [-2, 2, 2]", "").expect(TOP_LEFT, &[23.5 / 32.0, 1.0, 1.0]);
    fixture.one_quad("scale = [-2, -2, 2]", "").expect(TOP_LEFT, &[23.5 / 32.0, 0.0, 1.0]);
}

#[test]
fn the_camera_draws_only_its_layers() {
    let camera = "camera = { position = [0, 0, -5], orthographic_size = 1, culling_mask = [2] }";
    let objects = [painted(RED, "layer = 2"), painted(GREEN, "position = [0, 0, -1]")];
    Fixture::new().paint().objects(&objects, camera).expect(MIDDLE, RED);
}

#[test]
fn only_an_hdr_target_carries_a_negative_value_into_the_next_pass() {
    let fixture = Fixture::new().passes("test", &(pass("", "", "-0.25") + &pass("Blend One One", "", "0.75")));
    fixture.one_quad("", "").expect(MIDDLE, &[0.75]);
    fixture.one_quad("", "camera = { position = [0, 0, -1], hdr = true }").expect(MIDDLE, &[0.5]);
}

#[test]
fn a_linear_project_blends_light_and_encodes_it() {
    let fixture = Fixture::new().passes("test", &pass("Blend One One", "", "0.25"));
    let scene = "color_space = 'linear'\ncamera = { position = [0, 0, -1], background = [0.5, 0, 0] }";
    fixture.one_quad("", scene).expect(MIDDLE, &[encoded(linear(0.5) + 0.25), encoded(0.25)]);
}

#[test]
fn msaa_averages_the_samples_of_an_edge() {
    // The edge runs through the middle of column 16, and the standard pattern has half its samples on either side.
    let half = painted(WHITE, "position = [-0.96875, 0, 0]");
    let shots = Fixture::new().paint().objects(&[half], "msaa = 4");
    shots.expect([15, 16], WHITE).expect([16, 16], &[0.5]).expect([17, 16], BLACK);
}

#[test]
fn fog_follows_its_three_formulas() {
    let fixture = showing("#pragma multi_compile_fog", "1");
    // The includes measure from the near plane, stretched so that the far plane keeps its distance.
    let distance = (4.0 - 0.3) / (1.0 - 0.3 / 1000.0_f32);
    for (fog, clear) in [
        ("mode = 'linear', start = 1, end = 9", (9.0 - distance) / 8.0),
        ("mode = 'exp', density = 0.2", (-0.2 * distance).exp()),
        ("mode = 'exp2', density = 0.2", (-(0.2 * distance).powi(2)).exp()),
    ] {
        let scene = format!("camera.position = [0, 0, -4]\nfog = {{ color = [0, 0.5, 1], {fog} }}");
        fixture.one_quad("", &scene).expect(MIDDLE, &[clear, 0.5 + clear / 2.0, 1.0]);
    }
}

#[test]
fn fog_darkens_an_add_pass_instead_of_colouring_it_again() {
    let fogged = |tags: &str, color| pass(tags, "#pragma multi_compile_fog", color);
    let passes = fogged(r#"Tags { "LightMode" = "ForwardBase" }"#, "0")
        + &fogged(r#"Tags { "LightMode" = "ForwardAdd" } Blend One One"#, "float4(1, 0, 0, 0)");
    let scene = "camera = { position = [0, 0, -4], near = 0.001 }
        fog = { mode = 'linear', end = 16, color = [0, 0, 1] }
        lights = [{}, {}]";
    Fixture::new().passes("test", &passes).one_quad("", scene).expect(MIDDLE, &[0.75, 0.0, 0.25]);
}

#[test]
fn each_sub_mesh_has_its_material() {
    let halves =
        "v 1 -1 0\nv 1 1 0\nv 0 1 0\nv 0 -1 0\nv -1 1 0\nv -1 -1 0\nusemtl a\nf 1 4 3 2\nusemtl b\nf 4 6 5 3\n";
    let object = r#"{ mesh = "halves.obj", shader = "paint.shader", materials = [
        { properties._Color = [1, 0, 0] }, { properties._Color = [0, 1, 0] }] }"#;
    let shots = Fixture::new().paint().file("halves.obj", halves).objects(&[object.into()], "");
    shots.expect(TOP_LEFT, RED).expect(TOP_RIGHT, GREEN);
}
