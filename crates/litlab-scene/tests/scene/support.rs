//! A temporary folder of files to load, and ways to look at what was loaded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use litlab_frame::{Attribute, Texels};
use litlab_scene::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub fn on_disk() -> Assets {
    Assets::new(std::sync::Arc::new(litlab_files::Disk))
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// A PNG whose row 0 is the top.
    pub fn picture(&self, name: &str, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> PathBuf {
        let path = self.write(name, []);
        image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(pixel(x, y))).save(&path).unwrap();
        path
    }

    pub fn scene(&self, text: impl AsRef<[u8]>) -> Result<Scene> {
        Loader::new(&mut on_disk(), &mut NoUnityFiles).scene_file(&self.write("scene.toml", text))
    }

    /// The texture that this inline table gives.
    pub fn texture(&self, keys: &str) -> Result<Texture> {
        self.scene(format!("globals._T = {{ {keys} }}")).map(|scene| texture_of(&scene.globals["_T"]).clone())
    }
}

pub fn scene(text: &str) -> Scene {
    Folder::new().scene(text).unwrap()
}

/// A model file as one mesh, and the messages of its warnings.
pub fn load_mesh(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Arc<Mesh>, Vec<String>)> {
    let mut assets = on_disk();
    let mesh = assets.mesh(&Folder::new().write(name, bytes), &ModelSettings::default())?;
    Ok((mesh, assets.take_warnings().into_iter().map(|warning| warning.message).collect()))
}

pub fn load_picture(extension: &str, bytes: &[u8]) -> Result<Texture> {
    on_disk().texture(&[Folder::new().write(&format!("a.{extension}"), bytes)], &ImportSettings::default())
}

pub fn set(scene: &mut Scene, name: &str, value: &str) -> Result<()> {
    Loader::new(&mut on_disk(), &mut NoUnityFiles).set(scene, name, value)
}

pub fn numbers(value: &Value) -> &[f64] {
    let Value::Numbers(numbers) = value else { panic!("{value:?} is not numbers") };
    numbers
}

pub fn texture_of(value: &Value) -> &Texture {
    let Value::Texture { texture: Some(texture), .. } = value else { panic!("{value:?} is not a texture") };
    texture
}

pub fn texels(texture: &Texture, level: usize) -> &[[u8; 4]] {
    let Texels::Rgba8(texels) = &texture.data.levels[level] else { panic!("the texture is HDR") };
    texels
}

pub fn vectors(mesh: &Mesh, attribute: Attribute) -> Vec<Vec3> {
    mesh.geometry.attributes[&attribute].iter().map(|value| Vec3::from_slice(value)).collect()
}

/// One attribute at the corners of each triangle.
pub fn triangles(mesh: &Mesh, attribute: Attribute) -> Vec<[Vec3; 3]> {
    let values = vectors(mesh, attribute);
    mesh.geometry.indices.as_chunks().0.iter().map(|triangle| triangle.map(|at| values[at as usize])).collect()
}

/// Checks that front faces are on the side of the normals, and that tangent frames follow u and v.
pub fn assert_consistent(mesh: &Mesh) {
    let [points, normals, uvs] =
        [Attribute::Position, Attribute::Normal, Attribute::TexCoord(0)].map(|attribute| triangles(mesh, attribute));
    for (at, [a, b, c]) in points.into_iter().enumerate() {
        let (e, f, s, t) = (b - a, c - a, uvs[at][1] - uvs[at][0], uvs[at][2] - uvs[at][0]);
        let area = s.x * t.y - s.y * t.x;
        let (along_u, along_v) = ((e * t.y - f * s.y) / area, (f * s.x - e * t.x) / area);
        for (corner, normal) in normals[at].into_iter().enumerate() {
            let tangent =
                mesh.geometry.attributes[&Attribute::Tangent][mesh.geometry.indices[3 * at + corner] as usize];
            let (direction, sign) = (Vec3::from_slice(&tangent), tangent[3]);
            assert!(e.cross(f).normalize().dot(normal) > 0.9, "{} triangle {at} faces away", mesh.name);
            assert!(direction.is_normalized() && direction.dot(normal).abs() < 1e-4);
            assert!(direction.dot(along_u) > 0.0, "{} triangle {at}: u", mesh.name);
            assert!(normal.cross(direction).dot(along_v) * sign > 0.0, "{} triangle {at}: v", mesh.name);
        }
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 2e-4), "{found} is not {expected}");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// `bytes` with some replaced, and perhaps cut short.
pub fn damaged(bytes: &[u8], changes: &[(usize, u8)], cut: Option<usize>) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let length = bytes.len();
    changes.iter().for_each(|&(at, byte)| bytes[at % length] = byte);
    bytes.truncate(cut.map_or(length, |cut| cut % length));
    bytes
}

/// Two triangles facing +Z, each with a material of its own.
pub const TWO_MATERIALS: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
    usemtl red\nf 1/1 2/2 3/3\nusemtl blue\nf 1/1 3/3 4/4\n";
