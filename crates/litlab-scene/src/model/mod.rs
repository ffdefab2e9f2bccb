//! Model files, imported as Unity imports them: X is negated and the winding reversed.

mod accessor;
mod fbx;
mod fbx_skin;
mod gltf;
mod merge;
mod normals;
mod tangents;
mod vertices;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec3};
use litlab_frame::{Attribute, Geometry};
use litlab_source::{Diagnostic, UNSUPPORTED};

use crate::assets::about;
use crate::paths::{extension, folder_of};
use crate::{Assets, Color, Mesh, Result};

/// The settings of Unity's model importer that change the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSettings {
    pub scale: f32,
    /// Whether an FBX file's own unit is converted to metres.
    pub use_file_scale: bool,
    pub normals: VectorSource,
    pub tangents: VectorSource,
    /// In degrees. Calculated normals keep an edge sharp when its faces differ by more.
    pub smoothing_angle: f32,
}

/// Where normals or tangents come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorSource {
    /// From the file, and calculated if it has none.
    Import,
    Calculate,
    None,
}

impl Default for ModelSettings {
    fn default() -> Self {
        let (normals, tangents) = (VectorSource::Import, VectorSource::Import);
        Self { scale: 1.0, use_file_scale: true, normals, tangents, smoothing_angle: 60.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    /// Each comes after its parent. There may be several roots.
    pub nodes: Vec<ModelNode>,
    /// Those of an FBX file.
    pub materials: Vec<ModelMaterial>,
}

#[derive(Clone, Debug)]
pub struct ModelMaterial {
    pub name: String,
    pub color: Color,
    /// The file name of its diffuse texture.
    pub picture: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    /// Relative to the parent, as are the rotation and scale.
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub visible: bool,
    /// Nodes that are instances of one mesh share it.
    pub mesh: Option<Arc<Mesh>>,
    /// The name of each sub-mesh's material; empty where it has none.
    pub materials: Vec<String>,
    /// Whether the mesh has a skin or blend shapes.
    pub is_deformed: bool,
    /// The node of each of the skin's bones.
    pub bones: Vec<usize>,
}

impl ModelNode {
    pub fn local_transform(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// Converts from the file's right-handed space and units.
    fn into_unity_space(self, unit: f32) -> Self {
        let [x, y, z, w] = self.rotation.to_array();
        let position = self.position * Vec3::new(-unit, unit, unit);
        Self { position, rotation: Quat::from_xyzw(x, -y, -z, w), ..self }
    }
}

pub(crate) fn import(assets: &mut Assets, path: &Path, settings: &ModelSettings) -> Result<Model> {
    let bytes = assets.read(path)?;
    let model = match extension(path).as_str() {
        "fbx" => fbx::import(&bytes, ufbx::FileFormat::Fbx, settings),
        "obj" => fbx::import(&bytes, ufbx::FileFormat::Obj, settings),
        "gltf" | "glb" => gltf::import(assets, &bytes, folder_of(path), settings),
        _ => Err(Diagnostic::error(UNSUPPORTED, "litlab reads models from .obj, .fbx, .gltf and .glb files only")),
    };
    model.map_err(|error| about(path, error))
}

/// Turns right-handed geometry in the file's units into a mesh, with normals and tangents as the settings say.
fn finish_mesh(
    name: &str,
    mut geometry: Geometry,
    sub_meshes: Vec<Range<u32>>,
    unit: f32,
    settings: &ModelSettings,
) -> Mesh {
    if settings.normals != VectorSource::Import {
        geometry.attributes.remove(&Attribute::Normal);
    }
    if settings.tangents != VectorSource::Import || !geometry.attributes.contains_key(&Attribute::Normal) {
        geometry.attributes.remove(&Attribute::Tangent);
    }
    vertices::transform(&mut geometry, Mat4::from_scale(Vec3::new(-unit, unit, unit)));
    vertices::weld(&mut geometry);
    if settings.normals != VectorSource::None {
        if !geometry.attributes.contains_key(&Attribute::Normal) {
            normals::calculate(&mut geometry, settings.smoothing_angle);
        }
        if settings.tangents != VectorSource::None && !geometry.attributes.contains_key(&Attribute::Tangent) {
            tangents::calculate(&mut geometry);
        }
    }
    Mesh { sub_meshes, ..Mesh::new(name, geometry) }
}

fn add_sub_mesh(geometry: &mut Geometry, indices: impl IntoIterator<Item = u32>) -> Range<u32> {
    let start = geometry.indices.len() as u32;
    geometry.indices.extend(indices);
    start..geometry.indices.len() as u32
}
