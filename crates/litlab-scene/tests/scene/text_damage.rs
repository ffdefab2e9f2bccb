//! Text files that were cut short, or hold a merge conflict.

use litlab_source::Diagnostic;

use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";

#[track_caller]
fn assert_names(error: &Diagnostic, place: &str, cause: &str) {
    let text = format!("{error} {:?}", error.help);
    assert!(text.contains(place) && text.contains(cause), "{text}");
}

#[test]
fn any_marker_of_a_merge_conflict_is_named_with_its_line() {
    for marker in ["<<<<<<< HEAD", "=======", ">>>>>>> theirs"] {
        for (name, start) in [("a.obj", "v 0 0 0"), ("a.gltf", "{"), ("a.fbx", "; FBX 7.4.0 project file")] {
            let error = load_mesh(name, format!("{start}\r\n{marker}\r\n")).unwrap_err();
            assert_names(&error, &format!("{name}:2:"), "merge conflict");
        }
        assert_names(
            &Folder::new().scene(format!("time = 1\n{marker}\n")).unwrap_err(),
            "scene.toml:2:",
            "merge conflict",
        );
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    assert_names(&load_mesh("a.obj", format!("{TRIANGLE}v 1 2")).unwrap_err(), "a.obj:5:", "cut short");
    assert_names(&load_mesh("a.gltf", "{\n\"asset\": {\"vers").unwrap_err(), "a.gltf:2:", "cut short");
    assert_names(&Folder::new().scene("time = 1\nsize = [4,").unwrap_err(), "scene.toml:2:", "cut short");
    for (last_line, warnings) in [("f 1/1 2/1 3/1", 0), ("f 1/1 2/1 3", 1), ("f 1 2", 1)] {
        let (_, found) = load_mesh("a.obj", format!("{TRIANGLE}f 1 2 3\n{last_line}")).unwrap();
        assert_eq!(found.iter().filter(|warning| warning.contains("cut short")).count(), warnings, "{last_line}");
    }
}

#[test]
fn a_face_with_an_unknown_vertex_has_its_line() {
    assert_names(&load_mesh("a.obj", format!("{TRIANGLE}f 1 2 7\n")).unwrap_err(), "a.obj:5:", "no vertex `7`");
}
