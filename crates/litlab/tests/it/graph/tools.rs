//! `complete` and `--show` on a graph.

use litlab::Renderer;
use litlab_debug::{Debugger, Remap, Shown};
use serde_json::json;

use super::builder::{Graph, picture};
use super::{FLAT, MIDDLE, completed, constant_part, meta, with_graph, with_part};
use crate::harness::Fixture;

/// A sub graph's (0.2, 0.4, 0.1) times a property, and a node that nothing uses.
fn sample(gain: f32, target: &str) -> Fixture {
    let mut graph = Graph::default();
    let inputs = [
        (0, (graph.call(1, &[], json!({})), 1)),
        (1, graph.property("Vector1", "_Gain", json!({ "m_Value": gain, "m_Name": "强度" }))),
    ];
    let (product, spare) = (
        graph.fed("Multiply", json!({}), &inputs),
        graph.fed("OneMinus", json!({ "m_Name": "One Minus" }), &inputs[..1]),
    );
    graph.output((product, 2), "DynamicValue", "Out");
    let split = graph.fed("Split", json!({}), &inputs[..1]);
    for (slot, name) in (1..).zip(["R", "G", "B"]) {
        graph.output((split, slot), "Vector1", name);
    }
    graph.output((spare, 1), "DynamicVector", "Out");
    with_part(
        with_graph(graph.block("BaseColor", (product, 2)).target(target, json!({}))),
        1,
        &constant_part(&[0.2, 0.4, 0.1]),
    )
}

fn printed(fixture: &Fixture) -> String {
    let completion = completed(fixture, "a.shadergraph");
    assert_eq!(completion.diagnostics, []);
    completion.shader
}

#[test]
fn the_printed_shader_draws_what_the_graph_does() {
    for target in ["UniversalUnlit", "BuiltInUnlit"] {
        let printed = Fixture::new().file("a.shader", printed(&sample(2.0, target)));
        printed.scene(&FLAT.replace(".shadergraph", ".shader")).expect(MIDDLE, &[0.4, 0.8, 0.2]);
    }
}

#[test]
fn a_small_change_to_a_graph_is_one_line_of_a_short_shader() {
    let [before, after] = [2.0, 3.0].map(|gain| printed(&sample(gain, "UniversalUnlit")));
    let changed =
        Vec::from_iter(before.lines().zip(after.lines()).filter(|(a, b)| a != b).map(|(_, line)| line.trim()));
    assert_eq!(changed, ["_Gain (\"强度\", Float) = 3"]);
    assert!(after.contains("float3 Multiply_0020 = Part1_0000 * _Gain") && !after.contains("OneMinus"), "{after}");
    assert!(after.lines().count() < 150, "{after}");
}

#[test]
fn any_node_is_shown_by_its_variable_title_or_property() {
    let fixture = sample(2.0, "UniversalUnlit").file("scene.toml", FLAT);
    let (scene, mut renderer) = (fixture.load("scene.toml"), Renderer::new(Default::default()).unwrap());
    let cases: [(&str, &[f32]); 8] = [
        ("强度", &[2.0]),
        ("Split_B", &[0.1]),
        ("Base Color", &[0.4, 0.8, 0.2]),
        ("Multiply_0020", &[0.4, 0.8, 0.2]),
        ("multiply.y", &[0.8]),
        ("One Minus", &[0.8, 0.6, 0.9]),
        ("_Gain", &[2.0]),
        ("Vector3", &[0.2, 0.4, 0.1]),
    ];
    for (name, expected) in cases {
        let shown =
            Debugger::new(&mut renderer).false_color(&scene, &Shown { name: name.into(), line: None }, Remap::Auto);
        let largest = shown.unwrap_or_else(|error| panic!("{name}: {error}")).range.max.to_floats();
        assert!(super::is_close(&largest, expected, 1e-4), "{name}: {largest:?}");
    }
}

#[test]
fn printing_tells_of_the_default_textures_that_it_loses() {
    let mut graph = Graph::default();
    graph.property("Texture2D", "_Map", json!({ "m_Value": picture(7) }));
    let fixture = with_graph(&graph).file("Brick.png.meta", meta(7)).image("Brick.png", [2, 2], |_, _| [0; 4]);
    let found = completed(&fixture, "a.shadergraph").diagnostics;
    assert!(
        found.len() == 1 && found[0].message.contains("`_Map`") && found[0].message.contains("Brick.png"),
        "{found:#?}"
    );
}
