//! Model files as Unity presents them: a prefab, with meshes and materials that can be referred to.

mod ids;
mod objects;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use litlab_scene::{Material, Mesh, Model, ModelMaterial, Result, about, extension, invalid_asset, stem};
use rustc_hash::FxHashMap;

use self::ids::Ids;
use super::{Importer, User, meta, no_object};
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
}

impl ImportedModel {
    pub fn mesh(&self, id: FileId) -> Result<Arc<Mesh>> {
        // Importers name meshes in different ways, but with only one there can be no doubt.
        let only = || self.meshes.values().next().filter(|_| self.meshes.len() == 1);
        self.meshes.get(&id).or_else(only).cloned().ok_or_else(|| no_object(&self.path, id))
    }
}

impl Importer<'_> {
    pub(super) fn model(&mut self, path: &Path) -> Result<Rc<ImportedModel>> {
        let import = |this: &mut Self, path: &PathBuf| {
            let importer = meta::read(path, this.assets)?.unwrap_or_default();
            let model = this.assets.model(path, &meta::model_settings(&importer))?;
            let objects::Built { objects, meshes, materials } =
                objects::build(&model, path, &importer, Ids::new(&importer))?;
            // Other formats may hold only bones or animation.
            if meshes.is_empty() && extension(path) == "obj" {
                return Err(about(path, invalid_asset("it has no faces")));
            }
            Ok(Rc::new(ImportedModel { objects, path: path.clone(), model, importer, meshes, materials }))
        };
        self.cached(|importer| &mut importer.models, path.to_owned(), import)
    }

    /// The material that the importer's settings put in place of the model's own, or else one made from that.
    pub(super) fn model_material(&mut self, path: &Path, id: FileId) -> Result<Arc<Material>> {
        let model = self.model(path)?;
        let name = model.materials.get(&id).ok_or_else(|| no_object(path, id))?;
        let own = model.model.materials.iter().find(|material| material.name == *name);
        let options = &model.importer["materials"];
        let is_embedded = options["materialLocation"].flag_or(false);
        let file_names = material_file_names(options, name, own, path);
        let index = self.project.index();
        match file_names.iter().filter(|_| !is_embedded).find_map(|name| index.nearest_named(name, path)) {
            Some(file) => self.material_file(file).map(Arc::new),
            None => Ok(Arc::new(self.embedded_material(name, own, path))),
        }
    }

    fn embedded_material(&mut self, name: &str, own: Option<&ModelMaterial>, model: &Path) -> Material {
        use litlab_scene::Value::{Numbers, Texture};
        let mut material = Material { name: name.to_owned(), ..Material::default() };
        let Some(own) = own else { return material };
        material.properties.insert("_Color".into(), Numbers(own.color.as_dvec4().to_array().into()));
        if let Some(picture) =
            own.picture.as_ref().and_then(|picture| self.project.index().nearest_named(picture, model))
        {
            let texture = self.picture(picture);
            let texture = self.or_report(texture, "a texture", User { name, file: model });
            material.properties.insert("_MainTex".into(), Texture { texture, tiling: Vec2::ONE, offset: Vec2::ZERO });
        }
        material
    }
}

/// What the importer calls the `.mat` file that it extracts or searches for, best first.
fn material_file_names(options: &Value, name: &str, own: Option<&ModelMaterial>, model: &Path) -> Vec<String> {
    let after_picture = own.and_then(|own| own.picture.as_ref()).map(|picture| stem(Path::new(picture)));
    let after_model = format!("{}-{name}", stem(model));
    let stems = match options["materialName"].count() {
        0 => [after_picture, Some(name.to_owned())],
        1 => [Some(name.to_owned()), None],
        2 => [Some(after_model), None],
        _ => [after_picture, Some(after_model)],
    };
    stems
        .into_iter()
        .flatten()
        .map(|stem| format!("{}.mat", stem.replace(|c| "/\\:*?\"<>|".contains(c), "_")))
        .collect()
}
