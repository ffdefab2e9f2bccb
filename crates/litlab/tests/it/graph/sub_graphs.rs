//! Sub graphs and custom functions.

use litlab::Code;
use serde_json::json;

use super::builder::Graph;
use super::{FLAT, MIDDLE, calling, drawn, expect_in, only_error, with_graph, with_part};
use crate::harness::Fixture;

/// Gives A - B and A * B.
fn difference_and_product() -> Graph {
    let mut part = Graph::default();
    let inputs =
        [(0, part.property("Vector2", "A", json!({}))), (1, part.property("Vector1", "B", json!({ "m_Value": 4 })))];
    let [difference, product] = ["Subtract", "Multiply"].map(|kind| (part.fed(kind, json!({}), &inputs), 2));
    part.returns(&[("Vector2", difference), ("Vector3", product)]);
    part
}

#[test]
fn inputs_go_by_their_guids_and_a_new_one_has_its_default() {
    let files = || with_part(Fixture::new(), 1, &difference_and_product());
    let mut graph = Graph::default();
    let (a, whole, older) =
        (graph.constant(&[5.0, 7.0, 9.0]), graph.call(1, &["B", "A"], json!({})), graph.call(1, &["A"], json!({})));
    graph.input((whole, 100), "Vector1", "B", json!({ "m_Value": 2 }));
    for port in [(whole, 101), (older, 100)] {
        graph.input(port, "Vector2", "A", json!({})).wire(a, port);
    }
    expect_in(files(), &graph, (whole, 1), "", &[3.0, 5.0]);
    expect_in(files(), &graph, (whole, 2), "", &[10.0, 14.0, 0.0]);
    expect_in(files(), &graph, (older, 1), "", &[1.0, 3.0]);
}

#[test]
fn each_use_chooses_its_own_entry_of_a_dropdown() {
    let mut part = Graph::default();
    let entries = json!([{ "id": 3, "displayName": "Few" }, { "id": 1, "displayName": "Many" }]);
    let inputs = [(3, part.constant(&[2.0])), (1, part.constant(&[50.0]))];
    let port = part.dropdown("_Count", json!({ "m_Entries": entries, "m_Value": 1 }), &inputs);
    part.returns(&[("Vector1", port)]);
    let mut graph = Graph::default();
    let mut chosen =
        |entry| (graph.call(1, &[], json!({ "m_Dropdowns": ["_Count"], "m_DropdownSelectedEntries": [entry] })), 1);
    let inputs = [(1, chosen("Few")), (2, chosen("Many")), (3, chosen("Renamed"))];
    let all = graph.fed("Vector3", json!({}), &inputs);
    expect_in(with_part(Fixture::new(), 1, &part), &graph, (all, 0), "", &[2.0, 50.0, 50.0]);
}

#[test]
fn a_sub_graph_can_tell_whether_an_input_is_wired() {
    let mut part = Graph::default();
    let input = part.property("Vector1", "A", json!({ "m_UseCustomSlotLabel": true }));
    let inputs = [(0, input), (1, input), (2, part.constant(&[-1.0]))];
    let branch = part.fed("BranchOnInputConnection", json!({}), &inputs);
    part.returns(&[("Vector1", (branch, 3))]);
    let mut graph = Graph::default();
    let (three, [wired, bare]) = (graph.constant(&[3.0]), [(); 2].map(|()| graph.call(1, &["A"], json!({}))));
    graph
        .input((bare, 100), "Vector1", "A", json!({}))
        .input((wired, 100), "Vector1", "A", json!({}))
        .wire(three, (wired, 100));
    let both = graph.fed("Vector2", json!({}), &[(1, (wired, 1)), (2, (bare, 1))]);
    expect_in(with_part(Fixture::new(), 1, &part), &graph, (both, 0), "", &[3.0, -1.0]);
}

/// Each sub graph averages `uses` calls of the next, and the last gives the UVs.
fn nested(depth: u32, uses: usize) -> Fixture {
    (1..=depth).fold(with_graph(&calling(1)), |fixture, level| {
        let mut part = Graph::default();
        let mut next =
            || if level == depth { (part.node("UV", json!({})), 0) } else { (part.call(level + 1, &[], json!({})), 1) };
        let first = next();
        let inputs = [(0, first), (1, if uses == 2 { next() } else { first }), (2, part.constant(&[0.5]))];
        let mean = part.fed("Lerp", json!({}), &inputs);
        with_part(fixture, level, part.returns(&[("Vector2", (mean, 3))]))
    })
}

#[test]
fn the_mesh_reaches_the_innermost_sub_graph() {
    for (depth, uses) in [(32, 1), (8, 2)] {
        nested(depth, uses).scene(FLAT).expect([8, 8], &[8.5 / 32.0, 23.5 / 32.0, 0.0]);
    }
}

#[test]
fn too_much_nesting_is_refused_with_the_limits_name() {
    only_error(&nested(33, 1), Code::Limit, &["MAX_SUB_GRAPH_DEPTH"]);
    only_error(&nested(32, 2), Code::Limit, &["MAX_EXPANDED_NODES"]);
}

#[test]
fn a_function_may_be_a_string_and_two_nodes_may_share_it() {
    let mut graph = Graph::default();
    let (from, body) = (
        graph.constant(&[0.1, 0.2, 0.3]),
        json!({ "m_FunctionBody": "$precision3 next = In.yzx;\r\nOut = next + 0.1; // 加" }),
    );
    let once = graph.function("Turn", body.clone(), from);
    let twice = graph.function("Turn", body, once);
    drawn(graph.block("BaseColor", twice), "", "").expect(MIDDLE, &[0.5, 0.3, 0.4]);
}

#[test]
fn a_function_in_a_file_is_called_by_the_nodes_precision() {
    let code = "void Tint_float(float3 In, out float3 Out) { Out = In * float3(1, 0, 0); }
        void Tint_half(half3 In, out half3 Out) { Out = In * half3(0, 1, 0); }";
    for (of_graph, of_node, expected) in
        [(0, 0, [0.5, 0.0, 0.0]), (2, 0, [0.0, 0.5, 0.0]), (2, 1, [0.5, 0.0, 0.0]), (0, 2, [0.0, 0.5, 0.0])]
    {
        let mut graph = Graph::default();
        graph.fields = json!({ "m_GraphPrecision": of_graph });
        let fields = json!({ "m_SourceType": 0, "m_FunctionSource": format!("{:032x}", 5), "m_Precision": of_node });
        let from = graph.constant(&[0.5]);
        let port = graph.function("Tint", fields, from);
        let fixture = with_graph(graph.block("BaseColor", port))
            .file("函数/Tint.hlsl", code)
            .file("函数.meta", super::meta(6))
            .file("函数/Tint.hlsl.meta", super::meta(5));
        fixture.scene(FLAT).expect(MIDDLE, &expected);
    }
}

#[test]
fn a_string_may_call_what_a_later_nodes_file_defines() {
    let mut graph = Graph::default();
    let from = graph.constant(&[0.2]);
    let first = graph.function("First", json!({ "m_FunctionBody": "Out = Twice(In);" }), from);
    let second =
        graph.function("Second", json!({ "m_SourceType": 0, "m_FunctionSource": format!("{:032x}", 5) }), first);
    let code =
        "float3 Twice(float3 a) { return 2 * a; }\nvoid Second_float(float3 In, out float3 Out) { Out = Twice(In); }";
    let fixture =
        with_graph(graph.block("BaseColor", second)).file("Both.hlsl", code).file("Both.hlsl.meta", super::meta(5));
    fixture.scene(FLAT).expect(MIDDLE, &[0.8; 3]);
}
