//! Graphs that are wrong, and files that are saved oddly or damaged.

use litlab::Code;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::builder::Graph;
use super::{FLAT, MIDDLE, calling, checked, constant_part, meta, only_error, with_graph, with_part};
use crate::harness::Fixture;

fn with_function(fields: serde_json::Value) -> Fixture {
    let mut graph = Graph::default();
    let from = graph.constant(&[0.5]);
    let port = graph.function("Ripple", fields, from);
    with_graph(graph.block("BaseColor", port))
}

#[test]
fn a_missing_sub_graph_names_its_node_and_the_line_of_that() {
    let graph = calling(3);
    let error = only_error(&with_graph(&graph), Code::MissingFile, &["`Part 3`", &format!("{:032x}", 3)]);
    let line = graph.text().lines().position(|line| line.contains("Part 3")).unwrap() + 1;
    assert_eq!(error.location.unwrap().line_and_column().0, line);
    with_graph(&graph).file("scene.toml", FLAT).try_render("scene.toml").expect(MIDDLE, &[1.0, 0.0, 1.0]);
}

#[test]
fn a_damaged_sub_graph_is_named_with_the_node_that_uses_it() {
    let fixture = with_part(with_graph(&calling(1)), 1, &constant_part(&[1.0]));
    let damaged = fixture.file("Part 1.shadersubgraph", &constant_part(&[1.0]).text()[..200]);
    only_error(&damaged, Code::InvalidAsset, &["Part 1.shadersubgraph:", "`Part 1`"]);
}

#[test]
fn a_cycle_of_wires_or_of_sub_graphs_is_named() {
    let mut graph = Graph::default();
    let node = graph.node("Negate", json!({}));
    graph.wire((node, 1), (node, 0));
    only_error(&with_graph(graph.block("BaseColor", (node, 1))), Code::ShaderCycle, &["`Negate`"]);

    let fixture = [(1, 2), (2, 1)].into_iter().fold(with_graph(&calling(1)), |fixture, (guid, next)| {
        let mut part = Graph::default();
        let node = part.call(next, &[], json!({}));
        with_part(fixture, guid, part.returns(&[("Vector3", (node, 1))]))
    });
    only_error(&fixture, Code::ShaderCycle, &["Part 1.shadersubgraph → Part 2.shadersubgraph → Part 1"]);
}

#[test]
fn a_fault_in_a_custom_function_names_the_node() {
    only_error(
        &with_function(json!({ "m_FunctionBody": "Out = In * speed;" })),
        Code::UnknownName,
        &["speed", "`Ripple`"],
    );
    for (body, word) in [("#ifdef A // #endif\nOut = In;", "#endif"), ("Out = In / 2; /* half", "*/")] {
        only_error(&with_function(json!({ "m_FunctionBody": body })), Code::Preprocessor, &[word, "`Ripple`"]);
    }
    let in_file = || with_function(json!({ "m_SourceType": 0, "m_FunctionSource": format!("{:032x}", 5) }));
    only_error(&in_file(), Code::MissingInclude, &["`Ripple`"]);
    let with_code = |code: &str| in_file().file("Ripple.hlsl", code).file("Ripple.hlsl.meta", meta(5));
    let faulty = with_code("void Ripple_float(float3 In, out float3 Out)\n{ Out = In * speed; }");
    only_error(&faulty, Code::UnknownName, &["Ripple.hlsl:2:", "`Ripple`"]);
    only_error(
        &with_code("void Ripple(float3 In, out float3 Out) { Out = In; }"),
        Code::UnknownName,
        &["Ripple_float", "`Ripple`"],
    );
}

#[test]
fn a_node_from_a_script_is_unsupported_if_it_is_used() {
    let mut graph = Graph::default();
    let node = graph.node("Studio.Nodes.WobbleNode", json!({}));
    assert_eq!(checked(&with_graph(&graph), "a.shadergraph"), []);
    only_error(&with_graph(graph.block("BaseColor", (node, 0))), Code::Unsupported, &["Studio.Nodes.WobbleNode", "C#"]);
}

#[test]
fn urps_lights_are_unsupported_in_the_built_in_target() {
    let mut graph = Graph::default();
    let from = graph.constant(&[0.5]);
    let port = graph.function("Sun", json!({ "m_FunctionBody": "Out = GetMainLight().color;" }), from);
    let fixture = with_graph(graph.block("BaseColor", port).target("BuiltInUnlit", json!({})));
    let found = checked(&fixture, "a.shadergraph");
    assert!(!found.is_empty() && found.iter().all(|it| it.code == Code::Unsupported), "{found:#?}");
}

#[test]
fn a_faulty_sub_graph_is_written_once_however_often_it_is_used() {
    let fixture = (1..=30).fold(with_graph(&calling(1)), |fixture, level| {
        let mut part = Graph::default();
        let inputs = [0, 1].map(|slot| (slot, (part.call(level + 1, &[], json!({})), 1)));
        let (sum, circle) = (part.fed("Add", json!({}), &inputs), part.node("Negate", json!({})));
        part.wire((circle, 1), (circle, 0));
        with_part(fixture, level, part.returns(&[("Vector3", (sum, 2)), ("Vector3", (circle, 1))]))
    });
    let found = checked(&fixture, "a.shadergraph");
    assert!((30..=50).contains(&found.len()) && found.iter().all(|it| it.code != Code::Limit));
}

#[test]
fn a_name_cannot_become_code() {
    let mut graph = Graph::default();
    let port = graph.property("Vector1", "_A", json!({ "m_Name": "\") = 0 }\n/* 速度", "m_Value": 0.5 }));
    let node = graph.fed("Negate", json!({ "m_Name": "*/ #error\n" }), &[(0, port)]);
    let back = graph.fed("Absolute", json!({ "m_Name": "绝对值" }), &[(0, (node, 1))]);
    with_graph(graph.block("BaseColor", (back, 1))).scene(FLAT).expect(MIDDLE, &[0.5; 3]);
    graph.property("Vector1", "_B; float c", json!({}));
    only_error(&with_graph(&graph), Code::InvalidAsset, &["_B; float c"]);
}

#[test]
fn a_graph_is_read_however_it_was_saved() {
    let text = Graph::default().constant_block("BaseColor", &[0.2, 0.4, 0.6]).text();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "")] {
        let scene = FLAT.replace("a.shadergraph", "图 形/水.ShaderGraph");
        Fixture::new().file("图 形/水.ShaderGraph", saved).scene(&scene).expect(MIDDLE, &[0.2, 0.4, 0.6]);
    }
}

#[test]
fn what_is_no_graph_gets_its_cause() {
    let merged = calling(1).text().replacen("\n  \"m_Edges\"", "\n<<<<<<< HEAD\n  \"m_Edges\"", 1);
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    let in_gbk = b"{ \"m_Name\": \"\xd5\x5c!\" }";
    let texts = [("", "empty"), ("[1, 2]", "GraphData"), (&merged, "merge"), (pointer, "LFS")];
    for (text, word) in texts.map(|(text, word)| (text.as_bytes(), word)).into_iter().chain([(&in_gbk[..], "GBK")]) {
        only_error(&Fixture::new().file("a.shadergraph", text), Code::InvalidAsset, &[word]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Whatever is wired to whatever, a fault is told in the graph's words and not in those of the compiler.
    #[test]
    fn any_wiring_compiles_or_is_refused_as_a_graph(kinds in prop::collection::vec((any::<prop::sample::Index>(), 0..4_i64, 0..5_i64), 1..5)) {
        let (mut graph, all) = (Graph::default(), Vec::from_iter(litlab_graph::node_types()));
        let start = graph.constant(&[0.5, 0.25]);
        let end = kinds.iter().fold(start, |from, (kind, input, output)| (graph.fed(all[kind.index(all.len())], json!({}), &[(*input, from)]), *output));
        let of_graphs = [Code::TypeMismatch, Code::InvalidValue, Code::InvalidAsset, Code::MissingFile, Code::Unsupported];
        for error in checked(&with_graph(graph.block("BaseColor", end)), "a.shadergraph").iter().filter(|it| it.is_error()) {
            prop_assert!(of_graphs.contains(&error.code) && error.message.contains("in the node"), "{error}");
        }
    }
}
