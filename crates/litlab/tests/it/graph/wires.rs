//! What a wire does to a value, and what an input without one holds.

use serde_json::json;

use super::builder::{Graph, Port, vector};
use super::{MIDDLE, drawn, expect};

fn sum(graph: &mut Graph, a: &[f32], b: &[f32]) -> Port {
    let inputs = [(0, graph.constant(a)), (1, graph.constant(b))];
    (graph.fed("Add", json!({}), &inputs), 2)
}

#[test]
fn a_dynamic_node_is_as_wide_as_its_narrowest_vector() {
    let cases: [(&[f32], &[f32], &[f32]); 4] = [
        (&[1.0], &[10.0], &[11.0]),
        (&[1.0], &[10.0, 20.0, 30.0], &[11.0, 21.0, 31.0]),
        (&[1.0, 2.0], &[10.0, 20.0, 30.0, 40.0], &[11.0, 22.0]),
        (&[1.0, 2.0, 3.0, 4.0], &[10.0, 20.0, 30.0], &[11.0, 22.0, 33.0]),
    ];
    for (a, b, expected) in cases {
        let mut graph = Graph::default();
        let port = sum(&mut graph, a, b);
        expect(&graph, port, expected);
    }
}

#[test]
fn a_fixed_input_repeats_a_float_and_pads_a_vector_with_zero_and_one() {
    let cases: [(&[f32], &[f32]); 3] =
        [(&[5.0], &[5.0; 4]), (&[5.0, 6.0], &[5.0, 6.0, 0.0, 1.0]), (&[5.0, 6.0, 7.0], &[5.0, 6.0, 7.0, 1.0])];
    for (given, expected) in cases {
        let mut graph = Graph::default();
        let from = graph.constant(given);
        let fields = json!({ "m_FunctionName": "Same", "m_SourceType": 1, "m_FunctionBody": "Out = In;" });
        let node = graph.fed("CustomFunction", fields, &[(0, from)]);
        let port = graph.input((node, 0), "Vector4", "In", json!({})).output((node, 1), "Vector4", "Out");
        expect(&graph, port, expected);
    }
}

#[test]
fn an_input_without_a_wire_has_its_saved_value_at_the_nodes_width() {
    let mut graph = Graph::default();
    let from = graph.constant(&[1.0, 2.0]);
    let node = graph.fed("Subtract", json!({}), &[(0, from)]);
    graph.input((node, 1), "DynamicVector", "B", json!({ "m_Value": vector(&[0.5, -3.0, 9.0, 9.0]) }));
    expect(&graph, (node, 2), &[0.5, 5.0]);
}

#[test]
fn multiply_saves_a_vector_as_the_first_row_of_a_matrix() {
    let mut graph = Graph::default();
    let from = graph.constant(&[1.0, 2.0, 3.0]);
    let node = graph.fed("Multiply", json!({}), &[(0, from)]);
    graph.input(
        (node, 1),
        "DynamicValue",
        "B",
        json!({ "m_Value": { "e00": 2, "e01": 3, "e02": 4, "e10": 9, "e20": 9 } }),
    );
    expect(&graph, (node, 2), &[2.0, 6.0, 12.0]);
}

#[test]
fn multiply_takes_a_matrix_on_either_side() {
    for (slots, expected) in
        [([0, 1], [1.0 * 5.0 + 2.0 * 6.0, 3.0 * 5.0 + 4.0 * 6.0]), ([1, 0], [5.0 + 18.0, 10.0 + 24.0])]
    {
        let mut graph = Graph::default();
        let matrix = graph.node("Matrix2", json!({ "m_Row0": vector(&[1.0, 2.0]), "m_Row1": vector(&[3.0, 4.0]) }));
        let inputs = [(slots[0], (matrix, 0)), (slots[1], graph.constant(&[5.0, 6.0, 7.0]))];
        let node = graph.fed("Multiply", json!({}), &inputs);
        expect(&graph, (node, 2), &expected);
    }
}

/// The square of u is a quarter in the middle; the mean of the corners' squares is a half.
#[test]
fn a_custom_interpolator_is_worked_out_per_vertex() {
    let mut graph = Graph::default();
    let uv = (graph.node("UV", json!({})), 0);
    let square = (graph.fed("Multiply", json!({}), &[(0, uv), (1, uv)]), 2);
    let read = (graph.node("CustomInterpolator", json!({ "customBlockNodeName": "Square" })), 0);
    let both = (graph.fed("Vector3", json!({}), &[(1, read), (2, square)]), 0);
    graph.block("Square#2", square).block("BaseColor", both);
    let u = 16.5 / 32.0;
    drawn(&graph, "", "").expect(MIDDLE, &[u, u * u, 0.0]);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let mut graph = Graph::default();
    let step = graph.constant(&[1.0 / 4096.0]);
    let end = (1..3072).fold(step, |sum, _| (graph.fed("Add", json!({}), &[(0, sum), (1, step)]), 2));
    drawn(graph.block("BaseColor", end), "", "").expect(MIDDLE, &[0.75; 3]);
}
