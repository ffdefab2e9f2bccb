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
    let paths = ignore::Walk::new(example).flatten().map(ignore::DirEntry::into_path).filter(|path| path.is_file());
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
