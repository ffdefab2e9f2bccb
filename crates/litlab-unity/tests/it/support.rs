//! A project in a temporary folder, and the text of the objects in its files.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use litlab_scene::{Assets, Material, Object, RenderPipeline, Result, Scene, ShaderRef, Texture, Value};
use litlab_source::Diagnostic;
use litlab_unity::{Home, PropertyType, Reader, Shaders, pipeline_of};

pub const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
pub const CUBE: &str = "{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}";
pub const DEFAULT_MATERIAL: &str = "{fileID: 10303, guid: 0000000000000000f000000000000000, type: 0}";

/// Every shader has the same properties.
struct Declarations(RenderPipeline);

impl Shaders for Declarations {
    fn pipeline(&self) -> RenderPipeline {
        self.0
    }

    fn property_type(&self, _: &ShaderRef, name: &str) -> Option<PropertyType> {
        (name == "_MainTex").then_some(PropertyType::Texture)
    }

    fn file_of(&self, _: &str) -> Option<PathBuf> {
        None
    }
}

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.10f1\n");
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    /// A file under `Assets`, with a `.meta` file that ends in `importer`.
    pub fn asset(&self, name: &str, contents: impl AsRef<[u8]>, importer: &str) -> PathBuf {
        self.write(&format!("Assets/{name}.meta"), format!("fileFormatVersion: 2\nguid: {}\n{importer}", guid(name)));
        self.write(&format!("Assets/{name}"), contents)
    }

    pub fn text_asset(&self, name: &str, objects: &[String]) -> PathBuf {
        self.asset(name, HEADER.to_owned() + &objects.concat(), "")
    }

    pub fn pipeline(&self) -> Option<RenderPipeline> {
        let files: Arc<dyn litlab_files::Files> = Arc::new(litlab_files::Disk);
        pipeline_of(&Home::UnityProject(self.0.path().into()), &*files)
    }

    /// Under the pipeline that the project chooses.
    pub fn read<T>(&self, read: impl FnOnce(Reader, &mut Assets) -> Result<T>) -> Result<(T, Vec<Diagnostic>)> {
        let mut assets = Assets::new(Arc::new(litlab_files::Disk));
        let shaders = Declarations(self.pipeline().unwrap_or(RenderPipeline::BuiltIn));
        Ok((read(Reader::new(&shaders), &mut assets)?, assets.take_warnings()))
    }

    pub fn load(&self, name: &str) -> Result<(Scene, Vec<Diagnostic>)> {
        self.read(|mut reader, assets| reader.scene(&self.path(name), None, assets))
    }

    /// A scene of `objects` and a camera.
    pub fn try_scene(&self, objects: &[String]) -> Result<(Scene, Vec<Diagnostic>)> {
        let camera = game_object(9000, "Camera", "m_LocalPosition: {x: 0, y: 0, z: -10}")
            + &component(20, 9000, "m_ClearFlags: 2; m_Depth: -1");
        self.text_asset("Main.unity", &[object(104, 9999, "m_Fog: 0"), camera, objects.concat()]);
        self.load("Assets/Main.unity")
    }

    /// The same, which must give no diagnostics.
    #[track_caller]
    pub fn scene(&self, objects: &[String]) -> Scene {
        let (scene, diagnostics) = self.try_scene(objects).unwrap();
        assert_eq!(messages(&diagnostics), [""; 0]);
        scene
    }
}

pub fn guid(name: &str) -> String {
    format!("{:032x}", xxhash_rust::xxh64::xxh64(name.as_bytes(), 0))
}

pub fn reference(file: &str, id: i64) -> String {
    format!("{{fileID: {id}, guid: {}, type: 2}}", guid(file))
}

/// `fields` are separated by semicolons.
pub fn object(class: i32, id: i64, fields: &str) -> String {
    format!("--- !u!{class} &{id}\nObject:\n  {}\n", fields.replace("; ", "\n  "))
}

/// Its transform has the next ID.
pub fn game_object(id: i64, name: &str, transform: &str) -> String {
    object(1, id, &format!("m_Name: {name}"))
        + &object(4, id + 1, &format!("m_GameObject: {{fileID: {id}}}; {transform}"))
}

/// Its ID is the sum of its class and its game object's ID.
pub fn component(class: i32, holder: i64, fields: &str) -> String {
    object(class, holder + i64::from(class), &format!("m_GameObject: {{fileID: {holder}}}; {fields}"))
}

pub fn shape(id: i64, name: &str, transform: &str, mesh: &str, material: &str) -> String {
    game_object(id, name, transform)
        + &component(33, id, &format!("m_Mesh: {mesh}"))
        + &component(23, id, &format!("m_Materials: [{material}]"))
}

pub fn cube(id: i64, name: &str, transform: &str) -> String {
    shape(id, name, transform, CUBE, DEFAULT_MATERIAL)
}

/// Each change is a target in `source`, a path, and a value or reference. `more` are further fields of the modification.
pub fn instance(id: i64, source: &str, changes: &[(i64, &str, &str)], more: &str) -> String {
    let change = |&(target, path, value): &(i64, &str, &str)| {
        let (value, object) = if value.starts_with('{') { ("''", value) } else { (value, "{fileID: 0}") };
        let target = reference(source, target);
        format!("{{target: {target}, propertyPath: '{path}', value: {value}, objectReference: {object}}}")
    };
    let changes = changes.iter().map(change).collect::<Vec<_>>().join(", ");
    let source = reference(source, 100100000);
    object(1001, id, &format!("m_Modification: {{m_Modifications: [{changes}], {more}}}; m_SourcePrefab: {source}"))
}

/// One with the Standard shader.
pub fn material(properties: &str) -> String {
    let shader = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";
    object(21, 2100000, &format!("m_Shader: {shader}; m_SavedProperties:; {properties}"))
}

pub fn with_material(project: &Project) -> Material {
    let scene = project.scene(&[shape(100, "Box", "", CUBE, &reference("A.mat", 2100000))]);
    Material::clone(&scene.objects[0].materials[0])
}

pub fn textured(file: &str, id: i64) -> String {
    material(&format!("  m_TexEnvs: [{{_MainTex: {{m_Texture: {}, m_Scale: {{x: 2, y: 3}}}}}}]", reference(file, id)))
}

pub fn texture(project: &Project, file: &str, id: i64) -> Texture {
    project.text_asset("A.mat", &[textured(file, id)]);
    let Value::Texture { texture, tiling, .. } = &with_material(project).properties["_MainTex"] else { panic!() };
    assert_eq!(*tiling, Vec2::new(2.0, 3.0));
    texture.clone().unwrap()
}

pub fn number(material: &Material, name: &str) -> f64 {
    let Value::Numbers(numbers) = &material.properties[name] else { panic!("{name} is no number") };
    numbers[0]
}

/// The text of a `.meta` file's importer, from fields that are separated by semicolons.
pub fn importer(kind: &str, fields: &str) -> String {
    format!("{kind}Importer:\n  {}\n", fields.replace("; ", "\n  "))
}

pub fn names(scene: &Scene) -> Vec<&str> {
    let mut names: Vec<_> = scene.objects.iter().map(|object| object.name.as_str()).collect();
    names.sort_unstable();
    names
}

pub fn named<'a>(scene: &'a Scene, name: &str) -> &'a Object {
    scene.objects.iter().find(|object| object.name == name).unwrap_or_else(|| panic!("no object is named {name}"))
}

pub fn messages(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(|found| found.message.as_str()).collect()
}

#[track_caller]
pub fn assert_at(object: &Object, expected: [f32; 3]) {
    let found = object.transform.transform_point3(Vec3::ZERO);
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{} is at {found}", object.name);
}

#[track_caller]
pub fn assert_says(diagnostic: &Diagnostic, words: &[&str]) {
    assert!(words.iter().all(|word| diagnostic.message.contains(word)), "{}", diagnostic.message);
}
