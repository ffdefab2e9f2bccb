//! `new`, `schema` and `completions`.

use crate::shell::Shell;

#[test]
fn the_starter_renders_and_has_nothing_to_warn_of() {
    let shell = Shell::new();
    shell.run("new 练习/卡通.v2").exits(0);
    let report = shell.run("render 练习/卡通.v2.toml --size 64x48 --format json").exits(0).json();
    assert_eq!(report["diagnostics"], serde_json::json!([]));
    assert_eq!(shell.run("check 练习 --format json").exits(0).json()["files"][0]["diagnostics"], serde_json::json!([]));
}

#[test]
fn the_starter_for_urp_takes_every_light_on_both_paths() {
    let shell = Shell::new();
    shell.run("new toon --pipeline urp").exits(0);
    assert_eq!(
        shell.run("check toon.shader --format json").exits(0).json()["files"][0]["diagnostics"],
        serde_json::json!([])
    );
    // The lamp and a second sun are additional lights.
    let draw = |flags: &str| {
        let command =
            format!("render toon.toml --size 48x36 --set lights.2.type=directional {flags} -o a.png --format json");
        assert_eq!(shell.run(&command).exits(0).json()["diagnostics"], serde_json::json!([]), "{flags}");
        shell.image("a.png").to_rgb8()
    };
    let forward = draw("");
    let renamed = "--set urp.rendering=forward+ --unity-version 6000.1";
    for flags in ["--set urp.rendering=forward+", renamed, "--set urp.depth_priming=true"] {
        assert!(forward.iter().zip(draw(flags).iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{flags}");
    }
    for flags in ["--set lights.0.shadows=none", "--set lights.1.shadows=none", "--set lights.1.color=1,0,0"] {
        assert!(forward != draw(flags), "{flags}");
    }
}

#[test]
fn nothing_is_written_if_either_name_is_taken() {
    let shell = Shell::new();
    shell.run("new a").exits(2).complains("a.shader");
    assert!(!shell.path("a.toml").exists());
}

#[test]
fn the_schema_and_the_completions_name_the_interface() {
    let shell = Shell::new();
    assert!(shell.run("schema").exits(0).json()["properties"]["pixel_light_count"].is_object());
    assert!(shell.run("completions bash").exits(0).stdout.contains("--sweep"));
}

#[test]
fn a_scene_is_not_named_like_a_settings_file() {
    let shell = Shell::new();
    for name in ["litlab", "sub/LitLab", "litlab.shader", "Cargo"] {
        shell.run(&format!("new {name}")).exits(2).complains("settings file");
    }
    assert_eq!(std::fs::read_dir(shell.path("")).unwrap().count(), 1);
}
