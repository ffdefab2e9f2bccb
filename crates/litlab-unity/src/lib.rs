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
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_files::{Files, InputKind};
use litlab_scene::{
    Assets, ColorSpace, ImportSettings, Material, ModelSettings, RenderPipeline, Result, Scene, ShaderRef, Texture,
    UnityFiles, Urp,
};

#[doc(hidden)]
pub use crate::fuzzing::read_bytes;
use crate::import::{Importer, NewShader, ShaderTextures, Skipped, User, meta, model_settings, texture_settings};
pub use crate::project::{BakedUses, Home, Indexes, Player, assets_around};
use crate::project::{Pipeline, Project, Settings, has_meta};
use crate::serialized::Value;

/// What must be known of shader code to read a material.
pub trait Shaders {
    /// The one that they are compiled for.
    fn pipeline(&self) -> RenderPipeline {
        RenderPipeline::BuiltIn
    }

    /// Materials keep the entries of their earlier shaders, which may have used a name for another type.
    fn property_type(&self, shader: &ShaderRef, name: &str) -> Option<PropertyType>;

    /// The project's shader of this name.
    fn file_of(&self, name: &str) -> Option<PathBuf>;

    /// The textures that the Shader Graph in this file chooses. A shader has its own in its `.meta` file.
    fn graph_textures(&self, _graph: &Path) -> Vec<GraphTexture> {
        Vec::new()
    }
}

#[derive(Clone, Debug)]
pub struct GraphTexture {
    pub property: String,
    pub guid: String,
    pub file_id: i64,
    /// Whether no material can replace it.
    pub is_fixed: bool,
}

/// A material saves each type in a list of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyType {
    Float,
    Integer,
    /// Or a colour.
    Vector,
    Texture,
}

/// Reads Unity's files, and keeps what it learns of their projects.
pub struct Reader<'a> {
    shaders: &'a dyn Shaders,
    projects: BTreeMap<Home, Project>,
    indexes: Arc<Indexes>,
    camera: Option<&'a str>,
    new_shader: Option<&'a ShaderRef>,
}

impl<'a> Reader<'a> {
    pub fn new(shaders: &'a dyn Shaders) -> Self {
        Self { shaders, projects: BTreeMap::new(), indexes: Arc::default(), camera: None, new_shader: None }
    }

    /// Spares the search of a project that another reader has made.
    #[must_use]
    pub fn sharing(self, indexes: Arc<Indexes>) -> Self {
        Self { indexes, ..self }
    }

    /// Names the camera that will draw. Under URP, its renderer and its volumes become the scene's.
    #[must_use]
    pub fn through(self, camera: Option<&'a str>) -> Self {
        Self { camera, ..self }
    }

    /// Names a shader for which the saved materials of a scene's objects are read, in place of their own.
    #[must_use]
    pub fn switching_to(self, new_shader: Option<&'a ShaderRef>) -> Self {
        Self { new_shader, ..self }
    }

    /// A `.unity` or `.prefab` file. Without a camera, its objects are framed for a picture of `size`.
    pub fn scene(&mut self, path: &Path, size: Option<[u32; 2]>, assets: &mut Assets) -> Result<Scene> {
        let (camera, new_shader) = (self.camera, self.new_shader.map(|shader| self.with_textures(shader, assets)));
        let mut importer = self.importer(path, assets);
        importer.new_shader = new_shader.as_ref();
        scene::load(&mut importer, path, size, camera)
    }

    /// The materials of all components in a `.unity` or `.prefab` file, whether or not litlab would draw them.
    pub fn all_materials(&mut self, path: &Path, assets: &mut Assets) -> Result<Vec<Arc<Material>>> {
        /// What a `.mat` file calls its material. A collider's `m_Material` is of another kind.
        const MATERIAL_ID: i64 = 2_100_000;
        let mut importer = self.importer(path, assets);
        let (objects, _) = importer.expanded(path)?;
        let is_material = |slot: &&Value| slot.reference().is_some_and(|reference| reference.id == MATERIAL_ID);
        let slots =
            objects.iter().flat_map(|it| it.fields["m_Materials"].list().iter().chain([&it.fields["m_Material"]]));
        Ok(slots.filter(is_material).map(|slot| importer.material(slot, User { name: "", file: path })).collect())
    }

    /// That of the project in which a file lies; outside any, Gamma for Built-in and Linear for URP.
    pub fn color_space(&mut self, file: &Path, assets: &mut Assets) -> ColorSpace {
        self.importer(file, assets).settings().color_space
    }

    fn with_textures(&mut self, shader: &ShaderRef, assets: &mut Assets) -> NewShader {
        NewShader { shader: shader.clone(), textures: self.shader_textures(shader, assets) }
    }

    fn shader_textures(&mut self, shader: &ShaderRef, assets: &mut Assets) -> ShaderTextures {
        let path = match shader {
            ShaderRef::File(path) => Some(path.clone()),
            ShaderRef::Name(name) => self.shaders.file_of(name),
            ShaderRef::Missing => None,
        };
        let may_have_any = |path: &PathBuf| InputKind::Graph.is_kind_of(path) || has_meta(&**assets.files(), path);
        let Some(path) = path.filter(may_have_any) else { return ShaderTextures::default() };
        let mut importer = self.importer(&path, assets);
        let textures = importer.shader_textures(shader, &path, |_| false);
        importer.report_skipped(&path);
        textures
    }

    fn importer<'b>(&'b mut self, file: &Path, assets: &'b mut Assets) -> Importer<'b> {
        let drawing = self.shaders.pipeline();
        let project = self
            .projects
            .entry(Home::of(&**assets.files(), file))
            .or_insert_with_key(|home| Project::open(home, file, drawing, self.indexes.clone(), assets));
        Importer::new(project, assets, self.shaders)
    }
}

impl UnityFiles for Reader<'_> {
    fn pipeline(&self) -> RenderPipeline {
        self.shaders.pipeline()
    }

    fn apply_pipeline_asset(&mut self, scene: &mut Scene, file: &Path, assets: &mut Assets) {
        if self.shaders.pipeline() == RenderPipeline::Urp {
            let mut importer = self.importer(file, assets);
            scene::start_from_pipeline_asset(scene, &mut importer);
            importer.report_skipped(file);
        }
    }

    fn material(&mut self, path: &Path, new_shader: Option<&ShaderRef>, assets: &mut Assets) -> Result<Material> {
        let new_shader = new_shader.map(|shader| self.with_textures(shader, assets));
        let mut importer = self.importer(path, assets);
        importer.note_other_pipeline();
        let material = importer.material_file(path, new_shader.as_ref());
        importer.report_skipped(path);
        material
    }

    fn default_textures(&mut self, shader: &ShaderRef, assets: &mut Assets) -> BTreeMap<String, Texture> {
        self.shader_textures(shader, assets).textures
    }

    fn texture_settings(&mut self, picture: &Path, assets: &mut Assets) -> Result<Option<ImportSettings>> {
        settings_beside(picture, assets, texture_settings::read, texture_settings::unapplied)
    }

    fn model_settings(&mut self, model: &Path, assets: &mut Assets) -> Result<Option<ModelSettings>> {
        settings_beside(model, assets, model_settings::read, model_settings::unapplied)
    }
}

/// The pipeline that a project's settings choose. Outside a project, or without its settings, there is none.
/// Built-in stands in for any that litlab lacks.
pub fn pipeline_of(home: &Home, files: &dyn Files) -> Option<RenderPipeline> {
    pipeline_sharing(home, files, &Indexes::default())
}

/// The same, and it spares a [`Reader`] with these indexes the search for the pipeline's asset.
pub fn pipeline_sharing(home: &Home, files: &dyn Files, indexes: &Indexes) -> Option<RenderPipeline> {
    let is_urp = matches!(Settings::pipeline(home, files, indexes)?, Pipeline::Urp(_));
    Some(if is_urp { RenderPipeline::Urp } else { RenderPipeline::BuiltIn })
}

/// What a URP project's pipeline asset and default renderer say, without the materials of features or a word of faults.
pub fn urp_settings_of(home: &Home, files: &Arc<dyn Files>, indexes: &Arc<Indexes>) -> Option<Urp> {
    struct NoShaders;
    impl Shaders for NoShaders {
        fn pipeline(&self) -> RenderPipeline {
            RenderPipeline::Urp
        }

        fn property_type(&self, _: &ShaderRef, _: &str) -> Option<PropertyType> {
            None
        }

        fn file_of(&self, _: &str) -> Option<PathBuf> {
            None
        }
    }
    let mut assets = Assets::new(files.clone());
    let project = Project::open(home, &home.root()?.join("Assets"), RenderPipeline::Urp, indexes.clone(), &mut assets);
    scene::urp_settings(&mut Importer::new(&project, &mut assets, &NoShaders))
}

fn settings_beside<Settings>(
    asset: &Path,
    assets: &mut Assets,
    read: fn(&Value) -> Settings,
    unapplied: fn(&Value) -> Vec<&'static str>,
) -> Result<Option<Settings>> {
    let Some(importer) = meta::read(asset, assets)? else { return Ok(None) };
    let mut skipped = Skipped::default();
    skipped.add_settings(unapplied(&importer), asset);
    skipped.into_warnings().for_each(|warning| assets.warn(warning.in_file(asset)));
    Ok(Some(read(&importer)))
}
