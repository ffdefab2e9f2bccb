//! The Console against what a render reports.

use egui_kittest::kittest::Queryable;
use litlab::{LoadOptions, Renderer};

use crate::window::*;

/// A lint, and a uniform that nothing sets.
const DECLARATIONS: &str = "float _Wind;";
const BODY: &str = "float third = uv.xyx * float3(1, 2, 3); return float4(_Wind, third / 3, 0, 1);";

#[track_caller]
fn expect_what_render_reports(window: &Window) {
    let mut options = LoadOptions::default();
    options.size = Some(SIZE);
    let scene = litlab::load(window.path("a.shader"), &options).unwrap();
    let reported = litlab_debug::Debugger::new(&mut Renderer::new(Default::default()).unwrap())
        .render(&scene)
        .unwrap()
        .diagnostics;
    assert!(window.shows(&format!("Console ({})", reported.len())), "{reported:#?}");
    for found in reported {
        let message = found.message.split("; see `").next().unwrap();
        assert!(window.shows(&format!("{}[{}]: {message}", found.severity.name(), found.code.name())), "{found}");
    }
}

fn open() -> Window {
    let mut window = Window::open(&[("a.shader", &shader("", DECLARATIONS, BODY)), ("litlab.toml", "")]);
    window.harness.get_by_label_contains("Console (").click();
    window.settle();
    window
}

#[test]
fn it_lists_what_render_reports_whichever_picture_is_on_show() {
    let mut window = open();
    assert!(window.shows("[implicit-truncation]") && window.shows("`_Wind`"));
    expect_what_render_reports(&window);
    window.click("Next draw");
    expect_what_render_reports(&window);
    window.choose("Show", "third");
    expect_what_render_reports(&window);
}

#[test]
fn a_save_that_is_held_back_has_its_lints_too() {
    let mut window = open();
    let broken_pass = "ENDCG } Pass { CGPROGRAM\n#pragma vertex none\n#pragma fragment none\nENDCG }";
    window.write("a.shader", &shader("", DECLARATIONS, BODY).replace("ENDCG }", broken_pass));
    window.wait_until(|window| window.shows("`none`"));
    window.settle();
    expect_what_render_reports(&window);
}

#[test]
fn it_follows_the_rule_levels_as_they_are_saved() {
    let mut window = open();
    window.write("litlab.toml", "rules.implicit-truncation = 'allow'");
    window.wait_until(|window| !window.shows("[implicit-truncation]"));
    window.settle();
    expect_what_render_reports(&window);
}
