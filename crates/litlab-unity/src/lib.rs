//! Reads Unity projects into litlab scenes. Nothing here writes a file or reads shader code.
//!
//! - `serialized` turns Unity's text and binary files into one kind of [`Value`](serialized::Value) tree.
//! - `project` finds a file's project, its settings, and the file behind each GUID.
//! - `import` makes meshes, textures, materials and prefabs from references to them.
//! - `scene` flattens a hierarchy of game objects into a [`Scene`].
//!
//! Only a fault in the file that was asked for stops a load. Whatever else is missing, damaged or not supported is
//! recorded in the [`Assets`], and the rest is loaded.

mod fuzzing;
mod import;
mod limits;
mod project;
mod scene;
mod serialized;

use std::collections::BTreeMap;
use std::path::Path;

use litlab_scene::{Assets, ColorSpace, ImportSettings, Material, ModelSettings, Result, Scene, ShaderRef, UnityFiles};

#[doc(hidden)]
pub use crate::fuzzing::read_bytes;
use crate::import::{Importer, meta};
pub use crate::project::Home;
use crate::project::Project;

/// Whether a shader has a texture property. Materials keep the textures of their earlier shaders, which need not be loaded.
pub type HasTexture<'a> = &'a dyn Fn(&ShaderRef, &str) -> bool;

/// Reads Unity's files, and keeps what it learns of their projects.
pub struct Reader<'a> {
    has_texture: HasTexture<'a>,
    projects: BTreeMap<Home, Project>,
}

impl<'a> Reader<'a> {
    pub fn new(has_texture: HasTexture<'a>) -> Self {
        Self { has_texture, projects: BTreeMap::new() }
    }

    /// A `.unity` or `.prefab` file. Without a camera, its objects are framed for a picture of `size`.
    pub fn scene(&mut self, path: &Path, size: Option<[u32; 2]>, assets: &mut Assets) -> Result<Scene> {
        scene::load(&mut self.importer(path, assets), path, size)
    }

    /// That of the project in which a file lies; Gamma outside any.
    pub fn color_space(&mut self, file: &Path, assets: &mut Assets) -> ColorSpace {
        self.importer(file, assets).settings().color_space
    }

    fn importer<'b>(&'b mut self, file: &Path, assets: &'b mut Assets) -> Importer<'b> {
        let project = self.projects.entry(Home::of(file)).or_insert_with_key(|home| Project::open(home, file, assets));
        Importer::new(project, assets, self.has_texture)
    }
}

impl UnityFiles for Reader<'_> {
    fn material(&mut self, path: &Path, assets: &mut Assets) -> Result<Material> {
        let mut importer = self.importer(path, assets);
        let material = importer.material_file(path);
        importer.report_skipped(path);
        material
    }

    fn texture_settings(&mut self, picture: &Path, assets: &mut Assets) -> Result<Option<ImportSettings>> {
        Ok(meta::read(picture, assets)?.as_ref().map(meta::texture_settings))
    }

    fn model_settings(&mut self, model: &Path, assets: &mut Assets) -> Result<Option<ModelSettings>> {
        Ok(meta::read(model, assets)?.as_ref().map(meta::model_settings))
    }
}
