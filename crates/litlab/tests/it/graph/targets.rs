//! The targets and their options. A lit graph must look like the pipeline's own lit shader with the same values.

use litlab::Code;
use serde_json::{Value, json};

use super::builder::Graph;
use super::{BLUE, FLAT, MIDDLE, checked, drawn, only_error, with_graph};
use crate::harness::{Fixture, Shots};

const UNLIT: [&str; 2] = ["UniversalUnlit", "BuiltInUnlit"];

fn orange(target: &str, fields: Value, alpha: f32) -> Graph {
    let mut graph = Graph::default();
    graph.target(target, fields).constant_block("BaseColor", &[0.8, 0.4, 0.2]).constant_block("Alpha", &[alpha]);
    graph
}

#[test]
fn a_transparent_graph_blends_by_its_mode() {
    let modes = [[0.2, 0.1, 0.05 + 0.75], [0.8, 0.4, 0.2 + 0.75], [0.2, 0.1, 1.0]];
    for (target, multiplied) in UNLIT.into_iter().zip([0.25 * 0.2 + 0.75, 0.2]) {
        drawn(&orange(target, json!({}), 0.25), "", "").expect(MIDDLE, &[0.8, 0.4, 0.2]);
        for (mode, expected) in modes.into_iter().chain([[0.0, 0.0, multiplied]]).enumerate() {
            // The Built-in target multiplies a premultiplied colour by its alpha itself.
            let expected = if (target, mode) == ("BuiltInUnlit", 1) { modes[0] } else { expected };
            drawn(&orange(target, json!({ "m_SurfaceType": 1, "m_AlphaMode": mode }), 0.25), "", "")
                .expect(MIDDLE, &expected);
        }
    }
}

#[test]
fn alpha_clipping_and_the_render_face_remove_pixels() {
    for target in UNLIT {
        for (alpha, expected) in [(0.4, BLUE), (0.6, &[0.8, 0.4, 0.2])] {
            drawn(&orange(target, json!({ "m_AlphaClip": true }), alpha), "", "").expect(MIDDLE, expected);
        }
        for (face, front, back) in [(0, 0.8, 0.8), (1, 0.0, 0.8), (2, 0.8, 0.0)] {
            let graph = orange(target, json!({ "m_RenderFace": face }), 1.0);
            drawn(&graph, "", "").expect(MIDDLE, &[front]);
            drawn(&graph, "", "rotation = [0, 180, 0]").expect(MIDDLE, &[back]);
        }
    }
}

#[test]
fn a_material_overrides_the_options_only_if_the_graph_allows_it() {
    for (target, prefix) in UNLIT.into_iter().zip(["", "_BUILTIN"]) {
        let open = orange(target, json!({ "m_AllowMaterialOverride": true }), 0.25);
        drawn(&open, "", "").expect(MIDDLE, &[0.8, 0.4, 0.2]);
        drawn(&open, "", &format!("properties.{prefix}_Surface = 1")).expect(MIDDLE, &[0.2, 0.1, 0.8]);
        drawn(&open, "", &format!("properties.{prefix}_AlphaClip = 1")).expect(MIDDLE, BLUE);
        drawn(&orange(target, json!({}), 0.25), "", &format!("properties.{prefix}_Surface = 1"))
            .expect(MIDDLE, &[0.8, 0.4, 0.2]);
    }
}

/// A sphere above a floor of the same material, with two lights, shadows and fog.
fn on_stage(fixture: &Fixture, material: &str) -> Shots {
    fixture.scene(&format!(
        "color_space = 'linear'
        camera = {{ position = [0, 1.2, -2], look_at = [0, -0.2, 0] }}
        fog = {{ mode = 'exp', density = 0.1 }}
        skybox = 'default'
        lights = [{{ shadows = 'hard', rotation = [60, 80, 0] }}, {{ type = 'point', position = [1, 1, -1], color = [0, 1, 1] }}]
        [[objects]]\n{material}
        [[objects]]\nmesh = 'plane'\nposition = [0, -0.6, 0]\n{material}"
    ))
}

#[track_caller]
fn assert_alike(a: &Shots, b: &Shots) {
    for ((engine, a), (_, b)) in a.pictures().zip(b.pictures()) {
        let (a, b) = (a.to_rgba8(), b.to_rgba8());
        let apart = a.iter().zip(&b).flat_map(|(a, b)| (0..3).map(|at| a[at].abs_diff(b[at]))).max();
        assert!(apart <= Some(1), "{engine:?}: {apart:?} levels apart");
    }
}

const OF_GRAPH: &str = "shader = 'a.shadergraph'";

fn lit(target: &str, fields: Value) -> Graph {
    let mut graph = Graph::default();
    graph.target(target, fields).constant_block("BaseColor", &[1.0, 1.0, 0.0]).constant_block("Smoothness", &[0.7]);
    graph.constant_block("Metallic", &[0.0]).constant_block("Specular", &[1.0, 0.0, 0.0]);
    graph
}

#[test]
fn a_lit_graph_is_the_pipelines_lit_shader() {
    let urp = "shader = 'Universal Render Pipeline/Lit'\nproperties = { _BaseColor = [1, 1, 0], _Smoothness = 0.7";
    for (target, workflow, stock) in [
        ("UniversalLit", 1, format!("{urp} }}")),
        ("UniversalLit", 0, format!("{urp}, _WorkflowMode = 0, _SpecColor = [1, 0, 0] }}")),
        ("BuiltInLit", 1, "shader = 'Standard'\nproperties = { _Color = [1, 1, 0], _Glossiness = 0.7 }".into()),
    ] {
        let fixture = with_graph(&lit(target, json!({ "m_WorkflowMode": workflow })));
        assert_alike(&on_stage(&fixture, OF_GRAPH), &on_stage(&fixture, &stock));
    }
}

#[test]
fn a_lit_graph_follows_the_settings_of_reflection_probes() {
    let mut graph = Graph::default();
    graph.target("UniversalLit", json!({})).constant_block("BaseColor", &[1.0]);
    graph.constant_block("Metallic", &[1.0]).constant_block("Smoothness", &[1.0]);
    let fixture = with_graph(&graph).image("room.png", [48, 8], |x, y| [5 * x as u8, 30 * y as u8, 0, 255]);
    let stock = "shader = 'Universal Render Pipeline/Lit'\nproperties = { _Metallic = 1, _Smoothness = 1, _BaseColor = [1, 1, 1] }";
    let mirror = |setting: &str, material: &str| {
        fixture.scene(&format!(
            "camera.position = [0, 0, -1.2]
            urp.{setting}
            reflection_probes = [{{ cubemap = 'room.png', position = [0.6, 0, 0], size = [2.4, 2, 2], box_projection = true }}]
            [[objects]]\n{material}"
        ))
    };
    for setting in ["box_projection", "probe_blending"] {
        let [off, on] = [false, true].map(|is_on| mirror(&format!("{setting} = {is_on}"), OF_GRAPH));
        assert_alike(&on, &mirror(&format!("{setting} = true"), stock));
        assert_ne!(on.0[0].1.picture.to_rgba8(), off.0[0].1.picture.to_rgba8(), "{setting}");
    }
}

/// A rough white surface that is lit from straight ahead has the cosine of its normal, less 4% that it reflects.
#[test]
fn a_normal_may_be_given_in_any_space() {
    let tilted = [0.6, 0.0, -0.8];
    for (space, (name, normal)) in
        [("NormalTS", [0.6, 0.0, 0.8]), ("NormalOS", tilted), ("NormalWS", tilted)].into_iter().enumerate()
    {
        let mut graph = Graph::default();
        graph.target("UniversalLit", json!({ "m_NormalDropOffSpace": space, "m_WorkflowMode": 0 }));
        graph.constant_block("BaseColor", &[1.0]).constant_block("Specular", &[0.0]).constant_block(name, &normal);
        let settings = "ambient.color = [0, 0, 0]\nreflection.intensity = 0\nlights = [{ rotation = [0, -90, 0] }]";
        drawn(&graph, settings, "").expect_within(MIDDLE, &[0.6; 3], 0.01);
    }
}

/// The sun is overhead, and the camera looks down between a roof and the floor.
#[test]
fn the_shadow_follows_the_vertex_blocks_and_the_clipping() {
    for (target, floor) in UNLIT.into_iter().zip(["Universal Render Pipeline/Simple Lit", "Legacy Shaders/Diffuse"]) {
        let scene = format!(
            "camera = {{ position = [0, 1, 0], rotation = [90, 0, 0], orthographic_size = 1 }}
            ambient.color = [0, 0, 0]
            shadow_distance = 10
            lights = [{{ rotation = [90, 0, 0], shadows = 'hard' }}]
            objects = [{{ mesh = 'plane', shader = '{floor}' }}, {{ mesh = 'cube', position = [-0.5, 3, 0], {OF_GRAPH} }}]"
        );
        for (shift, alpha, [left, right]) in [(0.0, 1.0, [0.0, 1.0]), (1.0, 1.0, [1.0, 0.0]), (0.0, 0.0, [1.0, 1.0])] {
            let mut graph = orange(target, json!({ "m_AlphaClip": true }), alpha);
            let inputs =
                [(0, (graph.node("Position", json!({ "m_Space": 0 })), 0)), (1, graph.constant(&[shift, 0.0, 0.0]))];
            let moved = graph.fed("Add", json!({}), &inputs);
            let shots = with_graph(graph.block("Position", (moved, 2))).scene(&scene);
            for (_, picture) in shots.pictures() {
                let is_lit = [8, 24].map(|x| f32::from(picture.pixel(x, 16).unwrap()[0] > 0.4));
                assert_eq!(is_lit, [left, right], "{target}, {shift}, {alpha}");
            }
        }
    }
}

#[test]
fn a_graph_with_both_targets_takes_that_of_the_pipeline() {
    let mut graph = orange("BuiltInUnlit", json!({ "m_SurfaceType": 1 }), 0.25);
    graph.target("HDUnlit", json!({})).target("UniversalUnlit", json!({}));
    drawn(&graph, "", "").expect(MIDDLE, &[0.8, 0.4, 0.2]);
    drawn(&graph, "pipeline = 'builtin'", "").expect(MIDDLE, &[0.2, 0.1, 0.8]);
}

#[test]
fn a_sprite_blends_and_has_two_faces() {
    drawn(&orange("UniversalSpriteUnlit", json!({}), 0.25), "", "rotation = [0, 180, 0]")
        .expect(MIDDLE, &[0.2, 0.1, 0.8]);
    let mut both = orange("UniversalSpriteUnlit", json!({ "m_ZTestMode": 1 }), 1.0);
    let mut older = with_graph(both.constant_block("SpriteColor", &[0.0, 1.0, 0.0, 1.0]));
    older.options.compile.unity_version = Some("2022.3".parse().unwrap());
    older.scene(FLAT).expect(MIDDLE, &[0.8, 0.4, 0.2]);
    let lit = drawn(&orange("UniversalSpriteLit", json!({}), 0.25), "", "");
    assert!(lit.diagnostics().iter().any(|it| it.code == Code::Unsupported && it.message.contains("2D lights")));
}

#[test]
fn a_fullscreen_graph_reads_the_picture_by_its_node_or_by_a_property() {
    let scene = "camera.background = [0.2, 0.4, 1]\nurp.full_screen = [{ shader = 'a.shadergraph' }]";
    for by_property in [false, true] {
        for (blend, expected) in [(0, [0.8, 0.6, 0.0]), (1, [0.35, 0.45, 0.75])] {
            let mut graph = Graph::default();
            let source = if by_property {
                let texture = graph.property("Texture2D", "_BlitTexture", json!({}));
                (graph.fed("SampleTexture2D", json!({}), &[(1, texture)]), 0)
            } else {
                (
                    graph.node(
                        "UnityEditor.Rendering.Universal.UniversalSampleBufferNode",
                        json!({ "m_BufferType": 2 }),
                    ),
                    2,
                )
            };
            let inverse = graph.fed("OneMinus", json!({}), &[(0, source)]);
            graph.target("UniversalFullscreen", json!({ "m_BlendMode": blend })).constant_block("Alpha", &[0.25]);
            with_graph(graph.block("BaseColor", (inverse, 1))).scene(scene).expect(MIDDLE, &expected);
        }
    }
}

fn with_master(kind: &str, fields: Value, slots: &[(i64, &[f32])]) -> Fixture {
    let mut graph = Graph::default();
    let mut inputs = Vec::from_iter(slots.iter().map(|&(slot, numbers)| (slot, graph.constant(numbers))));
    inputs
        .push((0, graph.property("Color", "_Tint", json!({ "m_Value": super::builder::color([1.0, 1.0, 0.0, 1.0]) }))));
    graph.fed(kind, fields, &inputs);
    Fixture::new().file("a.shadergraph", graph.old_text())
}

#[test]
fn the_old_master_nodes_are_todays_targets() {
    with_master("UnlitMaster", json!({ "m_SurfaceType": 1 }), &[(7, &[0.25])])
        .scene(FLAT)
        .expect(MIDDLE, &[0.25, 0.25, 0.75]);
    with_master("UnlitMaster", json!({}), &[(7, &[0.25]), (8, &[0.3])]).scene(FLAT).expect(MIDDLE, BLUE);
    let old = with_master("PBRMaster", json!({ "m_Model": 0 }), &[(3, &[1.0, 0.0, 0.0]), (5, &[0.7])]);
    let new = with_graph(&lit("UniversalLit", json!({ "m_WorkflowMode": 0 })));
    assert_alike(&on_stage(&old, OF_GRAPH), &on_stage(&new, OF_GRAPH));
}

#[test]
fn every_variant_of_every_target_passes_the_check() {
    for target in
        ["UniversalLit", "UniversalUnlit", "UniversalSpriteUnlit", "UniversalFullscreen", "BuiltInLit", "BuiltInUnlit"]
    {
        let graph = lit(target, json!({ "m_AllowMaterialOverride": true, "m_ClearCoat": true }));
        assert_eq!(checked(&with_graph(&graph), "a.shadergraph"), [], "{target}");
    }
}

#[test]
fn other_targets_are_named_as_unsupported() {
    for target in ["HDLit", "UniversalDecal"] {
        only_error(&with_graph(&lit(target, json!({}))), Code::Unsupported, &[target]);
    }
}
