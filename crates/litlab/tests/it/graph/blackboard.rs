//! Properties and keywords.

use serde_json::{Value, json};

use super::builder::{Graph, color, picture, vector};
use super::{FLAT, MIDDLE, drawn, expect, expect_in, meta, to_linear, with_graph};
use crate::harness::Fixture;

#[test]
fn a_property_has_its_default_until_the_material_sets_it() {
    let cases: [(_, _, &[f32], _, &[f32]); 4] = [
        ("Vector1", json!(1e-7), &[1e-7], "2.5", &[2.5]),
        ("Vector2", vector(&[1.0, 2.0, 3.0, 4.0]), &[1.0, 2.0], "[5, 6, 7, 8]", &[5.0, 6.0]),
        (
            "Color",
            color([0.5, 1.0, 0.0, 0.5]),
            &[to_linear(0.5), 1.0, 0.0, 0.5],
            "[0, 0.2, 1]",
            &[0.0, to_linear(0.2), 1.0, 1.0],
        ),
        ("Boolean", json!(true), &[1.0], "0", &[0.0]),
    ];
    for (class, default, expected, set, then) in cases {
        let mut graph = Graph::default();
        let port = graph.property(class, "_Value", json!({ "m_Value": default }));
        expect(&graph, port, expected);
        expect_in(Fixture::new(), &graph, port, &format!("properties._Value = {set}"), then);
    }
}

#[test]
fn a_property_that_is_not_exposed_is_a_global() {
    let mut graph = Graph::default();
    let fields = json!({ "m_Value": 0.25, "m_GeneratePropertyBlock": false, "m_OverrideReferenceName": "_Wind" });
    let port = graph.property("Vector1", "Vector1_5f3", fields);
    graph.block("BaseColor", port);
    drawn(&graph, "", "").expect(MIDDLE, &[0.0; 3]);
    drawn(&graph, "globals._Wind = 0.75", "").expect(MIDDLE, &[0.75; 3]);
}

fn sampling(fields: Value) -> Graph {
    let mut graph = Graph::default();
    let texture = graph.property("Texture2D", "_Map", fields);
    let node = graph.fed("SampleTexture2D", json!({}), &[(1, texture)]);
    graph.block("BaseColor", (node, 0));
    graph
}

#[test]
fn a_texture_is_the_materials_or_else_the_graphs_or_else_its_mode() {
    let render = |graph: &Graph, of_quad: &str| {
        let fixture = with_graph(graph).file("own.png.meta", meta(7)).image("own.png", [2, 2], |_, _| [255, 0, 0, 255]);
        fixture.image("other.png", [2, 2], |_, _| [0, 255, 0, 255]).scene(&format!("{FLAT}{of_quad}"))
    };
    let own = sampling(json!({ "m_Value": picture(7) }));
    render(&own, "").expect(MIDDLE, &[1.0, 0.0, 0.0]);
    render(&own, "properties._Map = 'other.png'").expect(MIDDLE, &[0.0, 1.0, 0.0]);
    render(&sampling(json!({})), "").expect(MIDDLE, &[1.0; 3]);
    let absent = render(&sampling(json!({ "m_Value": picture(8), "m_DefaultType": 1 })), "");
    absent.expect(MIDDLE, &[0.0; 3]);
    assert!(absent.diagnostics().iter().any(|it| it.code == litlab::Code::MissingFile), "{:#?}", absent.diagnostics());
}

#[test]
fn tiling_counts_only_if_the_property_uses_it() {
    for (is_tiled, red) in [(false, 0.0), (true, 1.0)] {
        let fixture = with_graph(&sampling(json!({ "useTilingAndOffset": is_tiled })));
        let halves = fixture.image("halves.png", [8, 8], |x, _| [if x < 4 { 0 } else { 255 }, 0, 0, 255]);
        let scene = format!("{FLAT}properties._Map = {{ texture = 'halves.png', offset = [0.5, 0] }}");
        halves.scene(&scene).expect([8, 16], &[red, 0.0, 0.0]);
    }
}

#[test]
fn a_boolean_keyword_follows_its_default_and_its_property() {
    for (definition, name, property) in [(0, "_GLOW_ON", "_GLOW"), (1, "GLOWING", "GLOWING"), (3, "_GLOW", "_GLOW")] {
        for default in [0, 1] {
            let mut graph = Graph::default();
            let inputs = [(1, graph.constant(&[1.0])), (2, graph.constant(&[0.0]))];
            let port = graph.keyword(name, json!({ "m_KeywordDefinition": definition, "m_Value": default }), &inputs);
            graph.block("BaseColor", port);
            drawn(&graph, "", "").expect(MIDDLE, &[default as f32; 3]);
            drawn(&graph, "", &format!("properties.{property} = {}", 1 - default))
                .expect(MIDDLE, &[1.0 - default as f32; 3]);
        }
    }
}

#[test]
fn an_enum_keyword_chooses_the_input_of_its_entry() {
    let mut graph = Graph::default();
    let entry = |id, name: &str| json!({ "id": id, "displayName": name, "referenceName": name.to_uppercase() });
    let fields = json!({ "m_KeywordType": 1, "m_Value": 1, "m_Entries": [entry(4, "Low"), entry(2, "Middle"), entry(9, "High")] });
    let inputs = [(4, graph.constant(&[0.2])), (2, graph.constant(&[0.4])), (9, graph.constant(&[0.6]))];
    let port = graph.keyword("_QUALITY", fields, &inputs);
    graph.block("BaseColor", port);
    for (of_quad, grey) in [("", 0.4), ("properties._QUALITY = 0", 0.2), ("properties._QUALITY = 2", 0.6)] {
        drawn(&graph, "", of_quad).expect(MIDDLE, &[grey; 3]);
    }
}

#[test]
fn custom_code_knows_a_gradient_by_its_reference_name() {
    let mut graph = Graph::default();
    let keys = json!({ "key0": color([0.2, 0.4, 0.6, 1.0]), "key1": color([1.0; 4]), "ctime0": 0, "ctime1": 65535 });
    graph.property("Gradient", "_Ramp", json!({ "m_Value": keys }));
    let from = graph.constant(&[0.0]);
    let port = graph.function("First", json!({ "m_FunctionBody": "Out = _Ramp.colors[0].rgb;" }), from);
    expect(&graph, port, &[0.2, 0.4, 0.6]);
}
