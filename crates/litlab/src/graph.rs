//! Shader Graphs in a project: the files that they refer to, and what their shaders cannot say.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use litlab_compiler::{Pipeline, Shader};
use litlab_graph::{Assets, DefaultTexture, Request, Translation};
use litlab_scene::{folder_of, relative};
use litlab_source::{Code, Diagnostic, SourceFile};
use litlab_unity::GraphTexture;

use crate::Scene;
use crate::project::Project;

#[derive(Default)]
pub(crate) struct Graphs {
    /// A node that is worked out even if nothing uses it.
    shown: Option<String>,
    /// Of each graph that has been loaded.
    facts: Mutex<BTreeMap<PathBuf, Facts>>,
}

struct Facts {
    textures: Vec<DefaultTexture>,
    shown: Vec<String>,
    has_urp_target: bool,
}

impl Graphs {
    fn facts(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Facts>> {
        self.facts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_urp_target(&self, graph: &Path) -> bool {
        self.facts().get(graph).is_some_and(|facts| facts.has_urp_target)
    }

    pub fn textures(&self, graph: &Path) -> Vec<GraphTexture> {
        let textures = self.facts().get(graph).map(|facts| facts.textures.clone()).unwrap_or_default().into_iter();
        textures
            .map(|DefaultTexture { property, guid, file_id, is_fixed }| GraphTexture {
                property,
                guid,
                file_id,
                is_fixed,
            })
            .collect()
    }
}

impl Project {
    pub(crate) fn load_graph(&self, path: &Path) -> io::Result<Arc<Shader>> {
        let request = Request {
            prefers_built_in: self.pipeline == Pipeline::BuiltIn,
            version: self.compiler.known_urp_version(),
            shown: self.graphs.shown.as_deref(),
        };
        let Translation { file, diagnostics, textures, shown, has_urp_target } =
            litlab_graph::translate(&self.compiler.read(path)?, request, &Around { project: self, graph: path });
        self.graphs.facts().insert(path.to_owned(), Facts { textures, shown, has_urp_target });
        Ok(self.compiler.load_made(&file, diagnostics))
    }

    /// A warning for each picture that a graph chooses, and that its text therefore lacks.
    pub(crate) fn unprinted_textures(&self, graph: &Path) -> Vec<Diagnostic> {
        let warning = |GraphTexture { property, guid, .. }| {
            let picture = Around { project: self, graph }.path_of(&guid)?;
            let message = format!("ShaderLab cannot say that `{property}` is `{}` by default", picture.display());
            Some(Diagnostic::warning(Code::UnsetUniform, message).in_file(graph).with_help("set it in the material"))
        };
        self.graphs.textures(graph).into_iter().filter_map(warning).collect()
    }
}

/// The files of a graph's project.
struct Around<'a> {
    project: &'a Project,
    graph: &'a Path,
}

impl Assets for Around<'_> {
    fn path_of(&self, guid: &str) -> Option<PathBuf> {
        let folders = &self.project.folders;
        folders.assets.graph_part(&*folders.files, self.graph, guid)
    }

    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.project.compiler.read(path)
    }

    fn include_name(&self, path: &Path) -> String {
        let from = |folder| relative(&*self.project.folders.files, path, folder);
        // A printed shader may be saved anywhere in the project.
        let in_project = self.project.home.root().map(from).filter(|name| name.starts_with("Assets/"));
        in_project.unwrap_or_else(|| from(folder_of(self.graph)))
    }
}

/// The scene with its graphs working out the node of this title, ID or variable, and the variables that it may mean.
/// `None` if it has no graph, or shows a node already.
pub fn with_graph_node(scene: &Scene, name: &str) -> Option<(Scene, BTreeSet<String>)> {
    let graphs = Vec::from_iter(scene.project.graphs.facts().keys().cloned());
    if graphs.is_empty() || scene.project.graphs.shown.is_some() {
        return None;
    }
    let mut project = scene.project.afresh(scene.project.pipeline);
    project.graphs.shown = Some(name.to_owned());
    scene.workers.run(|| graphs.iter().for_each(|path| drop(project.shader_at(path))));
    let variables = project.graphs.facts().values().flat_map(|facts| facts.shown.clone()).collect();
    Some((Scene { project: Arc::new(project), ..scene.clone() }, variables))
}
