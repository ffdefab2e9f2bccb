//! Shader Graphs: their nodes, wires, Blackboard, targets and files.

mod blackboard;
mod builder;
mod faults;
mod nodes;
mod project;
mod sub_graphs;
mod targets;
mod tools;
mod wires;

use litlab::{Code, Completion, Diagnostic, Host, Renderer, Workers};
use litlab_debug::Debugger;

use self::builder::{Graph, Port};
use crate::harness::{Fixture, Shots};

/// A quad that fills the picture, before a blue background. Keys that follow it belong to the quad.
const FLAT: &str = "camera = { position = [0, 0, -2], orthographic_size = 0.5, background = [0, 0, 1] }
    [[objects]]
    mesh = 'quad'
    shader = 'a.shadergraph'\n";
const MIDDLE: [u32; 2] = [16, 16];
const BLUE: &[f32] = &[0.0, 0.0, 1.0];

fn with_graph(graph: &Graph) -> Fixture {
    Fixture::new().file("a.shadergraph", graph.text())
}

/// In Gamma, where a picture holds what the shader gave.
fn drawn(graph: &Graph, settings: &str, of_quad: &str) -> Shots {
    with_graph(graph).scene(&format!("{settings}\n{FLAT}{of_quad}"))
}

/// What the debugger sees on a wire at a pixel of a scene.
#[track_caller]
fn traced(fixture: Fixture, graph: &Graph, port: Port, scene: &str, pixel: [u32; 2]) -> Vec<f32> {
    let mut graph = graph.clone();
    let probe = graph.fed("Preview", serde_json::json!({ "m_Name": "Probe" }), &[(0, port)]);
    graph.block("BaseColor", (probe, 1));
    let fixture = fixture.file("a.shadergraph", graph.text()).file("scene.toml", scene);
    let mut renderer = Renderer::new(Default::default()).unwrap();
    let history = Debugger::new(&mut renderer).pixel(&fixture.load("scene.toml"), pixel).unwrap();
    assert!(!history.diagnostics.iter().any(Diagnostic::is_error), "{:#?}", history.diagnostics);
    let assignments = history.draws.iter().flat_map(|draw| &draw.decisive.trace.assignments);
    let probed = assignments.rev().find(|it| it.name.starts_with("Probe_")).expect("the probe ran");
    probed.value.to_floats()
}

/// The same on the flat quad, in Linear.
#[track_caller]
fn expect(graph: &Graph, port: Port, expected: &[f32]) {
    expect_in(Fixture::new(), graph, port, "", expected);
}

#[track_caller]
fn expect_in(fixture: Fixture, graph: &Graph, port: Port, of_quad: &str, expected: &[f32]) {
    let actual = traced(fixture, graph, port, &format!("color_space = 'linear'\n{FLAT}{of_quad}"), MIDDLE);
    assert!(is_close(&actual, expected, 1e-4), "{actual:?}, expected {expected:?}");
}

fn is_close(actual: &[f32], expected: &[f32], tolerance: f32) -> bool {
    let is_near = |(a, e): (&f32, &f32)| (a - e).abs() <= tolerance * e.abs().max(1.0);
    actual.len() == expected.len() && actual.iter().zip(expected).all(is_near)
}

fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

fn checked(fixture: &Fixture, name: &str) -> Vec<Diagnostic> {
    litlab::check(&[fixture.path(name)], &Default::default()).unwrap().remove(0).diagnostics
}

fn completed(fixture: &Fixture, name: &str) -> Completion {
    Host::on_disk(Workers::start(Some(1)).unwrap()).complete(&fixture.path(name), &Default::default()).unwrap()
}

fn meta(guid: u32) -> String {
    format!("fileFormatVersion: 2\nguid: {guid:032x}\n")
}

/// A sub graph, with its `.meta` file.
fn with_part(fixture: Fixture, guid: u32, part: &Graph) -> Fixture {
    let name = format!("Part {guid}.shadersubgraph");
    fixture.file(&name, part.text()).file(&format!("{name}.meta"), meta(guid))
}

/// Its colour is a sub graph's first output.
fn calling(guid: u32) -> Graph {
    let mut graph = Graph::default();
    let node = graph.call(guid, &[], serde_json::json!({}));
    graph.block("BaseColor", (node, 1));
    graph
}

/// A sub graph that gives a constant.
fn constant_part(numbers: &[f32]) -> Graph {
    let mut part = Graph::default();
    let port = part.constant(numbers);
    part.returns(&[("Vector3", port)]);
    part
}

/// `check` finds one error in the graph, or one thing that is unsupported, and that has these words.
#[track_caller]
fn only_error(fixture: &Fixture, code: Code, words: &[&str]) -> Diagnostic {
    let errors = Vec::from_iter(
        checked(fixture, "a.shadergraph").into_iter().filter(|it| it.is_error() || it.code == Code::Unsupported),
    );
    let is_it = |error: &Diagnostic| error.code == code && words.iter().all(|word| error.to_string().contains(word));
    assert!(errors.len() == 1 && is_it(&errors[0]), "{:#?}", Vec::from_iter(errors.iter().map(ToString::to_string)));
    errors[0].clone()
}
