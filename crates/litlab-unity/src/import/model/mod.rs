//! Model files as Unity presents them: a prefab, with meshes and materials that can be referred to.

mod ids;
mod lod;
mod materials;
mod objects;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use litlab_scene::{Mesh, Model, ModelMaterial, Result, about, extension, invalid_asset};
use rustc_hash::FxHashMap;

use self::ids::Ids;
use super::{Importer, builtin, meta, model_settings, no_object, urp_stock};
use crate::serialized::{FileId, Object, Value};

pub struct ImportedModel {
    /// Its game objects and their components.
    pub objects: Vec<Object>,
    path: PathBuf,
    model: Arc<Model>,
    /// The fields of its `.meta` file.
    importer: Value,
    meshes: FxHashMap<FileId, Arc<Mesh>>,
    /// Their names in the model.
    materials: FxHashMap<FileId, String>,
    /// Read when one is first needed.
    own_materials: OnceCell<Result<Vec<ModelMaterial>>>,
}

impl ImportedModel {
    pub fn mesh(&self, id: FileId) -> Result<Arc<Mesh>> {
        // Importers name meshes in different ways, but with only one there can be no doubt.
        let only = || if self.meshes.len() == 1 { self.meshes.values().next() } else { None };
        self.meshes.get(&id).or_else(only).cloned().ok_or_else(|| no_object(&self.path, id))
    }
}

impl Importer<'_> {
    pub(super) fn model(&mut self, path: &Path) -> Result<Rc<ImportedModel>> {
        let import = |this: &mut Self, path: &PathBuf| {
            let importer = meta::read(path, this.assets)?.unwrap_or_default();
            let model = this.assets.model(path, &model_settings::read(&importer))?;
            this.skipped.add_settings(model_settings::unapplied(&importer), path);
            if model.has_smoothing_groups && model_settings::wants_smoothing_groups(&importer) {
                this.skipped.add_settings(["normalSmoothingSource"], path);
            }
            let default_material = if this.is_urp() {
                urp_stock::default_material()
            } else {
                Value::pointing_to(Some(builtin::EXTRA_RESOURCES), builtin::DEFAULT_MATERIAL)
            };
            let objects::Built { objects, meshes, materials } =
                objects::build(&model, path, &importer, Ids::new(&importer), default_material)?;
            // Other formats may hold only bones or animation.
            if meshes.is_empty() && extension(path) == "obj" {
                return Err(about(path, invalid_asset("it has no faces")));
            }
            let (path, own_materials) = (path.clone(), OnceCell::new());
            Ok(Rc::new(ImportedModel { objects, path, model, importer, meshes, materials, own_materials }))
        };
        self.cached(|importer| &mut importer.models, path.to_owned(), import)
    }
}
