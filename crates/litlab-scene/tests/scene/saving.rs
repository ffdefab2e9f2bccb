//! From a scene back to text.

use std::sync::Arc;

use glam::Vec3;
use litlab_scene::*;
use proptest::prelude::*;

use crate::support::*;

pub const FULL_SCENE: &str = "
color_space = 'linear'
size = [64, 32]
shadow_cascades = [0.25]
skybox = { panorama = 'maps/a.png', properties._MainTex.tiling = [2, 1] }
camera = { position = [1, 2, 3], rotation = [10, 20, 30], orthographic_size = 2, hdr = true }
cameras = [{ name = 'Top', rotation = [90, 0, 0] }]
ambient = { sky = '#ff0000', intensity = 0.5 }
fog = { mode = 'exp', density = 0.2 }
globals = { _Rows = [[1, 2], [3, 4]], _Inf = inf }
lights = [{ type = 'spot', range = 3, shadows = 'soft', cookie = 'maps/a.png', culling_mask = [2], mode = 'mixed', shadowmask_channel = 2 }]
lightmap_encoding = 'rgbm'
mixed_lighting = 'shadowmask'
subtractive_shadow_color = [1, 0, 0]
lightmaps = [{ color = 'maps/a.png', direction = 'maps/a.png', shadowmask = 'maps/a.png' }]
reflection_probes = [
    { cubemap = 'maps/a.png', size = [1, 2, 3], offset = [0, 1, 0], importance = 2, box_projection = true },
    { type = 'baked', position = [1, 0, 0], resolution = 32, hdr = false, far = 9, culling_mask = [1] },
]
effects = [{ shader = 'a.shader', pass = 0 }]
[[objects]]
mesh = 'm.obj'
lightmap = 0
lightmap_offset = [0.5, 0]
reflection_probes = 'simple'
probe_anchor = [1, 2, 3]
static = true
topology = 'lines'
shader = 'Standard'
rotation = [0, 45, 0]
scale = [1, -2, 1]
materials = [{ keywords = ['A'] }, 'a.shader']
properties = { _T = { texture = 'maps/a.png', tiling = [2, 3], wrap = 'mirror', shape = 'array' }, _C = [1, 0, 0] }
";

pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.shader", "");
    folder.write("m.obj", TWO_MATERIALS);
    folder.picture("maps/a.png", [4, 2], |x, y| [x as u8, y as u8, 0, 255]);
    folder
}

#[test]
fn a_saved_scene_loads_the_same() {
    let folder = folder();
    let scene = folder.scene(FULL_SCENE).unwrap();
    assert_survives_saving(&folder, &scene);
    assert!(scene.to_toml(&litlab_files::Disk, &folder.path().join("maps")).unwrap().contains("mesh = \"../m.obj\""));
}

pub fn assert_survives_saving(folder: &Folder, scene: &Scene) {
    let text = scene.to_toml(&litlab_files::Disk, folder.path()).unwrap();
    // Locations differ, and nothing else may.
    let described = |scene: &Scene| {
        let lines = format!("{scene:#.4?}").replace("-0.0000", "0.0000");
        lines.lines().filter(|line| !line.contains("scene.toml:")).collect::<Vec<_>>().join("\n")
    };
    let again = folder.scene(&text).unwrap();
    let (before, after) = (described(scene), described(&again));
    assert_eq!(before.lines().zip(after.lines()).find(|(before, after)| before != after), None, "{text}");
}

#[test]
fn built_in_pictures_and_one_shader_of_a_text_keep_their_names() {
    let folder = Folder::new();
    folder.write("notes.md", "");
    let text = "sample_textures = true\n[[objects]]\nshader = 'notes.md#2'\nproperties._Tex = 'Bumps'";
    let saved = folder.scene(text).unwrap().to_toml(&litlab_files::Disk, folder.path()).unwrap();
    for line in ["sample_textures = true", "shader = \"notes.md#2\"", "texture = \"bumps\""] {
        assert!(saved.contains(line), "{saved}");
    }
}

#[test]
fn defaults_are_left_out() {
    assert_eq!(Scene::default().to_toml(&litlab_files::Disk, "".as_ref()).unwrap(), "version = 1\n");
}

#[test]
fn a_mesh_without_a_file_is_refused() {
    let mesh = Arc::new(Mesh::new("Terrain", Default::default()));
    let error = Scene::preview(Arc::default(), mesh, [8, 8]).to_toml(&litlab_files::Disk, "".as_ref()).unwrap_err();
    assert!(error.code == "unsupported" && error.message.contains("Terrain"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn euler_angles_undo_euler_rotation(angles in prop::array::uniform3(prop_oneof![-360.0f32..360.0, Just(90.0), Just(-90.0)])) {
        let rotation = euler_rotation(angles.into());
        for axis in Vec3::AXES {
            assert_near(euler_rotation(euler_angles(rotation)) * axis, rotation * axis);
        }
    }
}
