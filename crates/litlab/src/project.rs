//! The shaders that belong together: one compiler, and names for `UsePass` and `Fallback`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use litlab_compiler::{Compiler, Pipeline, PropertyKind, Shader, VersionSource, library};
use litlab_files::{Files, InputKind, split_part};
use litlab_scene::{RenderPipeline, ShaderRef};
use litlab_snippet::Completion;
use litlab_source::{Code, Diagnostic};
pub(crate) use litlab_unity::Home;
use litlab_unity::{BakedUses, GraphTexture, Player, PropertyType};

use crate::config::Config;
use crate::folders::{Folders, ShaderIndex};
use crate::graph::Graphs;
use crate::{CompileOptions, Error};

pub(crate) struct Project {
    pub home: Home,
    pub config: Config,
    pub pipeline: Pipeline,
    pub choice: Choice,
    pub folders: Folders,
    pub compiler: Compiler,
    pub graphs: Graphs,
    loaded: Mutex<BTreeMap<PathBuf, Arc<Shader>>>,
    /// Made when a name is first not found elsewhere.
    index: OnceLock<ShaderIndex>,
    /// The same for the other pipeline.
    twin: OnceLock<Arc<Project>>,
    /// Read when a shader is first checked.
    renderer: OnceLock<Option<litlab_lint::UrpRenderer>>,
    player: OnceLock<Player>,
    /// Read when a variant with baked light first fails.
    baked_uses: OnceLock<BakedUses>,
}

/// What is known of the pipeline before any shader or scene is read.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// By the caller.
    pub forced: Option<Pipeline>,
    /// By the project's settings.
    pub declared: Option<Pipeline>,
}

pub(crate) fn pipeline_named(named: RenderPipeline) -> Pipeline {
    if named == RenderPipeline::Urp { Pipeline::Urp } else { Pipeline::BuiltIn }
}

/// That of the Unity project that a file is in, or would be in.
pub fn project_pipeline(files: &dyn Files, file: &Path) -> Option<Pipeline> {
    litlab_unity::pipeline_of(&Home::of(files, file), files).map(pipeline_named)
}

impl Project {
    /// The project of a file, with the nearest `litlab.toml`.
    pub fn around(file: &Path, options: &CompileOptions, folders: Folders) -> Result<Arc<Self>, Error> {
        let files = &*folders.files;
        Ok(Arc::new(Self::new(Home::of(files, file), Config::around(files, file)?, options, folders)))
    }

    pub fn new(home: Home, config: Config, options: &CompileOptions, folders: Folders) -> Self {
        let defaults = litlab_compiler::Options::default();
        let declared = litlab_unity::pipeline_sharing(&home, &*folders.files, &folders.assets).map(pipeline_named);
        let (version, version_source) = match options.unity_version {
            Some(version) => (Some(version), VersionSource::User),
            None => match home.editor_version(&*folders.files).and_then(|text| text.parse().ok()) {
                Some(version) => (Some(version), VersionSource::Project),
                None => (None, VersionSource::None),
            },
        };
        let compile = litlab_compiler::Options {
            pipeline: options.pipeline.or(declared).unwrap_or_default(),
            include_dirs: [&options.include_dirs[..], &config.include_dirs].concat(),
            project_root: home.root().map(Path::to_owned),
            unity_includes: options.unity_includes.clone(),
            urp_library: options.urp_library.clone().unwrap_or(defaults.urp_library),
            defines: options.defines.clone(),
            unity_version: version.map_or(defaults.unity_version, crate::UnityVersion::macro_value),
            editor_version: version.map_or(defaults.editor_version, |version| version.0),
            version_source,
        };
        Self::compiling(home, config, folders, compile, Choice { forced: options.pipeline, declared })
    }

    fn compiling(
        home: Home,
        config: Config,
        folders: Folders,
        options: litlab_compiler::Options,
        choice: Choice,
    ) -> Self {
        let pipeline = options.pipeline;
        let compiler = Compiler::sharing(folders.files.clone(), folders.spellings.clone(), options);
        let (graphs, loaded, index, twin, renderer, player, baked_uses) = Default::default();
        Self {
            home,
            config,
            pipeline,
            choice,
            folders,
            compiler,
            graphs,
            loaded,
            index,
            twin,
            renderer,
            player,
            baked_uses,
        }
    }

    /// The same project with its shaders compiled for this pipeline.
    pub fn under(self: &Arc<Self>, pipeline: Pipeline) -> Arc<Self> {
        let twin = || Arc::new(self.afresh(pipeline));
        if pipeline == self.pipeline { self } else { self.twin.get_or_init(twin) }.clone()
    }

    /// The same project, with nothing loaded yet.
    pub fn afresh(&self, pipeline: Pipeline) -> Self {
        let options = litlab_compiler::Options { pipeline, ..self.compiler.options().clone() };
        Self::compiling(self.home.clone(), self.config.clone(), self.folders.clone(), options, self.choice)
    }

    /// The pipeline for a shader on its own. A Built-in project may hold shaders for URP, as packages for both do.
    pub fn pipeline_for(&self, shader: &ShaderRef) -> Pipeline {
        match shader {
            ShaderRef::File(path) if InputKind::Pasted.is_kind_of(path) => self.pipeline_for_pasted(path),
            _ if self.choice.forced.is_some() || self.pipeline == Pipeline::Urp => self.pipeline,
            _ => litlab_render::Shaders::find(self, shader).map_or(self.pipeline, |shader| self.intended_for(&shader)),
        }
    }

    /// A graph that has a target for each pipeline is drawn by URP, unless its project says otherwise.
    fn intended_for(&self, shader: &Shader) -> Pipeline {
        let is_urp_graph = self.choice.declared.is_none() && self.graphs.has_urp_target(shader.file.path());
        if is_urp_graph { Pipeline::Urp } else { shader.intended_pipeline() }
    }

    /// Takes any file for pasted text.
    pub fn pipeline_for_pasted(&self, path: &Path) -> Pipeline {
        let (file, number) = split_part(path);
        let text = self.compiler.read(&file).ok().filter(|_| self.choice.forced.is_none());
        text.and_then(|text| litlab_snippet::intended_pipeline(&text, number)).unwrap_or(self.pipeline)
    }

    /// Loads a shader on its own, and gives the project that it is compiled in. Neither keeps it.
    pub fn open(self: &Arc<Self>, path: &Path) -> io::Result<(Arc<Self>, Arc<Shader>)> {
        let pipeline = if InputKind::Pasted.is_kind_of(path) {
            self.pipeline_for_pasted(path)
        } else {
            let shader = self.load(path)?;
            if self.choice.forced.is_some()
                || self.pipeline == Pipeline::Urp
                || self.intended_for(&shader) == self.pipeline
            {
                return Ok((self.clone(), shader));
            }
            Pipeline::Urp
        };
        let project = self.under(pipeline);
        project.load(path).map(|shader| (project, shader))
    }

    /// What its pipeline asset and renderer mean for a shader, if it has them.
    pub fn urp_renderer(&self) -> Option<litlab_lint::UrpRenderer> {
        if self.pipeline != Pipeline::Urp || self.choice.declared != Some(Pipeline::Urp) {
            return None;
        }
        let settings = || litlab_unity::urp_settings_of(&self.home, &self.folders.files, &self.folders.assets);
        *self.renderer.get_or_init(|| settings().as_ref().map(crate::check::urp_renderer))
    }

    pub fn player(&self) -> Player {
        *self.player.get_or_init(|| Player::of(&self.home, &*self.folders.files))
    }

    pub fn baked_uses(&self) -> BakedUses {
        *self.baked_uses.get_or_init(|| BakedUses::of(&self.home, &*self.folders.files))
    }

    /// Whether its `litlab.toml` leaves a file out.
    pub fn excludes(&self, file: &Path) -> bool {
        self.config.excludes(&*self.folders.files, file)
    }

    /// The shaders and include files that have been asked for so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.compiler.paths()
    }

    /// Unlike [`Self::shader_at`], it does not keep the shader.
    pub fn load(&self, path: &Path) -> io::Result<Arc<Shader>> {
        match InputKind::of(path) {
            Some(InputKind::Pasted) => Ok(self.load_completed(&self.complete(path)?)),
            Some(InputKind::Graph) => self.load_graph(path),
            _ => self.compiler.open(path),
        }
    }

    /// Takes any file for pasted text.
    pub fn complete(&self, path: &Path) -> io::Result<Completion> {
        let (file, number) = split_part(path);
        Ok(litlab_snippet::complete(&self.compiler.read(&file)?, number, &self.compiler))
    }

    pub fn load_completed(&self, completion: &Completion) -> Arc<Shader> {
        self.compiler.load_made(&completion.file, completion.diagnostics.clone())
    }

    pub fn shader_at(&self, path: &Path) -> io::Result<Arc<Shader>> {
        let loaded = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shader) = loaded().get(path) {
            return Ok(shader.clone());
        }
        let shader = self.load(path)?;
        Ok(loaded().entry(path.to_owned()).or_insert(shader).clone())
    }

    fn index(&self) -> &BTreeMap<String, PathBuf> {
        self.index.get_or_init(|| self.folders.shaders(&self.home))
    }

    fn shader_named(&self, name: &str) -> Result<Arc<Shader>, Diagnostic> {
        let loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let at_hand = loaded.values().find(|shader| shader.name == name).cloned();
        drop(loaded);
        if let Some(shader) = self.compiler.builtin(name).or(at_hand) {
            return Ok(shader);
        }
        if let Some(path) = self.index().get(name) {
            return self.shader_at(path).map_err(|cause| unreadable(path, &cause));
        }
        if library::lacks_shader(name) {
            let message = format!("litlab lacks Unity's built-in shader \"{name}\"");
            return Err(Diagnostic::error(Code::Unsupported, message));
        }
        let unknown = Diagnostic::error(Code::UnknownShader, format!("there is no shader named \"{name}\""));
        let mut known: Vec<&str> = library::shader_names().collect();
        known.extend(self.index().keys().map(String::as_str));
        Err(match litlab_source::nearest(name, known) {
            Some(near) => unknown.with_help(format!("did you mean \"{near}\"?")),
            None => unknown,
        })
    }
}

pub(crate) fn unreadable(path: &Path, cause: &io::Error) -> Diagnostic {
    let code = match cause.kind() {
        io::ErrorKind::NotFound => Code::MissingFile,
        io::ErrorKind::FileTooLarge => Code::Limit,
        _ => Code::UnreadableFile,
    };
    Diagnostic::error(code, format!("cannot read `{}`: {cause}", path.display())).in_file(path)
}

impl litlab_render::Shaders for Project {
    fn find(&self, shader: &ShaderRef) -> Result<Arc<Shader>, Diagnostic> {
        match shader {
            ShaderRef::File(path) => self.shader_at(path).map_err(|cause| unreadable(path, &cause)),
            ShaderRef::Name(name) => self.shader_named(name),
            ShaderRef::Missing => Err(Diagnostic::error(Code::UnknownShader, "the material's shader is missing")),
        }
    }
}

impl litlab_unity::Shaders for Project {
    fn pipeline(&self) -> RenderPipeline {
        if self.pipeline == Pipeline::Urp { RenderPipeline::Urp } else { RenderPipeline::BuiltIn }
    }

    /// A shader that cannot be found has none, and is reported when it is drawn.
    fn property_type(&self, shader: &ShaderRef, name: &str) -> Option<PropertyType> {
        Some(match litlab_render::Shaders::find(self, shader).ok()?.property(name)?.kind {
            PropertyKind::Float | PropertyKind::Range { .. } => PropertyType::Float,
            PropertyKind::Integer => PropertyType::Integer,
            PropertyKind::Color | PropertyKind::Vector => PropertyType::Vector,
            PropertyKind::Texture(_) => PropertyType::Texture,
        })
    }

    fn file_of(&self, name: &str) -> Option<PathBuf> {
        if self.compiler.builtin(name).is_some() { None } else { self.index().get(name).cloned() }
    }

    fn graph_textures(&self, graph: &Path) -> Vec<GraphTexture> {
        self.shader_at(graph).map(|_| self.graphs.textures(graph)).unwrap_or_default()
    }
}
