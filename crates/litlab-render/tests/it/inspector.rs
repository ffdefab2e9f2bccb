//! A material that Unity saved keeps its keywords, apart from those of properties that are set afterwards.

use std::sync::Arc;

use litlab_scene::{Assets, Loader, NoUnityFiles};

use crate::planner::load;
use crate::{Planner, pass};

/// The material keywords of the first draw, after these `--set` values.
fn keywords_after(planner: &mut Planner, shader: &str, saved: &[&str], set: &[(&str, &str)]) -> Vec<String> {
    let mut scene = load(&format!("objects = [{{ shader = '{shader}', keywords = {saved:?} }}]"));
    Arc::make_mut(&mut scene.objects[0].materials[0]).keywords_are_final = true;
    for (name, value) in set {
        Loader::new(&mut Assets::new(std::sync::Arc::new(litlab_files::Memory::default())), &mut NoUnityFiles)
            .set(&mut scene, name, value)
            .unwrap();
    }
    let plan = planner.plan_loaded(&scene);
    plan.draws[0].pass.variant.keywords.iter().filter(|keyword| keyword.starts_with('_')).cloned().collect()
}

#[test]
fn only_a_property_that_is_set_changes_a_saved_keyword() {
    let pass = pass("Always", "#pragma shader_feature _A_ON\n#pragma shader_feature _B_ON", "1");
    let properties = r#"Properties { [Toggle] _A ("", Float) = 0 [Toggle] _B ("", Float) = 1 }"#;
    let mut planner = Planner::new(&format!("{properties} SubShader {{ {pass} }}"));
    assert_eq!(keywords_after(&mut planner, "Test", &["_A_ON"], &[]), ["_A_ON"]);
    assert_eq!(keywords_after(&mut planner, "Test", &["_A_ON"], &[("_A", "0"), ("_B", "1")]), ["_B_ON"]);

    let saved = ["_NORMALMAP", "_ALPHATEST_ON", "_EMISSION"];
    let set = [("_BumpMap", "none"), ("_Mode", "2"), ("_EmissionColor", "0,0,0")];
    assert_eq!(keywords_after(&mut planner, "Standard", &saved, &[("_Metallic", "1")]).len(), 3);
    assert_eq!(keywords_after(&mut planner, "Standard", &saved, &set), ["_ALPHABLEND_ON"]);
}
