//! Binary files, written here from the format's description.

use litlab_scene::ShaderRef;
use litlab_source::Code;

use crate::support::*;

/// Depth, type, name and width. Arrays are those of the type `Array`, and align after themselves.
type Node = (u8, &'static str, &'static str, i32);

const MATERIAL: [Node; 16] = [
    (0, "Material", "Base", -1),
    (1, "PPtr<Shader>", "m_Shader", 12),
    (2, "int", "m_FileID", 4),
    (2, "SInt64", "m_PathID", 8),
    (1, "int", "m_CustomRenderQueue", 4),
    (1, "UnityPropertySheet", "m_SavedProperties", -1),
    (2, "map", "m_Floats", -1),
    (3, "Array", "Array", -1),
    (4, "int", "size", 4),
    (4, "pair", "data", -1),
    (5, "string", "first", -1),
    (6, "Array", "Array", -1),
    (7, "int", "size", 4),
    (7, "char", "data", 1),
    (5, "float", "second", 4),
    (1, "bool", "m_DoubleSidedGI", 1),
];

fn int(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

fn type_tree(version: u32) -> Vec<u8> {
    let (mut nodes, mut names) = (Vec::new(), Vec::new());
    for (depth, kind, name, width) in MATERIAL {
        let is_array = kind == "Array";
        nodes.extend([1, 0, depth, is_array.into()]);
        for text in [kind, name] {
            // The table of common names has `Array` at 49.
            nodes.extend(int(if text == "Array" { 1 << 31 | 49 } else { names.len() }));
            names.extend(text.bytes().chain([0]));
        }
        nodes.extend([width.to_le_bytes(), int(0), int(if is_array { 0x4000 } else { 0 })].concat());
        nodes.extend(&[0; 8][..if version >= 19 { 8 } else { 0 }]);
    }
    [&int(MATERIAL.len())[..], &int(names.len()), &nodes, &names].concat()
}

/// A material in queue 2450 whose `_Gloss` is 20, with the shader of the GUID `1032…`.
pub fn material_file(version: u32) -> Vec<u8> {
    let shader = [&int(1)[..], &4_800_000_i64.to_le_bytes()].concat();
    let data = [&shader[..], &int(2450), &int(1), &int(6), b"_Gloss\0\0", &20.0_f32.to_le_bytes(), &[1]].concat();
    let zeros = |count: usize, present: bool| vec![0; if present { count } else { 0 }];
    let mut file = zeros(if version >= 22 { 48 } else { 20 }, true);
    file.extend([&b"5.3.1f1\0"[..], &int(0), &[1], &int(1), &int(21)].concat());
    file.extend([zeros(1, version >= 16), zeros(2, version >= 17), zeros(16, true), type_tree(version)].concat());
    file.extend([&zeros(4, version >= 21)[..], &int(1)].concat());
    file.resize(file.len().next_multiple_of(4), 0);
    file.extend([&2_100_000_i64.to_le_bytes()[..], &int(0), &zeros(4, version >= 22), &int(data.len())].concat());
    file.extend(if version < 16 { &[21, 0, 0, 0, 21, 0][..] } else { &[0; 4] });
    file.extend([zeros(2, version < 17), zeros(1, matches!(version, 15 | 16))].concat());
    file.extend([&int(0)[..], &int(1), &[0], &[0x01, 0x23].repeat(8), &int(3), &[0]].concat());
    let start = (file.len() as u32).to_be_bytes();
    file[8..12].copy_from_slice(&version.to_be_bytes());
    file[if version >= 22 { 36..40 } else { 12..16 }].copy_from_slice(&start);
    [file, data].concat()
}

#[test]
fn each_version_from_unity_5_to_unity_6_is_read() {
    let project = Project::new();
    project.write("Assets/S.shader.meta", format!("guid: {}\n", "1032".repeat(8)));
    for version in 14..=22 {
        project.asset("A.mat", material_file(version), "");
        let scene = project.scene(&[shape(100, "Box", "", CUBE, &reference("A.mat", 2100000))]);
        let material = &scene.objects[0].materials[0];
        assert!(matches!(&material.shader, ShaderRef::File(path) if path.ends_with("S.shader")), "{version}");
        assert!(matches!(&material.properties["_Gloss"], litlab_scene::Value::Numbers(gloss) if gloss == &[20.0]));
        assert_eq!(material.queue, Some(2450));
    }
}

#[test]
fn an_older_version_is_unsupported() {
    let error = litlab_unity::read_bytes(&material_file(9)).unwrap_err();
    assert_eq!(error.code, Code::Unsupported);
    assert_says(&error, &["version 9"]);
}
