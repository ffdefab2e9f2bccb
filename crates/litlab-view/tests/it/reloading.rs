//! Files that change under the window.

use eframe::egui::Role;

use crate::window::*;

#[test]
fn a_broken_shader_keeps_the_last_good_picture_until_it_is_mended() {
    let with = |value: &str| {
        shader("_Red (\"Red\", Float) = 1", "float _Red;", &format!("return float4(_Red, {value}, 0, 1);"))
    };
    let mut window = Window::open(&[("a.shader", &with("0"))]);
    assert_eq!(window.color(), [255, 0, 0]);

    window.write("a.shader", &with("greeen"));
    window.wait_until(|window| window.shows("`greeen`"));
    window.settle();
    assert!(window.shows("a.shader:7:21"));
    assert_eq!(window.color(), [255, 0, 0]);
    // The last good version is still live.
    window.set_number("Red", 0.2);
    assert!(window.color() == [51, 0, 0] && window.shows("`greeen`"));

    window.write("a.shader", &with("1"));
    window.wait_for_color([51, 255, 0]);
    assert!(!window.shows("greeen"));
}

#[test]
fn saving_through_a_rename_reloads_every_time() {
    let mut window = Window::open(&[("a.shader", &flat("0, 0, 0"))]);
    window.write("a.tmp", &flat("1, 0, 0"));
    std::fs::rename(window.path("a.tmp"), window.path("a.shader")).unwrap();
    window.wait_for_color([255, 0, 0]);

    // As Vim does, with a moment in which there is no file.
    std::fs::rename(window.path("a.shader"), window.path("a.shader~")).unwrap();
    window.wait_until(|window| window.shows("cannot read"));
    assert_eq!(window.color(), [255, 0, 0]);
    window.write("a.shader", &flat("0, 1, 0"));
    window.wait_for_color([0, 255, 0]);
}

#[test]
fn includes_are_watched_even_before_their_folder_exists() {
    let text = shader("", "#include \"lib/deep/tint.cginc\"", "return TINT;");
    let mut window = Window::open(&[("a.shader", &text)]);
    assert!(window.color() == [255, 0, 255] && window.shows("tint.cginc"));
    for (tint, color) in [("0, 1, 0", [0, 255, 0]), ("0, 0, 1", [0, 0, 255])] {
        window.write("lib/deep/tint.cginc", &format!("#define TINT float4({tint}, 1)"));
        window.wait_for_color(color);
    }
}

#[test]
fn a_scene_that_starts_broken_is_drawn_once_its_texture_exists() {
    let text = shader("_Tex (\"Texture\", 2D) = \"\" {}", "sampler2D _Tex;", "return tex2D(_Tex, uv);");
    let scene = "camera.position = [0, 0, -2]\nobjects = [{ shader = 'a.shader', properties._Tex = 'b.png' }]";
    let mut window = Window::open(&[("a.toml", scene), ("a.shader", &text)]);
    assert!(window.viewer().picture().is_none() && window.shows("b.png"));
    write_solid_picture(&window.path("b.png"), [1, 2, 3]);
    window.wait_for_color([1, 2, 3]);

    window.write("a.toml", &format!("msa = 4\n{scene}"));
    window.wait_until(|window| window.shows("`msaa`"));
    assert_eq!(window.color(), [1, 2, 3]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_watched_where_it_really_is() {
    let scene = "camera.position = [0, 0, -2]\nobjects = [{ shader = 'link.shader' }]";
    let mut window =
        Window::open_with(&[("a.toml", scene), ("real/a.shader", &flat("0, 0, 0"))], Some(SIZE), |folder| {
            std::os::unix::fs::symlink("real/a.shader", folder.join("link.shader")).unwrap();
        });
    window.write("real/a.shader", &flat("0, 1, 1"));
    window.wait_for_color([0, 255, 255]);
}

#[test]
fn an_endless_loop_is_reported_and_leaves_the_window_working() {
    let body = "float sum = 0; while (sum < 1) sum += _Step * (1 + uv.x); return float4(_Step, 0, 0, sum);";
    let text = shader("_Step (\"Step\", Range(0, 1)) = 1", "float _Step;", body);
    let mut window = Window::open(&[("a.shader", &text)]);
    window.control(Role::Slider, "Step").set_value_accesskit(0.0);
    window.wait_until(|window| window.shows("error[limit]"));
    assert_eq!(window.color(), [255, 0, 0]);
    window.control(Role::Slider, "Step").set_value_accesskit(0.2);
    window.wait_for_color([51, 0, 0]);
}

#[test]
fn a_graph_and_its_sub_graph_are_watched() {
    let graph = include_str!("../../../../web/tests/graph/Tint.shadergraph");
    let part = include_str!("../../../../web/tests/graph/Paint.shadersubgraph");
    let mut window = Window::open(&[("Tint.shadergraph", graph), ("Paint.shadersubgraph", part)]);
    assert_eq!(window.color(), [0, 255, 255]);
    window.write("Paint.shadersubgraph", &part.replace(r#""y": 0"#, r#""y": 1"#));
    window.wait_for_color([0, 0, 255]);
    window.write("Tint.shadergraph", &graph.replace("OneMinus", "Saturate"));
    window.wait_for_color([255, 255, 0]);
}
