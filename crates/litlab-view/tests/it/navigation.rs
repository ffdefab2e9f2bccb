//! Moving the camera and the lights.

use eframe::egui::{Event, PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::window::*;

/// The colour is a vector, from -2 to 3 in steps of 51.
fn open_showing(vector: &str, light: &str) -> Window {
    let text =
        flat(&format!("({vector} + 2) / 5")).replace("Pass {", "Pass { Tags { \"LightMode\" = \"ForwardBase\" }");
    let scene = format!(
        "camera = {{ position = [0, 0, -2], look_at = [0, 0, 0], fov = 90 }}
        lights = [{{ name = 'Lamp', {light} }}]
        objects = [{{ shader = 'a.shader', scale = 3 }}]"
    );
    Window::open(&[("a.toml", &scene), ("a.shader", &text)])
}

fn picture_height(window: &Window) -> f32 {
    window.harness.get_by_label("Picture").rect().height()
}

#[test]
fn the_camera_orbits_pans_and_zooms() {
    let mut window = open_showing("_WorldSpaceCameraPos", "");
    let (from, height) = (window.screen_place([10, 40]), picture_height(&window));
    assert_eq!(window.color(), [102, 102, 0]);
    // A quarter turn: the object follows the pointer to the right, so the camera goes left.
    window.drag(PointerButton::Primary, from, vec2(0.45 * height, 0.0));
    assert_eq!(window.color(), [0, 102, 102]);
    window.click("Reset camera");

    // At the point that it looks at, the picture is 4 high.
    window.drag(PointerButton::Secondary, from, vec2(0.25 * height, 0.0));
    assert_eq!(window.color(), [51, 102, 0]);
    window.click("Reset camera");

    window.harness.hover_at(from);
    window.harness.event(Event::Zoom(1.0 / 0.9));
    window.settle();
    assert_eq!(window.color(), [102, 102, 10]);
}

#[test]
fn a_directional_light_turns_towards_its_handle() {
    let mut window = open_showing("_WorldSpaceLightPos0.xyz", "rotation = [0, 0, 0]");
    assert_eq!(window.color(), [102, 102, 51]);
    let handle = window.harness.get_by_label("Handle of Lamp").rect().center();
    let quarter_turn = 0.42 * std::f32::consts::FRAC_PI_2 * picture_height(&window);
    window.drag(PointerButton::Primary, handle, vec2(quarter_turn, 0.0));
    assert_eq!(window.color(), [153, 102, 102]);
}

#[test]
fn a_point_light_follows_its_handle() {
    let vector = "float3(unity_4LightPosX0.x, unity_4LightPosY0.x, unity_4LightPosZ0.x)";
    let mut window = open_showing(vector, "type = 'point', render_mode = 'not-important'");
    let handle = window.harness.get_by_label("Handle of Lamp").rect().center();
    window.drag(PointerButton::Primary, handle, vec2(0.25, -0.25) * picture_height(&window));
    assert_eq!(window.color(), [153, 153, 102]);
}

#[test]
fn without_a_size_the_picture_fits_the_window() {
    let mut window = Window::open_with(&[("a.shader", &flat("0, 0, 0"))], None, |_| {});
    let shown = window.harness.get_by_label("Picture").rect().size();
    assert_eq!(window.picture().size().map(|side| side as f32), <[f32; 2]>::from(shown));
    window.click("Fit window");
    assert_eq!(window.picture().size(), [512, 512]);
}
