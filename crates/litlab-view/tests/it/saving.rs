//! Pictures and scene files.

use eframe::egui::{PointerButton, vec2};
use litlab::{Picture, Renderer};

use crate::window::*;

const LIT: &str = include_str!("../../../../examples/base-and-add.shader");

fn save(window: &mut Window, what: &str, name: &str, button: &str) {
    window.click(what);
    window.type_into("File name", name);
    window.click(button);
    window.wait_until(|window| window.shows("aved"));
}

fn opaque(picture: &Picture) -> Vec<[u8; 3]> {
    picture.to_rgba8().into_iter().map(|[r, g, b, _]| [r, g, b]).collect()
}

#[track_caller]
pub fn assert_reopens_the_same(window: &mut Window) {
    std::fs::create_dir(window.path("elsewhere")).unwrap();
    save(window, "Save scene…", "elsewhere/set-up", "Save");
    let scene = litlab::load(window.path("elsewhere/set-up.toml"), &Default::default()).unwrap();
    let reopened = Renderer::new(Default::default()).unwrap().render(&scene).unwrap();
    assert!(!reopened.has_errors() && !window.shows("differently"));
    assert!(reopened.picture == *window.picture());
}

#[test]
fn a_saved_set_up_reopens_to_the_same_picture() {
    let mut window = Window::open(&[("a.shader", LIT)]);
    let untouched = window.picture().clone();
    window.choose("Mesh", "capsule");
    window.drag(PointerButton::Primary, window.screen_place([5, 40]), vec2(83.0, 31.0));
    window.click("Add light");
    window.click("Spot");
    window.set_number("Intensity", 3.3);
    assert!(*window.picture() != untouched);
    assert_reopens_the_same(&mut window);
}

#[test]
fn a_switched_colour_space_reopens_with_the_same_mipmaps() {
    let text =
        shader("_Tex (\"Texture\", 2D) = \"\" {}", "sampler2D _Tex;", "return tex2Dlod(_Tex, float4(uv, 0, 9));");
    let scene = "camera.position = [0, 0, -2]\nobjects = [{ shader = 'a.shader', properties._Tex = 'b.png' }]";
    let mut window = Window::open_with(&[("a.toml", scene), ("a.shader", &text)], Some(SIZE), |folder| {
        image::GrayImage::from_fn(2, 2, |x, _| [255 * x as u8].into()).save(folder.join("b.png")).unwrap();
    });
    window.click("Scene Settings");
    window.choose("Color Space", "Linear");
    // Half the light of white.
    assert_eq!(window.color(), [188; 3]);
    assert_reopens_the_same(&mut window);
}

#[test]
fn the_picture_is_saved_as_it_is_shown() {
    let mut window = Window::open(&[("a.shader", LIT)]);
    window.click("Save picture…");
    window.click("Save");
    window.wait_until(|window| window.shows("Saved"));
    assert_eq!(opaque(&Picture::open(window.path("a.view.png")).unwrap()), opaque(window.picture()));
}

#[test]
fn inputs_are_never_overwritten() {
    let scene = "# Mine.\nglobals._Tex = 'b.png'";
    let mut window = Window::open_with(&[("a.toml", scene)], Some(SIZE), |folder| {
        write_solid_picture(&folder.join("b.png"), [1, 2, 3]);
    });
    for (what, name) in [("Save scene…", "./a.toml"), ("Save picture…", "b.png")] {
        let before = std::fs::read(window.path(name)).unwrap();
        save(&mut window, what, name, "Replace");
        assert!(window.shows("is one of the inputs"));
        assert_eq!(std::fs::read(window.path(name)).unwrap(), before);
    }
}
