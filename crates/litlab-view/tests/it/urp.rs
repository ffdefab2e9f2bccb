//! The Inspector under URP.

use eframe::egui::Role;

use crate::saving::assert_reopens_the_same;
use crate::window::*;

const LAMBERT: &str = include_str!("../../../../examples/urp-lambert.shader");
const MAGENTA: [u8; 3] = [255, 0, 255];

#[test]
fn the_pipeline_is_shown_chosen_and_saved() {
    let mut window = Window::open(&[("a.shader", LIGHT_SUM)]);
    let lit = window.color();
    window.click("Scene Settings");
    assert!(window.shows("Pixel Light Count") && !window.shows("Rendering Path"));
    window.choose("Render Pipeline", "URP");
    assert!(!window.shows("Pixel Light Count") && window.shows("Rendering Path"));
    assert_eq!(window.color(), MAGENTA);
    window.click("Reset Render Pipeline");
    assert_eq!(window.color(), lit);

    let mut window = Window::open(&[("a.shader", LAMBERT)]);
    let lit = window.color();
    window.click("Scene Settings");
    window.control(Role::CheckBox, "Post Processing").click();
    window.settle();
    window.set_number("Saturation", -100.0);
    let [red, green, blue] = window.color();
    assert!(lit[0] > lit[2] + 30 && red.abs_diff(green) <= 1 && red.abs_diff(blue) <= 1);
    assert_reopens_the_same(&mut window);
}

#[test]
fn a_stock_material_has_menus_and_only_the_fields_that_count() {
    let scene = "pipeline = 'urp'\ncamera = { position = [0, 0, -2], background = [0, 0, 1] }\n\
                 objects = [{ shader = 'Universal Render Pipeline/Unlit', properties._BaseColor = [1, 0, 0, 0.2] }]";
    let mut window = Window::open(&[("a.toml", scene)]);
    assert_eq!(window.color(), [255, 0, 0]);
    assert!(!window.shows("Blending Mode"));
    window.choose("Surface Type", "Transparent");
    assert_eq!(window.color(), [51, 0, 204]);
    window.choose("Blending Mode", "Additive");
    assert_eq!(window.color(), [51, 0, 255]);
    assert_reopens_the_same(&mut window);
}
