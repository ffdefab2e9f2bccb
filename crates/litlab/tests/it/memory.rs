//! Loading, drawing, checking and fixing with no disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab::files::{Files, Memory, Walk};
use litlab::{CheckOptions, Code, Host, LoadOptions, Workers};

use crate::harness::Fixture;

const SHADER: &str = r#"Shader "Tinted" {
    Properties { _Color ("", Color) = (1, 0.5, 0.25, 1) }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "..\LIB\tint.cginc"
        float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
        float4 frag() : SV_Target { return tint(); }
        ENDCG
    } }
}"#;
const INCLUDE: &str = "float4 _Color;\nfloat4 tint() { return _Color * 0.8; }";

fn host(files: &Arc<Memory>) -> Host {
    Host::new(files.clone(), Workers::start(None).unwrap())
}

fn project(include: &str) -> Arc<Memory> {
    Arc::new(Memory::from_iter([("光照/shaders/a.shader", SHADER), ("光照/lib/Tint.cginc", include)]))
}

fn small() -> LoadOptions {
    Fixture::new().options
}

fn centre(host: &Host, input: &str) -> [u8; 3] {
    let scene = host.load(input, &small()).unwrap();
    let rendering = host.renderer(Default::default()).unwrap().render(&scene).unwrap();
    assert_eq!(rendering.diagnostics, []);
    let [r, g, b, _] = rendering.picture.to_rgba8()[16 * 32 + 16];
    [r, g, b]
}

#[test]
fn a_shader_with_an_include_is_drawn_and_checked() {
    let files = project(INCLUDE);
    let host = host(&files);
    // 0.8, 0.4 and 0.2 of 255.
    assert_eq!(centre(&host, "光照/shaders/a.shader"), [204, 102, 51]);
    assert_eq!(host.check(&["光照"], &Default::default()).unwrap()[0].diagnostics, []);

    files.insert("光照/lib/Tint.cginc", INCLUDE.replace("return _Color", "return _Colour"));
    let found = host.check(&["光照"], &Default::default()).unwrap().remove(0).diagnostics;
    let places: Vec<_> =
        found.iter().map(|it| (it.code, it.file(), it.location.as_ref().unwrap().line_and_column())).collect();
    assert_eq!(places, [(Code::UnknownName, Some(Path::new("光照/lib/Tint.cginc")), (2, 24))]);
}

#[test]
fn a_scene_finds_its_model_and_a_shader_by_its_name() {
    let files = project(INCLUDE);
    files.insert("光照/shaders/face.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\nf 3 2 1\n");
    let scene = "camera.position = [0, 0, -3]\nobjects = [{ mesh = 'Face.OBJ', shader = 'Tinted' }]";
    files.insert("光照/shaders/a.toml", scene);
    assert_eq!(centre(&host(&files), "光照/shaders/a.toml"), [204, 102, 51]);
}

#[test]
fn a_fix_is_written_to_memory() {
    let files = project(&INCLUDE.replace("0.8;", "0.8；"));
    let mut options = CheckOptions::default();
    options.fix = true;
    assert_eq!(host(&files).check(&["光照"], &options).unwrap()[0].fixed.len(), 1);
    assert_eq!(files.read("光照/lib/Tint.cginc".as_ref()).unwrap(), INCLUDE.as_bytes());
}

#[test]
fn a_file_on_the_disk_is_out_of_reach() {
    let fixture = Fixture::new().file("tint.cginc", INCLUDE);
    let shader = SHADER.replace("..\\LIB\\tint.cginc", &fixture.path("tint.cginc").to_string_lossy());
    let reports = host(&Arc::new(Memory::from_iter([("a.shader", shader)]))).check(&["a.shader"], &Default::default());
    assert_eq!(reports.unwrap()[0].diagnostics[0].code, Code::MissingInclude);
}

#[test]
fn a_unity_project_is_drawn_as_it_is_from_the_disk() {
    let (disk, root) = (Host::on_disk(Workers::start(None).unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")));
    let root = root.join("../../examples/unity-project");
    let paths = Walk::new(&**disk.files(), &root, &|_| true).files;
    let inner = |path: &PathBuf| path.strip_prefix(&root).unwrap().to_owned();
    let memory = host(&Arc::new(paths.iter().map(|path| (inner(path), std::fs::read(path).unwrap())).collect()));
    let scene = paths.iter().find(|path| path.extension().is_some_and(|end| end == "unity")).unwrap();
    let [from_disk, from_memory] = [(disk, scene.clone()), (memory, inner(scene))].map(|(host, input)| {
        host.renderer(Default::default()).unwrap().render(&host.load(input, &small()).unwrap()).unwrap()
    });
    assert_eq!(from_memory.diagnostics.len(), from_disk.diagnostics.len());
    assert!(from_memory.picture == from_disk.picture);
}
