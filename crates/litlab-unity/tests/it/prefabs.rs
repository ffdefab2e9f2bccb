use crate::support::*;

fn project_with_box() -> Project {
    let project = Project::new();
    let lid = cube(200, "Lid", "m_Father: {fileID: 101}; m_LocalPosition: {x: 0, y: 1, z: 0}");
    project.text_asset("Box.prefab", &[cube(100, "Box", ""), lid]);
    project
}

#[test]
fn overrides_reach_through_variants_and_the_outermost_wins() {
    let project = project_with_box();
    project.text_asset("Red.mat", &[material("  m_Floats: []")]);
    let red = reference("Red.mat", 2100000);
    let changes =
        [(101, "m_LocalPosition.x", "1"), (101, "m_LocalPosition.z", "2"), (223, "m_Materials.Array.data[0]", &red)];
    project.text_asset("Variant.prefab", &[instance(4096, "Box.prefab", &changes, "")]);
    let changes = [(4096 ^ 101, "m_LocalPosition.x", "5"), (4096 ^ 100, "m_Name", "Crate")];
    let scene = project.scene(&[instance(7, "Variant.prefab", &changes, "")]);
    assert_at(named(&scene, "Lid"), [5.0, 1.0, 2.0]);
    assert_eq!(named(&scene, "Lid").materials[0].name, "Red");
    assert_ne!(named(&scene, "Crate").materials[0].name, "Red");
}

#[test]
fn instances_hang_from_objects_and_objects_from_instances() {
    let origin =
        format!("m_CorrespondingSourceObject: {}; m_PrefabInstance: {{fileID: 7}}", reference("Box.prefab", 201));
    let scene = project_with_box().scene(&[
        game_object(100, "Shelf", "m_LocalPosition: {x: 3, y: 0, z: 0}"),
        instance(7, "Box.prefab", &[], "m_TransformParent: {fileID: 101}"),
        object(4, 55, &origin).replace("&55", "&55 stripped"),
        cube(300, "Handle", "m_Father: {fileID: 55}"),
    ]);
    assert_at(named(&scene, "Handle"), [3.0, 1.0, 0.0]);
    assert_eq!(named(&scene, "Handle").parents, ["Lid", "Box", "Shelf"]);
}

#[test]
fn removed_objects_and_components_are_gone() {
    let project = project_with_box();
    let without = |list: &str, id| {
        project.scene(&[instance(7, "Box.prefab", &[], &format!("{list}: [{}]", reference("Box.prefab", id)))])
    };
    assert_eq!(names(&without("m_RemovedComponents", 123)), ["Lid"]);
    assert_eq!(names(&without("m_RemovedGameObjects", 200)), ["Box"]);
}

#[test]
fn an_old_instance_that_is_saved_whole_is_drawn_once() {
    let origin = format!("m_PrefabParentObject: {}; m_PrefabInternal: {{fileID: 7}}", reference("Box.prefab", 101));
    let instance = instance(7, "Box.prefab", &[], "").replace("m_SourcePrefab", "m_ParentPrefab");
    assert_eq!(names(&project_with_box().scene(&[instance, cube(100, "Saved", &origin)])), ["Saved"]);
}

#[test]
fn a_cycle_is_named_and_the_rest_is_loaded() {
    let project = Project::new();
    project.text_asset("A.prefab", &[cube(100, "A", ""), instance(7, "B.prefab", &[], "")]);
    project.text_asset("B.prefab", &[instance(8, "A.prefab", &[], "")]);
    let (scene, diagnostics) = project.try_scene(&[instance(9, "A.prefab", &[], "")]).unwrap();
    assert_eq!(names(&scene), ["A"]);
    assert!(diagnostics[0].is_error());
    assert_says(&diagnostics[0], &["`B` needs a prefab", "A.prefab", "instance of itself"]);
}

#[test]
fn sizes_past_a_limit_are_refused_by_its_name() {
    let project = project_with_box();
    let nest = |levels: usize, copies: i64| {
        project.text_asset("0.prefab", &[cube(100, "Leaf", "")]);
        for level in 1..=levels {
            let inner = |copy: i64| instance(copy << 32, &format!("{}.prefab", level - 1), &[], "");
            project.text_asset(&format!("{level}.prefab"), &(1..=copies).map(inner).collect::<Vec<_>>());
        }
        project.load(&format!("Assets/{levels}.prefab")).unwrap_err()
    };
    assert_says(&nest(70, 1), &["MAX_PREFAB_NESTING"]);
    assert_says(&nest(2, 1500), &["MAX_PREFAB_VALUES"]);
    let refusal = |objects: &[String]| project.try_scene(objects).unwrap_err();
    let long_list = instance(7, "Box.prefab", &[(123, "m_Materials.Array.size", "2000000000")], "");
    assert_says(&refusal(&[long_list]), &["MAX_OVERRIDDEN_LIST"]);
    let link =
        |at: i64| game_object(2 * at + 2, "Link", &format!("m_Father: {{fileID: {}}}", (2 * at + 1) * at.signum()));
    assert_says(&refusal(&(0..300).map(link).collect::<Vec<_>>()), &["MAX_HIERARCHY_DEPTH"]);
    assert_says(
        &refusal(&[object(1, 1, &format!("m_Name: {}", "[".repeat(100) + &"]".repeat(100)))]),
        &["MAX_VALUE_NESTING"],
    );
}
