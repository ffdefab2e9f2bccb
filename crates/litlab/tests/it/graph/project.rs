//! Graphs among a project's other files.

use litlab::Code;
use serde_json::json;

use super::builder::{Graph, picture};
use super::{FLAT, MIDDLE, calling, constant_part, meta, with_graph, with_part};
use crate::harness::Fixture;

fn project(graph: &Graph) -> Fixture {
    let fixture = Fixture::new().file("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n");
    fixture.file("Assets/Graphs/Water.shadergraph", graph.text()).file("Assets/Graphs/Water.shadergraph.meta", meta(9))
}

fn with_material(fixture: Fixture, saved: &str) -> Fixture {
    let shader = format!("{{fileID: -6465566751694194690, guid: {:032x}, type: 3}}", 9);
    fixture.file(
        "Assets/Water.mat",
        format!("%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {shader}\n  m_SavedProperties:\n{saved}"),
    )
}

fn draw_material(fixture: &Fixture) -> crate::harness::Shots {
    let scene = FLAT.replace("shader = 'a.shadergraph'", "material = 'Assets/Water.mat'");
    fixture.scene(&format!("color_space = 'gamma'\n{scene}"))
}

#[test]
fn a_material_finds_its_graph_and_that_its_sub_graph_in_a_package() {
    let mut graph = Graph::default();
    let inputs = [(0, (graph.call(1, &[], json!({})), 1)), (1, graph.property("Vector1", "_Gain", json!({})))];
    let product = graph.fed("Multiply", json!({}), &inputs);
    graph.block("BaseColor", (product, 2)).target("BuiltInUnlit", json!({}));
    let part = "Library/PackageCache/com.studio.nodes@1.0.0/Tint.shadersubgraph";
    let fixture =
        project(&graph).file(part, constant_part(&[0.2, 0.4, 0.1]).text()).file(&format!("{part}.meta"), meta(1));
    draw_material(&with_material(fixture, "    m_Floats:\n    - _Gain: 2\n")).expect(MIDDLE, &[0.4, 0.8, 0.2]);
}

#[test]
fn a_material_has_the_graphs_texture_unless_it_saved_the_slot_empty() {
    let mut graph = Graph::default();
    let texture = graph.property("Texture2D", "_Map", json!({ "m_Value": picture(7) }));
    let node = graph.fed("SampleTexture2D", json!({}), &[(1, texture)]);
    let fixture = project(graph.block("BaseColor", (node, 0)).target("BuiltInUnlit", json!({})));
    let fixture = fixture.file("Assets/Red.png.meta", meta(7)).image("Assets/Red.png", [2, 2], |_, _| [255, 0, 0, 255]);
    let saved = "    m_TexEnvs:\n    - _Map:\n        m_Texture: {fileID: 0}\n";
    let fixture = with_material(fixture, "    m_TexEnvs: []\n");
    draw_material(&fixture).expect(MIDDLE, &[1.0, 0.0, 0.0]);
    draw_material(&with_material(fixture, saved)).expect(MIDDLE, &[1.0; 3]);
}

#[test]
fn a_scene_may_name_a_graph_as_unity_does() {
    let fixture =
        project(Graph::default().constant_block("BaseColor", &[0.0, 1.0, 0.0]).target("BuiltInUnlit", json!({})));
    let scene = FLAT.replace("a.shadergraph", "Shader Graphs/Water");
    fixture.file("Assets/scene.toml", scene).render("Assets/scene.toml").expect(MIDDLE, &[0.0, 1.0, 0.0]);
}

#[test]
fn a_folder_is_checked_with_its_graphs() {
    let fixture =
        with_part(with_graph(&calling(1)), 1, &constant_part(&[1.0])).file("more/b.shadergraph", calling(2).text());
    let reports = litlab::check(&[fixture.path("")], &Default::default()).unwrap();
    let codes =
        Vec::from_iter(reports.iter().map(|report| Vec::from_iter(report.diagnostics.iter().map(|it| it.code))));
    assert_eq!(codes, [vec![], vec![Code::MissingFile]]);
}

/// The viewer watches these.
#[test]
fn a_scenes_files_hold_the_sub_graphs_that_it_uses() {
    let fixture = with_part(with_part(with_graph(&calling(1)), 1, &constant_part(&[1.0])), 2, &constant_part(&[0.0]));
    let scene = fixture.load("a.shadergraph");
    litlab::Renderer::new(Default::default()).unwrap().render(&scene).unwrap();
    let has = |name: &str| scene.files().contains(&fixture.path(name));
    assert_eq!(["a.shadergraph", "Part 1.shadersubgraph", "Part 2.shadersubgraph"].map(has), [true, true, false]);
}

#[test]
fn a_sub_graph_without_a_meta_file_is_found_by_its_name() {
    let fixture = with_graph(&calling(1)).file("Part 1.shadersubgraph", constant_part(&[0.0, 1.0, 0.0]).text());
    fixture.scene(FLAT).expect(MIDDLE, &[0.0, 1.0, 0.0]);
}

#[test]
fn a_variant_of_the_graphs_own_material_has_the_graphs_defaults() {
    let mut graph = Graph::default();
    let alpha = graph.property("Vector1", "_Fade", json!({ "m_Value": 1 }));
    graph.constant_block("BaseColor", &[1.0, 0.0, 0.0]).block("Alpha", alpha);
    graph.target("BuiltInUnlit", json!({ "m_SurfaceType": 1, "m_AllowMaterialOverride": true }));
    let parent = format!("{{fileID: -876546973899608171, guid: {:032x}, type: 3}}", 9);
    let saved = format!(
        "    m_Floats:\n    - _Fade: 0.25\n  m_Parent: {parent}\n  m_ValidKeywords: [_BUILTIN_SURFACE_TYPE_TRANSPARENT]\n"
    );
    draw_material(&with_material(project(&graph), &saved)).expect(MIDDLE, &[0.25, 0.0, 0.75]);
}

#[test]
fn a_printed_shader_finds_its_includes_from_anywhere_in_the_project() {
    let mut graph = Graph::default();
    let from = graph.constant(&[0.5]);
    let port = graph.function("Same", json!({ "m_SourceType": 0, "m_FunctionSource": format!("{:032x}", 5) }), from);
    let fixture = project(graph.block("BaseColor", port).target("BuiltInUnlit", json!({})))
        .file("Assets/Code/Same.hlsl", "void Same_float(float3 In, out float3 Out) { Out = In; }")
        .file("Assets/Code/Same.hlsl.meta", meta(5));
    let printed = super::completed(&fixture, "Assets/Graphs/Water.shadergraph").shader;
    let scene = FLAT.replace("a.shadergraph", "Assets/A/B/Water.shader");
    fixture
        .file("Assets/A/B/Water.shader", printed)
        .scene(&format!("color_space = 'gamma'\n{scene}"))
        .expect(MIDDLE, &[0.5; 3]);
}
