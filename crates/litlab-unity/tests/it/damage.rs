use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::binary::material_file;
use crate::support::*;

#[test]
fn a_fault_in_text_has_its_line() {
    let project = Project::new();
    for (fault, words) in [("<<<<<<< HEAD\n", "merge conflict"), ("--- !u!1 100\n", "should start here")] {
        project.text_asset("A.prefab", &[object(1, 1, "m_Name: A"), fault.into()]);
        let error = project.load("Assets/A.prefab").unwrap_err();
        assert_says(&error, &["A.prefab", words]);
        assert!(error.to_string().contains("A.prefab:6:"), "{error}");
    }
}

/// What a scene that shows `A.mat` reports, with places and help.
fn report_on_material(project: &Project) -> String {
    let (_, found) = project.try_scene(&[shape(100, "Box", "", CUBE, &reference("A.mat", 2100000))]).unwrap();
    found.iter().map(|found| format!("{found} {:?}\n", found.help)).collect()
}

#[test]
fn a_material_cut_anywhere_before_its_last_field_is_reported() {
    let project = Project::new();
    let fields = "m_ObjectHideFlags: 0; m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000, type: 0}; \
        m_SavedProperties:;   serializedVersion: 3;   m_TexEnvs: [];   m_Ints: [];   m_Floats:;   - _A: 0.75;   m_Colors:;   \
        - _B: {r: 1, g: 1, b: 1, a: 1};   - _C: {r: 1, g: 1, b: 1, a: 1}; m_BuildTextureStacks: []";
    let whole = HEADER.to_owned() + &object(21, 2100000, fields);
    for length in 0..whole.find("m_BuildTextureStacks").unwrap() {
        project.asset("A.mat", &whole[..length], "");
        let report = report_on_material(&project);
        assert!(report.contains("A.mat") && report.contains("cut short"), "{}: {report}", &whole[..length]);
    }
    project.asset("A.mat", whole.trim_end(), "");
    assert_eq!(report_on_material(&project), "");
}

#[test]
fn a_last_object_that_unity_wrote_must_have_its_late_fields() {
    let renderer = component(23, 100, "m_ObjectHideFlags: 0; m_Enabled: 1");
    let (_, found) = Project::new().try_scene(&[game_object(100, "Box", ""), renderer]).unwrap();
    assert_says(&found[0], &["Main.unity", "cut short"]);
}

#[test]
fn a_scene_cut_between_two_objects_misses_a_child_or_its_roots() {
    let recent = game_object(100, "A", "serializedVersion: 2; m_ConstrainProportionsScale: 0");
    for (object, missing) in
        [(game_object(100, "A", "m_Children: [{fileID: 201}]"), "201"), (recent.clone(), "SceneRoots")]
    {
        assert_says(&Project::new().try_scene(&[object]).unwrap().1[0], &["cut short", missing]);
    }
    Project::new().scene(&[recent, object(1660057539, 5, "m_Roots: [{fileID: 101}]")]);
}

#[test]
fn a_damaged_meta_file_is_named() {
    let project = Project::new();
    project.text_asset("A.mat", &[textured("T.tga", 2800000)]);
    project.write("Assets/T.tga", [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 9]);
    let (ours, theirs) = (guid("other"), guid("T.tga"));
    for (text, line, cause) in [
        (format!("<<<<<<< HEAD\nguid: {ours}\n=======\nguid: {theirs}\n>>>>>>> b\n"), ":2:", "merge conflict"),
        (format!("guid: {}", &theirs[..9]), "", "cut short"),
        (format!("guid: {theirs}\nTextureImporter:\n  maxTextureSize: 20"), ":4:", "cut short"),
        (
            format!("guid: {theirs}\nTextureImporter:\n  mipmaps:\n    mipMapMode: 0\n    linearTexture: 0\n"),
            ":6:",
            "cut short",
        ),
    ] {
        project.write("Assets/T.tga.meta", format!("fileFormatVersion: 2\n{text}"));
        let report = report_on_material(&project);
        assert!(report.contains(&format!("T.tga.meta{line}")) && report.contains(cause), "{report}");
    }
}

#[test]
fn a_merge_conflict_in_the_projects_own_files_is_named() {
    for name in
        ["ProjectSettings/ProjectVersion.txt", "ProjectSettings/QualitySettings.asset", "Packages/manifest.json"]
    {
        let project = Project::new();
        project.write(name, "<<<<<<< HEAD\n");
        let report = report_on_material(&project);
        assert!(report.contains(name.split_once('/').unwrap().1) && report.contains("merge conflict"), "{report}");
    }
}

#[test]
fn a_scene_that_lacks_an_object_is_refused() {
    let cut_short = object(1, 100, "m_Component: [{component: {fileID: 101}}]");
    assert_says(&Project::new().try_scene(&[cut_short]).unwrap_err(), &["cut short", "101"]);
    let cut_short = object(1001, 7, "m_Modification: {m_Modifications: []}");
    assert_says(&Project::new().try_scene(&[cut_short]).unwrap_err(), &["cut short", "prefab"]);
}

#[test]
fn parents_in_a_ring_are_refused() {
    let ring = [cube(100, "A", "m_Father: {fileID: 201}"), cube(200, "B", "m_Father: {fileID: 101}")];
    assert_says(&Project::new().try_scene(&ring).unwrap_err(), &["its own parent"]);
}

#[test]
fn a_binary_file_cut_anywhere_is_an_error() {
    for bytes in [15, 22].map(material_file) {
        assert!(litlab_unity::read_bytes(&bytes).is_ok());
        assert!((0..bytes.len()).all(|length| litlab_unity::read_bytes(&bytes[..length]).is_err()));
    }
}

#[test]
fn damaged_copies_of_the_example_project_give_errors_that_name_the_file() {
    let (example, project) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/unity-project"), Project::new());
    let paths = litlab_files::Walk::new(&litlab_files::Disk, example.as_ref(), &|_| true)
        .files
        .into_iter()
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter();
    let files: Vec<(String, Vec<u8>)> = paths
        .map(|path| (path.strip_prefix(example).unwrap().display().to_string(), std::fs::read(&path).unwrap()))
        .collect();
    for (name, whole) in &files {
        project.write(name, whole);
    }
    let errors_with = |name: &str, bytes: &[u8]| -> Vec<String> {
        project.write(name, bytes);
        let found = project.load("Assets/Scenes/Main.unity").map_or_else(|error| vec![error], |(_, found)| found);
        found.into_iter().filter(|found| found.is_error()).map(|error| error.message).collect()
    };
    // Shader code is not read here.
    for (name, whole) in files.iter().filter(|(name, _)| !name.contains("Shaders")) {
        for at in (0..whole.len()).step_by(whole.len() / 6 + 16) {
            let mut changed = whole.clone();
            changed[at] = b"\0-9{:\n\xff"[at % 7];
            errors_with(name, &changed);
            errors_with(name, &whole[..at]);
        }
        if !name.ends_with(".meta") && !name.ends_with(".txt") {
            let errors = errors_with(name, &whole[..20]);
            assert!(errors.concat().contains(name.rsplit(['/', '\\']).next().unwrap()), "{name}: {errors:?}");
        }
        assert_eq!(errors_with(name, whole), [""; 0]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_changed_binary_file_is_read_or_named(version in 14..=22_u32, changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = material_file(version);
        let length = bytes.len();
        changes.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        if let Err(error) = litlab_unity::read_bytes(&bytes) {
            prop_assert!(error.file().is_some());
        }
    }
}
