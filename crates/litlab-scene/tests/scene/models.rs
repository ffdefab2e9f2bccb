//! OBJ, FBX and glTF files.

use std::fmt::Write;
use std::sync::Arc;

use glam::Vec3;
use litlab_frame::Attribute;
use litlab_scene::*;
use proptest::prelude::*;

use crate::support::*;

fn load(name: &str, bytes: impl AsRef<[u8]>, settings: &ModelSettings) -> Result<Arc<Mesh>> {
    on_disk().mesh(&Folder::new().write(name, bytes), settings)
}

fn mesh(name: &str, bytes: impl AsRef<[u8]>) -> Arc<Mesh> {
    load(name, bytes, &ModelSettings::default()).unwrap()
}

#[test]
fn obj_is_mirrored_and_split_by_material() {
    let mesh = mesh("a.OBJ", format!("\u{feff}{}", TWO_MATERIALS.replace('\n', "\r\n")));
    assert_eq!(
        triangles(&mesh, Attribute::Position)[0],
        [[0.0; 3], [-2.0, 1.0, 0.0], [-2.0, 0.0, 0.0]].map(Vec3::from)
    );
    assert_eq!((mesh.geometry.vertex_count(), mesh.sub_meshes.as_slice()), (4, &[0..3, 3..6][..]));
    assert_eq!(mesh.geometry.attributes[&Attribute::Tangent][0], [-1.0, 0.0, 0.0, -1.0]);
    assert_consistent(&mesh);
}

#[test]
fn obj_keeps_vertex_colours_and_its_own_normals() {
    let mesh = mesh("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nvn 3 0 4\nf 1//1 2//1 3//1\n");
    assert_eq!(triangles(&mesh, Attribute::Color)[0], [Vec3::X, Vec3::Z, Vec3::Y]);
    assert_near(vectors(&mesh, Attribute::Normal)[0], [-0.6, 0.0, 0.8]);
}

#[test]
fn obj_faces_may_differ_in_what_they_list() {
    let mesh = mesh("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 1 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\nf 2 4 3\n");
    assert_eq!(triangles(&mesh, Attribute::Normal), [[Vec3::Z; 3]; 2]);
    assert_eq!(triangles(&mesh, Attribute::TexCoord(0))[1], [Vec3::ZERO; 3]);
}

#[test]
fn edges_past_the_smoothing_angle_stay_sharp() {
    for (degrees, smoothing_angle, vertices) in [(59f32, 60.0, 4), (61.0, 60.0, 6), (61.0, 90.0, 4)] {
        let (z, x) = degrees.to_radians().sin_cos();
        let hinge = format!("v 0 0 0\nv 0 1 0\nv -1 0 0\nv {x} 0 {z}\nf 1 2 3\nf 2 1 4\n");
        let mesh = load("a.obj", hinge, &ModelSettings { smoothing_angle, ..Default::default() }).unwrap();
        assert_eq!(mesh.geometry.vertex_count(), vertices);
        let (sine, cosine) = if vertices == 4 { (degrees / 2.0).to_radians().sin_cos() } else { (0.0, 1.0) };
        assert_near(vectors(&mesh, Attribute::Normal)[0], [sine, 0.0, cosine]);
    }
}

/// A triangle in centimetres, on a child of a node that is moved and turned.
const FBX: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
Objects:  {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 {
            a: 0,0,0,100,0,0,0,100,0
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::Arm", "Null" {
        Properties70:  {
            P: "Lcl Translation", "Lcl Translation", "", "A",300,0,0
            P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90
        }
    }
    Model: 3, "Model::Hand", "Mesh" {
    }
}
Connections:  {
    C: "OO",2,0
    C: "OO",3,2
    C: "OO",1,3
}
"#;

#[test]
fn fbx_keeps_its_nodes_and_converts_its_unit() {
    let model = on_disk().model(&Folder::new().write("a.fbx", FBX), &ModelSettings::default()).unwrap();
    let nodes: Vec<_> = model.nodes.iter().map(|node| (node.name.as_str(), node.parent)).collect();
    assert_eq!(nodes, [("Arm", None), ("Hand", Some(0))]);
    assert_eq!(model.nodes[1].mesh.as_ref().unwrap().name, "Hand");
    assert_near(model.nodes[0].position, [-3.0, 0.0, 0.0]);
    let [_, b, c] = triangles(&model.merged("a").unwrap(), Attribute::Position)[0];
    assert_near(b, [-2.0, 0.0, 0.0]);
    assert_near(c, [-3.0, 1.0, 0.0]);

    let settings =
        ModelSettings { scale: 2.0, use_file_scale: false, normals: VectorSource::None, ..Default::default() };
    let mesh = load("a.fbx", FBX, &settings).unwrap();
    assert_near(mesh.bounds.extents, [100.0, 100.0, 0.0]);
    assert_eq!(mesh.geometry.attributes.len(), 1);
}

/// A strip of two triangles with byte UVs, shown once plain and once mirrored. The buffer's keys are left open.
fn gltf(buffer: &str) -> (String, Vec<u8>) {
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0, "children": [1]}}, {{"mesh": 0, "scale": [-1, 1, 1], "translation": [0, 5, 0]}}],
        "meshes": [{{"primitives": [{{"mode": 5, "attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}}}]}}],
        "accessors": [
            {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}},
            {{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 64, "byteStride": 16}}], "buffers": [{{{buffer} "byteLength": 64}}]}}"#
    );
    let vertex = |[x, y]: [u8; 2]| {
        [f32::from(x).to_le_bytes(), f32::from(y).to_le_bytes(), [0; 4], [255 * x, 255 - 255 * y, 0, 0]]
    };
    (json, [[0, 0], [1, 0], [0, 1], [1, 1]].map(vertex).as_flattened().concat())
}

fn glb() -> Vec<u8> {
    let (json, buffer) = gltf("");
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = word(28 + json.len() + buffer.len());
    [b"glTF", &word(2)[..], &total, &word(json.len()), b"JSON", json.as_bytes(), &word(64), b"BIN\0", &buffer].concat()
}

#[test]
fn gltf_is_the_same_from_any_container() {
    use base64::prelude::*;
    let folder = Folder::new();
    let (beside, buffer) = gltf(r#""uri": "my%20data.bin","#);
    let (inline, _) =
        gltf(&format!(r#""uri": "data:application/octet-stream;base64,{}","#, BASE64_STANDARD.encode(&buffer)));
    folder.write("my data.bin", buffer);
    for path in [folder.write("a.gltf", beside), folder.write("b.gltf", inline), folder.write("c.glb", glb())] {
        let mesh = on_disk().mesh(&path, &ModelSettings::default()).unwrap();
        assert_eq!((mesh.bounds.center, mesh.bounds.extents), (Vec3::new(0.0, 3.0, 0.0), Vec3::new(1.0, 3.0, 0.0)));
        for (point, uv) in vectors(&mesh, Attribute::Position).into_iter().zip(vectors(&mesh, Attribute::TexCoord(0))) {
            assert_near(uv, point.abs() % 5.0);
        }
        assert_consistent(&mesh);
    }
}

#[test]
fn bad_models_are_explained() {
    let (json, _) = gltf(&format!(r#""uri": "data:;base64,{}==","#, "A".repeat(86)));
    let required = json.replace("\"scenes\"", r#""extensionsRequired": ["KHR_draco_mesh_compression"], "scenes""#);
    for (name, text, code, words) in [
        ("a.obj", "hello".into(), "invalid-asset", "a.obj"),
        ("a.obj", "v 0 0 0\nf 1 2 3\n".into(), "invalid-asset", "damaged"),
        ("a.fbx", FBX[..200].to_owned(), "invalid-asset", "damaged"),
        ("a.blend", String::new(), "unsupported", ".fbx"),
        ("a.gltf", required, "unsupported", "KHR_draco_mesh_compression"),
        ("a.gltf", json.replace("\"count\": 4", "\"count\": 4000000000"), "limit", "MAX_MESH_TRIANGLES"),
        ("a.gltf", json.replace("\"count\": 4", "\"count\": 5"), "invalid-asset", "cut short"),
        ("a.gltf", json.replace("\"children\": [1]", "\"children\": [0]"), "invalid-asset", "tree"),
        ("a.gltf", json.replace("\"POSITION\": 0", "\"POSITION\": 9"), "invalid-asset", "does not hold"),
    ] {
        let error = load(name, text, &ModelSettings::default()).unwrap_err();
        assert!(error.code == code && error.message.contains(words), "{error}");
    }
}

/// Runs the reference implementation of MikkTSpace over a mesh, and keeps the largest difference.
struct Comparison<'a> {
    mesh: &'a Mesh,
    worst: f32,
}

impl Comparison<'_> {
    fn at(&self, attribute: Attribute, face: usize, corner: usize) -> glam::Vec4 {
        self.mesh.geometry.attributes[&attribute][self.mesh.geometry.indices[3 * face + corner] as usize].into()
    }
}

impl bevy_mikktspace::Geometry for Comparison<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.geometry.indices.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.at(Attribute::Position, face, corner).truncate().into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.at(Attribute::Normal, face, corner).truncate().into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.at(Attribute::TexCoord(0), face, corner).truncate().truncate().into()
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, face: usize, corner: usize) {
        let ours = self.at(Attribute::Tangent, face, corner);
        self.worst = self.worst.max(ours.distance(space.unwrap().tangent_encoded().into()));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tangents_are_those_of_mikktspace(jitter in prop::collection::vec(prop::array::uniform3(-0.2f32..0.2), 25)) {
        // A bumpy sheet whose texture is mirrored about its middle.
        let mut obj = String::new();
        for (at, [height, u, v]) in jitter.into_iter().enumerate() {
            let (x, y) = ((at % 5) as f32, (at / 5) as f32);
            writeln!(obj, "v {x} {y} {height}\nvt {} {}", (x - 2.0).abs() + u, y + v).unwrap();
        }
        for a in (1..20).filter(|at| at % 5 != 0) {
            writeln!(obj, "f {a}/{a} {0}/{0} {1}/{1} {2}/{2}", a + 1, a + 6, a + 5).unwrap();
        }
        let mut comparison = Comparison { mesh: &mesh("a.obj", obj), worst: -1.0 };
        bevy_mikktspace::generate_tangents(&mut comparison).unwrap();
        prop_assert!((0.0..1e-4).contains(&comparison.worst), "{}", comparison.worst);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_model_is_refused_or_sound(
        file in 0..3usize,
        changes in prop::collection::vec((any::<usize>(), prop::sample::select(&b"01259-e, \n\0\xFF"[..])), 1..3),
        cut in prop::option::weighted(0.2, any::<usize>()),
    ) {
        let (name, bytes) = &[("a.obj", TWO_MATERIALS.into()), ("a.fbx", FBX.into()), ("a.glb", glb())][file];
        match load(name, damaged(bytes, &changes, cut), &ModelSettings::default()) {
            Ok(mesh) => {
                let count = mesh.geometry.vertex_count();
                prop_assert!(mesh.geometry.attributes.values().all(|values| values.len() == count));
                prop_assert!(mesh.geometry.indices.iter().all(|&index| (index as usize) < count));
            }
            // The wording that a caught panic has.
            Err(error) => prop_assert!(!error.message.ends_with("the file is damaged"), "{error}"),
        }
    }
}
