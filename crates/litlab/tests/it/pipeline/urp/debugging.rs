//! The debugger and the notes, on URP's frames.

use litlab::{Code, Renderer};
use litlab_debug::{Debugger, Remap, Shown};

use super::*;

const LIGHTS: &str = "lights = [{ color = [1, 0, 0] }, { name = 'Lamp', type = 'point', position = [0, 0, -1] }]";

#[test]
fn a_variable_is_shown_and_traced_under_depth_priming_and_post_processing() {
    let depth_only = r#"UsePass "Universal Render Pipeline/Unlit/DepthOnly""#;
    let fixture = Fixture::new().passes("test", &(urp_pass(FORWARD, ALL_KEYWORDS, "0") + depth_only));
    fixture.one_quad("", &format!("{LIGHTS}\nurp = {{ depth_priming = true, post.tonemapping = 'aces' }}"));
    let (scene, mut renderer) = (fixture.load("scene.toml"), Renderer::new(Default::default()).unwrap());
    let mut debugger = Debugger::new(&mut renderer);
    let shown = debugger.false_color(&scene, &Shown { name: "main".into(), line: None }, Remap::Between(0.0, 1.0));
    assert_eq!(shown.unwrap().picture.pixel(16, 16).unwrap()[..3], *RED);
    let history = debugger.pixel(&scene, MIDDLE).unwrap();
    let object = history.draws.iter().find(|draw| draw.name.purpose == "object").unwrap();
    assert!(object.decisive.trace.assignments.iter().any(|step| step.name == "main"));
}

#[test]
fn an_additional_light_is_idle_unless_a_pass_reads_the_arrays() {
    let notes = |color| {
        let fixture = showing_urp(color);
        fixture.one_quad("", LIGHTS);
        let mut renderer = Renderer::new(Default::default()).unwrap();
        let found = Debugger::new(&mut renderer).render(&fixture.load("scene.toml")).unwrap().diagnostics;
        let found = found.into_iter().filter(|it| matches!(it.code, Code::IdleLight | Code::UnsetUniform));
        Vec::from_iter(found.filter_map(|it| it.subject))
    };
    assert_eq!(notes("main"), ["Lamp"]);
    assert_eq!(notes("(main + others) / 2"), [""; 0]);
}

#[test]
fn the_colour_table_is_in_no_pixels_history() {
    let fixture = showing_urp("main");
    fixture.one_quad("", "urp.post.tonemapping = 'aces'");
    let (scene, mut renderer) = (fixture.load("scene.toml"), Renderer::new(Default::default()).unwrap());
    let history = Debugger::new(&mut renderer).pixel(&scene, MIDDLE).unwrap();
    assert_eq!(Vec::from_iter(history.draws.iter().map(|draw| draw.name.purpose)), ["object", "post-processing"]);
}

#[test]
fn a_missing_camera_texture_is_blamed_on_its_setting() {
    let fixture = showing_urp("SampleSceneDepth(screen)");
    fixture.one_quad("", "urp.depth_texture = 'off'");
    let mut renderer = Renderer::new(Default::default()).unwrap();
    let found = Debugger::new(&mut renderer).render(&fixture.load("scene.toml")).unwrap().diagnostics;
    let note = found.iter().find(|it| it.code == Code::UnsetUniform).unwrap();
    assert!(note.help[0].contains("`urp.depth_texture`"), "{note:?}");
}
