//! The many ways to write an OBJ file.

use std::sync::Arc;

use glam::Vec3;
use litlab_files::Disk;
use litlab_frame::Attribute;
use litlab_scene::*;

use crate::support::*;

const POINTS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn model(text: &str) -> Arc<Model> {
    Assets::new(Arc::new(Disk)).model(&Folder::new().write("a.obj", text), &ModelSettings::default()).unwrap()
}

#[test]
fn every_spelling_of_a_triangle_gives_the_same_one() {
    let utf16 = format!("\u{feff}{POINTS}f 1 2 3\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("{POINTS}f -3 -2 -1\nv 9 9 9\n"),
        format!("f 1 2 3\n{POINTS}"),
        format!("{POINTS}f 1 2 3\n").replace('\n', "\r"),
        format!("{POINTS}f 1 \\\r\n 2\\\n3 # 4\n"),
        format!("{POINTS}\tf  +1// 2/\t3\nl 1 2 3\np 1\nf 1 2\ncurv 0 1\n\0"),
        "v 0. -0 .0 1\nv 1e 0 0\nv 0 +10E-1 1e-400\nf 1 2 3\n".into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (mesh, _) = load_mesh("a.obj", &bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(triangles(&mesh, Attribute::Position), [[Vec3::ZERO, Vec3::Y, Vec3::NEG_X]], "{text}");
    }
}

#[test]
fn groups_become_nodes_and_materials_sub_meshes() {
    let lines = "f 1 2 3|o ignored|usemtl red|g left  arm # comment|g left  arm|f 1 2 3|usemtl sky blue|f 1 2 3|\
        usemtl red|f 1 2 3|usemtl|f 1 2 3|g wire|l 1 2|g unused|p|g left  arm|usemtl sky blue|f 1 2 3|";
    let model = model(&format!("{POINTS}{}", lines.replace('|', "\n")));
    let describe = |node: &ModelNode| {
        let sub_meshes = node.mesh.iter().flat_map(|mesh| &mesh.sub_meshes);
        format!("{}: {:?}", node.name, node.materials.iter().zip(sub_meshes).collect::<Vec<_>>())
    };
    let expected = [
        r#": [("", 0..3)]"#,
        r#"left  arm: [("red", 0..9), ("sky blue", 9..12)]"#,
        "wire: []",
        r#"left  arm: [("sky blue", 0..3)]"#,
    ];
    assert_eq!(model.nodes.iter().map(describe).collect::<Vec<_>>(), expected);
    assert!(!model.has_smoothing_groups);
    assert!(self::model(&format!("{POINTS}s 1\nf 1 2 3\n")).has_smoothing_groups);
}

#[test]
fn colours_come_after_a_position_or_in_zbrush_comments() {
    for text in [
        "v 0 0 0 1 0 0.2\nv 1 0 0 0 1 0 0.4\nv 0 1 0\nf 1 2 3\n".into(),
        format!("{POINTS}#MRGB ffff0033\n#MRGB 6600FF00\nf 1 2 3\n"),
    ] {
        let (mesh, _) = load_mesh("a.obj", text).unwrap();
        assert_eq!(mesh.geometry.attributes[&Attribute::Color], [[1.0, 0.0, 0.2, 1.0], [0.0; 4], [0.0, 1.0, 0.0, 0.4]]);
    }
}

#[test]
fn infinity_and_nan_may_be_spelled_as_c_libraries_print_them() {
    let (mesh, _) =
        load_mesh("a.obj", format!("{POINTS}vt -1.#INF00 -1.#IND00\nvt nan(ind) inf\nf 1/1 2/2 3/2\n")).unwrap();
    let uvs = format!("{:?}", &vectors(&mesh, Attribute::TexCoord(0))[..2]);
    assert_eq!(uvs, "[Vec3(-inf, NaN, 0.0), Vec3(NaN, inf, 0.0)]");
}

#[test]
fn each_fault_has_its_line() {
    for (line, reason) in [
        ("v 1 2,5 3", "needs 3 numbers"),
        ("vt 1", "needs 2 numbers"),
        ("v 1 2 3 red 0 0", "colour"),
        ("f 0 1 2", "no vertex `0`"),
        ("f 1 2 -4", "no vertex `-4`"),
        ("l 1 99999999999", "no vertex `99999999999`"),
        ("f 1/1 2/1 3/1", "`1/1` needs a `vt`"),
        ("f 1/2 2/2 3/3\nvt 0 0", "do not exist"),
        ("f 1//2 2//2 3//2\nvn 0 0 1", "do not exist"),
        ("mtllib", "names no file"),
    ] {
        let error = load_mesh("a.obj", format!("{POINTS}{line}\nv 0 0 1\n")).unwrap_err().to_string();
        assert!(error.contains("a.obj:4:") && error.contains(reason), "{error}");
    }
}

#[test]
fn too_many_groups_are_refused_before_they_are_made() {
    let error = load_mesh("a.obj", "g\nf\n".repeat(2_100_000)).unwrap_err();
    assert!(error.message.contains("MAX_MODEL_MEMORY_BYTES"), "{error}");
}
