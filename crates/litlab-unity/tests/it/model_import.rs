//! The fields of a `ModelImporter`, and the materials that it makes.

use glam::{Vec2, Vec3};
use litlab_frame::Attribute;
use litlab_scene::{Material, Scene, Value};
use litlab_source::Diagnostic;

use crate::support::*;

const OBJ: &str = "mtllib M.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Dark red\nf 1 2 3\n";
const EMBEDDED: &str = "materials: {materialImportMode: 2, materialLocation: 1}";

fn place(project: &Project, name: &str, text: &str, settings: &str) -> (Scene, Vec<Diagnostic>) {
    project.asset(name, text, &importer("Model", settings));
    project.try_scene(&[instance(7, name, &[], "")]).unwrap()
}

fn material_of(project: &Project, mtl: &str, settings: &str) -> Material {
    project.write("Assets/M.mtl", mtl);
    let (scene, diagnostics) = place(project, "M.obj", OBJ, settings);
    assert_eq!(messages(&diagnostics), [""; 0]);
    Material::clone(&scene.objects[0].materials[0])
}

fn numbers<'a>(material: &'a Material, name: &str) -> &'a [f64] {
    let Value::Numbers(numbers) = &material.properties[name] else { panic!("{name} is no number") };
    numbers
}

/// A triangle with two UV sets, one material and one light.
fn fbx(material: &str) -> String {
    let uvs = |set: u8| {
        format!(
            "LayerElementUV: {set} {{\nName: \"{set}\"\nMappingInformationType: \"AllSame\"\nReferenceInformationType: \"Direct\"\n\
             UV: *2 {{\na: {set},0\n}}\n}}\nLayer: {set} {{\nLayerElement: {{\nType: \"LayerElementUV\"\nTypedIndex: {set}\n}}\n}}\n"
        )
    };
    format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n\
         Geometry: 1, \"Geometry::\", \"Mesh\" {{\nVertices: *9 {{\na: 0,0,0,1,0,0,0,1,0\n}}\nPolygonVertexIndex: *3 {{\na: 0,1,-3\n}}\n{}{}}}\n\
         Model: 2, \"Model::Sail\", \"Mesh\" {{\n}}\nModel: 3, \"Model::Lamp\", \"Light\" {{\n}}\n\
         NodeAttribute: 4, \"NodeAttribute::\", \"Light\" {{\n}}\n\
         Material: 5, \"Material::Cloth\", \"\" {{\nShadingModel: \"phong\"\nProperties70: {{\n{material}\n}}\n}}\n}}\n\
         Connections: {{\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",5,2\nC: \"OO\",3,0\nC: \"OO\",4,3\n}}\n",
        uvs(0),
        uvs(1)
    )
}

#[test]
fn an_mtl_file_describes_a_standard_material() {
    let (project, mtl) =
        (Project::new(), "newmtl Other\nKd 0 1 0\nnewmtl Dark red\nKd 0.5 0 0\nNs 25\nd 0.75\nKe 0 0 1\n");
    let described = material_of(&project, mtl, EMBEDDED);
    let found = ["_Color", "_Glossiness", "_Mode", "_EmissionColor"].map(|name| numbers(&described, name));
    assert_eq!(found, [&[0.5, 0.0, 0.0, 0.75][..], &[0.5], &[3.0], &[0.0, 0.0, 1.0, 1.0]]);
    let legacy = material_of(&project, mtl, "materials: {materialImportMode: 1, materialLocation: 1}");
    assert_eq!([number(&legacy, "_Color"), number(&legacy, "_Glossiness")], [0.5, 0.0]);

    // In a Linear project the file's colour is light, and 0.5 is 0.7354 in sRGB.
    project
        .write("ProjectSettings/ProjectSettings.asset", HEADER.to_owned() + &object(129, 1, "m_ActiveColorSpace: 1"));
    assert!((number(&material_of(&project, mtl, EMBEDDED), "_Color") - 0.7354).abs() < 1e-4);
}

#[test]
fn an_mtl_files_pictures_are_found_by_name() {
    let project = Project::new();
    project.asset("Art/old wall.tga", [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 9], "");
    let mtl = "newmtl Dark red\nKd 0 0 0\nmap_Kd -clamp on -s 2 3 1 -o 0.5 C:\\art\\old wall.tga\nmap_Bump -bm 2 old wall.tga\n";
    let made = material_of(&project, mtl, EMBEDDED);
    let Value::Texture { texture: Some(texture), tiling, offset } = &made.properties["_MainTex"] else { panic!() };
    assert_eq!((&*texture.name, *tiling, *offset), ("old wall", Vec2::new(2.0, 3.0), Vec2::new(0.5, 0.0)));
    assert_eq!((numbers(&made, "_Color"), number(&made, "_BumpScale")), (&[1.0; 4][..], 2.0));
    assert!(made.properties.contains_key("_BumpMap"));

    project.text_asset("Materials/old wall.mat", &[material("  m_Floats: []")]);
    assert_eq!(material_of(&project, mtl, "materials: {materialName: 0}").name, "old wall");
}

#[test]
fn a_missing_or_damaged_mtl_file_is_reported_and_the_model_is_drawn() {
    let project = Project::new();
    assert_says(&place(&project, "M.obj", OBJ, EMBEDDED).1[0], &["cannot find", "M.mtl"]);
    for (last_line, cause) in
        [("<<<<<<< HEAD\n", "merge conflict"), ("Kd 1 0", "cut short"), ("Kd red\n", "lacks its numbers")]
    {
        project.write("Assets/M.mtl", format!("newmtl Dark red\n{last_line}"));
        let (scene, diagnostics) = place(&project, "M.obj", OBJ, EMBEDDED);
        assert_says(&diagnostics[0], &[cause]);
        assert!(diagnostics[0].to_string().contains("M.mtl:2:") && scene.objects.len() == 1, "{}", diagnostics[0]);
    }
}

#[test]
fn an_fbx_material_has_its_factors_and_opacity() {
    let properties = r#"P: "DiffuseColor", "Color", "", "A",1,0.5,0
        P: "DiffuseFactor", "Number", "", "A",0.5
        P: "TransparencyFactor", "Number", "", "A",1
        P: "TransparentColor", "Color", "", "A",0.25,0.25,0.25"#;
    let (scene, diagnostics) = place(&Project::new(), "M.fbx", &fbx(properties), EMBEDDED);
    assert_eq!(
        (numbers(&scene.objects[0].materials[0], "_Color"), diagnostics.len()),
        (&[0.5, 0.25, 0.0, 0.75][..], 0)
    );
}

#[test]
fn uv_sets_can_be_swapped() {
    let (scene, _) = place(&Project::new(), "M.fbx", &fbx(""), "meshes: {swapUVChannels: 1}");
    assert_eq!(
        [0, 1].map(|set| scene.objects[0].mesh.geometry.attributes[&Attribute::TexCoord(set)][0][0]),
        [1.0, 0.0]
    );
}

#[test]
fn calculated_normals_are_weighted_as_the_importer_says() {
    // At the origin, right angles of faces with the areas 1 and 3 meet at a right angle.
    let hinge = "v 0 0 0\nv 0 1 0\nv -2 0 0\nv 0 0 -6\nf 1 2 3\nf 1 4 2\n";
    for (mode, expected) in [(1, Vec3::new(-1.0, 0.0, 1.0)), (2, Vec3::new(-3.0, 0.0, 1.0))] {
        let settings = format!("tangentSpace: {{normalSmoothingSource: 3, normalCalculationMode: {mode}}}");
        let (scene, _) = place(&Project::new(), "M.obj", hinge, &settings);
        let normal = Vec3::from_slice(&scene.objects[0].mesh.geometry.attributes[&Attribute::Normal][0]);
        assert!(normal.abs_diff_eq(expected.normalize(), 1e-5), "{normal}");
    }
}

#[test]
fn nodes_named_as_levels_of_detail_make_a_lod_group() {
    // From 10 units away, it fills 1 / (20 tan 30°) of the view's height, which the LOD bias doubles to 0.17.
    let levels = "v 0 0 0\nv 1 0 0\nv 0 1 0\ng A_LOD0\nf 1 2 3\ng A_LOD1\nf 1 2 3\n";
    for (heights, shown) in [("[0.1, 0.01]", "A_LOD0"), ("[0.25, 0.01]", "A_LOD1")] {
        let (scene, _) =
            place(&Project::new(), "M.obj", levels, &format!("meshes: {{lODScreenPercentages: {heights}}}"));
        assert_eq!(names(&scene), [shown]);
    }
}

#[test]
fn a_setting_that_is_not_applied_is_named() {
    let project = Project::new();
    for name in ["generateSecondaryUV", "bakeAxisConversion", "meshCompression", "importLights"] {
        let warnings =
            |value: u8| place(&project, "M.fbx", &fbx(""), &format!("meshes: {{importCameras: 1, {name}: {value}}}")).1;
        assert_says(&warnings(1)[0], &["litlab does not", name]);
        assert_eq!(messages(&warnings(0)), [""; 0]);
    }
    let grouped = "v 0 0 0\nv 1 0 0\nv 0 1 0\ns 1\nf 1 2 3\n";
    let (_, found) = place(&project, "M.obj", grouped, "tangentSpace: {normalImportMode: 1, normalSmoothingSource: 1}");
    assert_says(&found[0], &["normalSmoothingSource", "M.obj"]);
}
