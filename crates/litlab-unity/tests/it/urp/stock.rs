//! The shaders and materials that come with URP.

use litlab_scene::{Material, ShaderRef, Value};

use super::*;

const LIT: &str = "933532a4fcc9baf4fa0491de14d08ed7";
const LIT_MATERIAL: &str = "{fileID: 2100000, guid: 31321ba15b8f8eb4c954353edc038b1d, type: 2}";

fn with_shader(project: &Project, guid: &str, more: &str) {
    let fields =
        format!("m_Shader: {{fileID: 4800000, guid: {guid}}}; {more}; m_SavedProperties: {{m_Floats: [_A: 1]}}");
    project.text_asset("A.mat", &[object(21, 2100000, &fields)]);
}

#[track_caller]
fn assert_is_grey_lit(material: &Material) {
    assert_eq!(material.shader, ShaderRef::Name("Universal Render Pipeline/Lit".into()));
    assert!(matches!(&material.properties["_BaseColor"], Value::Numbers(it) if it == &[0.5, 0.5, 0.5, 1.0]));
}

#[test]
fn a_stock_shader_goes_by_its_name_even_if_the_package_is_there() {
    let project = Project::urp("", "");
    project.write("Packages/urp/Lit.shader", "");
    project.write("Packages/urp/Lit.shader.meta", format!("guid: {LIT}\n"));
    with_shader(
        &project,
        LIT,
        "m_ValidKeywords: [_EMISSION]; m_InvalidKeywords: [_OLD]; disabledShaderPasses: [DepthOnly]",
    );
    let material = with_material(&project);
    assert_eq!(material.shader, ShaderRef::Name("Universal Render Pipeline/Lit".into()));
    assert!(material.keywords.iter().eq(["_EMISSION"]) && material.disabled_passes == ["DepthOnly"]);
}

#[test]
fn the_default_material_is_grey_and_may_have_variants() {
    let project = Project::urp("", "");
    assert_is_grey_lit(&project.scene(&[shape(100, "Box", "", CUBE, LIT_MATERIAL)]).objects[0].materials[0]);
    with_shader(&project, LIT, &format!("m_Parent: {LIT_MATERIAL}"));
    let variant = with_material(&project);
    assert_is_grey_lit(&variant);
    assert_eq!(number(&variant, "_A"), 1.0);
}

#[test]
fn a_models_materials_are_lit() {
    let project = Project::urp("", "");
    project.write("Assets/M.mtl", "newmtl Glass\nKd 1 0 0\nNs 25\nd 0.5\n");
    let imported = |mode: u32| {
        let settings = importer("Model", &format!("materials: {{materialImportMode: {mode}, materialLocation: 1}}"));
        project.asset("M.obj", "mtllib M.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Glass\nf 1 2 3\n", &settings);
        project.scene(&[instance(50, "M.obj", &[], "")]).objects[0].materials[0].clone()
    };
    assert_is_grey_lit(&imported(0));
    let glass = imported(2);
    assert_eq!(glass.shader, imported(0).shader);
    assert_eq!(["_Smoothness", "_Surface"].map(|name| number(&glass, name)), [0.5, 1.0]);
    assert!(number(&glass, "_BaseColor") > 0.99);
}

#[test]
fn a_shader_that_litlab_lacks_is_named() {
    let project = Project::urp("", "");
    with_shader(&project, "69c1f799e772cb6438f56c23efccb782", "");
    let (_, found) = project.try_scene(&[shape(100, "Box", "", CUBE, &reference("A.mat", 2100000))]).unwrap();
    assert!(found[0].code == "unsupported" && !found[0].is_error());
    assert_says(&found[0], &["Terrain/Lit", "instead"]);
}
