//! `render` and `bench`.

use serde_json::json;

use crate::shell::{Shell, TINTED};

#[test]
fn the_default_output_is_an_opaque_png_named_after_the_input() {
    let shell = Shell::new();
    shell.run("render a.shader --size 40x20").exits(0);
    let picture = shell.image("a.render.png");
    assert_eq!((picture.width(), picture.height(), picture.color()), (40, 20, image::ColorType::Rgb8));
    assert_eq!(picture.to_rgb8()[(20, 10)].0, [51, 102, 153]);
}

#[test]
fn alpha_and_unclamped_values_can_be_kept() {
    let shell = Shell::new();
    shell.run("render a.shader --size 8x8 --alpha -o a.png").exits(0);
    assert_eq!(shell.image("a.png").to_rgba8()[(4, 4)].0, [51, 102, 153, 204]);
    shell.run("render a.shader --size 8x8 --set camera.hdr=true --set _Tint=3,-1,0.5 -o a.exr").exits(0);
    assert_eq!(shell.image("a.exr").to_rgb32f()[(4, 4)].0, [3.0, -1.0, 0.5]);
}

#[test]
fn a_failed_render_reports_in_the_form_of_a_render() {
    let shell = Shell::new().file("a.obj", "<<<<<<< HEAD\n");
    let report = shell.run("render a.shader --mesh a.obj --format json").exits(2).json();
    assert_eq!((&report["diagnostics"][0]["code"], &report["probes"]), (&json!("invalid-asset"), &json!([])));
    assert_eq!(report.get("files"), None);
}

#[test]
fn probes_see_overrides() {
    let report = Shell::new()
        .run("render a.shader --size 8x8 --set _Tint=#00ff00 --time 1 --probe 4,4 --format json")
        .exits(0)
        .json();
    assert_eq!(report["probes"], json!([{ "x": 4, "y": 4, "color": [1.0, 1.0, 0.0, 1.0] }]));
    assert_eq!(report["diagnostics"], json!([]));
}

#[test]
fn defines_and_include_folders_reach_the_compiler() {
    let shell = Shell::new().file("b.shader", TINTED.replace("fixed4 _Tint;", "#include \"tint.cginc\""));
    let shell = shell.file("lib/tint.cginc", "static fixed4 _Tint = fixed4(ON, GREEN, UNITY_VERSION == 201941, 1);");
    shell.run("render b.shader --size 8x8 -I lib -D ON -D GREEN=0.2 --unity-version 2019.4.1").exits(0);
    assert_eq!(shell.image("b.render.png").to_rgb8()[(4, 4)].0, [255, 51, 255]);
}

#[test]
fn a_broken_shader_is_drawn_magenta_and_shown_with_a_caret() {
    let shell = Shell::new().file("b.shader", TINTED.replace("return _Tint", "return _Tnit"));
    shell.run("render b.shader --size 8x8").exits(1).complains("b.shader:9:44").complains("^^^^^");
    assert_eq!(shell.image("b.render.png").to_rgb8()[(4, 4)].0, [255, 0, 255]);
    let error = &shell.run("render b.shader --size 8x8 --format json").exits(1).json()["diagnostics"][0];
    assert_eq!([&error["severity"], &error["file"], &error["line"]], [&json!("error"), &json!("b.shader"), &json!(9)]);
}

#[test]
fn wrong_requests_are_named_and_write_nothing() {
    let shell = Shell::new();
    shell.run("render none.shader").exits(2).complains("none.shader");
    shell.run("render a.shader -o a.jpg").exits(2).complains(".png");
    shell.run("render a.shader --size 8x8 --probe 8,0").exits(2).complains("outside");
    shell.run("render a.shader --size 0x8").exits(2);
    shell.run("render a.shader --size 900000x900000").exits(2).complains("limit");
    shell.run("render a.shader --mesh spehre").exits(2).complains("sphere");
    shell.run("render a.shader -o none/a.png").exits(2).complains("none/a.png");
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 1);
}

#[test]
fn an_input_is_never_overwritten() {
    let shell = Shell::new();
    shell.run("render a.shader --size 8x8 -o texture.png").exits(0);
    shell.run("render a.shader --size 4x4 --set _MainTex=texture.png -o ./texture.png").exits(2).complains("inputs");
    assert_eq!(shell.image("texture.png").width(), 8);
}

#[test]
fn escape_sequences_in_a_file_do_not_reach_the_terminal() {
    let shell = Shell::new().file("b.shader", TINTED.replace("fixed4 _Tint;", "#include \"\u{1b}[2J\u{7}\""));
    let outcome = shell.run("render b.shader --size 8x8").exits(1).complains("[2J");
    assert!(!outcome.stderr.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn bench_reports_its_engine_and_times() {
    let report = Shell::new().run("bench a.shader --size 8x8 --frames 2 --format json").exits(0).json();
    assert_eq!(report["engine"], "cpu");
    assert!(report["device"].is_string() && report["first_frame_ms"].is_f64() && report["median_ms"].is_f64());
}
