//! Each node against its formula in Unity's manual. The debugger reads the values, so they are floats and not bytes.

mod color;
mod math;
mod procedural;
mod scene;
mod texture;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::builder::{Graph, Port};
use super::{FLAT, is_close, traced};
use crate::harness::Fixture;

/// The bottom left of a block of four, where it does not matter how derivatives are taken.
const PIXEL: [u32; 2] = [22, 11];
/// Those of the flat quad there, and their step to the next pixel.
const UV: [f32; 2] = [22.5 / 32.0, 1.0 - 11.5 / 32.0];
const STEP: f32 = 1.0 / 32.0;

/// Cases, which are collected first so that it can be told which nodes have none.
struct Cases {
    scene: String,
    all: Vec<Case>,
}

struct Case {
    kind: &'static str,
    fields: Value,
    graph: Graph,
    port: Port,
    expected: Vec<f32>,
    tolerance: f32,
    scene: String,
}

impl Cases {
    fn new() -> Self {
        Self { scene: FLAT.into(), all: Vec::new() }
    }

    /// A node with constants wired to some inputs, and the value of one output.
    fn add(
        &mut self,
        kind: &'static str,
        fields: Value,
        inputs: &[(i64, &[f32])],
        output: i64,
        expected: impl AsRef<[f32]>,
    ) -> &mut Case {
        self.build(kind, expected, |graph| {
            let inputs = Vec::from_iter(inputs.iter().map(|&(slot, numbers)| (slot, graph.constant(numbers))));
            (graph.fed(kind, fields.clone(), &inputs), output)
        })
        .about(fields)
    }

    fn plain(
        &mut self,
        kind: &'static str,
        inputs: &[(i64, &[f32])],
        output: i64,
        expected: impl AsRef<[f32]>,
    ) -> &mut Case {
        self.add(kind, json!({}), inputs, output, expected)
    }

    fn build(
        &mut self,
        kind: &'static str,
        expected: impl AsRef<[f32]>,
        build: impl FnOnce(&mut Graph) -> Port,
    ) -> &mut Case {
        let mut graph = Graph::default();
        let (port, expected, scene) = (build(&mut graph), expected.as_ref().to_vec(), self.scene.clone());
        self.all.push(Case { kind, fields: Value::Null, graph, port, expected, tolerance: 1e-4, scene });
        self.all.last_mut().unwrap()
    }

    #[track_caller]
    fn run(self) {
        let failure = |Case { kind, fields, graph, port, expected, tolerance, scene }: Case| {
            let scene = if scene.contains("color_space") { scene } else { format!("color_space = 'linear'\n{scene}") };
            let actual = traced(texture::with_pictures(Fixture::new()), &graph, port, &scene, PIXEL);
            let is_right = is_close(&actual, &expected, tolerance);
            (!is_right).then(|| format!("{kind} {fields} output {}: {actual:?}, expected {expected:?}", port.1))
        };
        let failures = Vec::from_iter(self.all.into_iter().filter_map(failure));
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}

impl Case {
    fn about(&mut self, fields: Value) -> &mut Self {
        self.fields = fields;
        self
    }

    fn within(&mut self, tolerance: f32) {
        self.tolerance = tolerance;
    }
}

fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

fn frac(x: f32) -> f32 {
    x - x.floor()
}

fn saturate(x: f32) -> f32 {
    x.clamp(0.0, 1.0)
}

#[test]
fn every_node_has_a_case() {
    // These have no formula of their own, and are tested with the Blackboard, with sub graphs and with the stages.
    let elsewhere = [
        "BranchOnInputConnection",
        "CustomFunction",
        "CustomInterpolator",
        "Dropdown",
        "Keyword",
        "Property",
        "SubGraph",
    ];
    let all = [color::cases(), math::cases(), procedural::cases(), scene::cases(), texture::cases()];
    let covered: BTreeSet<_> = all.iter().flat_map(|cases| &cases.all).map(|case| case.kind).chain(elsewhere).collect();
    assert_eq!(Vec::from_iter(litlab_graph::node_types().filter(|kind| !covered.contains(kind))), [""; 0]);
}
