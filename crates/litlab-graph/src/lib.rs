//! Turns a Shader Graph into ordinary ShaderLab. It knows nothing of scenes or engines, and opens no file.
//!
//! - `read` makes one kind of [`Graph`](read::Graph) of both file formats.
//! - `library` holds the nodes: each is an entry in one of the HLSL files in `nodes/`.
//! - `code` writes a statement for each node that is wired to an output, and a function for each sub graph.
//! - `material` declares the properties and keywords; `geometry` works out what the nodes ask of the mesh.
//! - `target` puts all that into passes. Their stages are in the pipeline's own include files, as in Unity.
//!
//! The text is a [`SourceFile`] that knows which node each line was written for.

mod code;
mod geometry;
mod library;
mod limits;
mod material;
mod read;
mod target;
mod text;
mod value;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_source::{Diagnostic, Makers, SourceFile};

use crate::code::Program;
pub use crate::library::node_types;
use crate::read::Graph;
use crate::text::Text;

/// The files around a graph.
pub trait Assets {
    /// The file whose `.meta` file gives this GUID.
    fn path_of(&self, guid: &str) -> Option<PathBuf>;

    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;

    /// What an `#include` beside the graph must say to reach this file.
    fn include_name(&self, path: &Path) -> String;
}

/// What to make of a graph.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// Which of the two to take if it has a target for URP and one for the Built-in pipeline.
    pub prefers_built_in: bool,
    /// The package's, as in 1701 for 17.1, if a project tells it. A few nodes and options changed between versions.
    pub version: Option<u32>,
    /// A node to compute even if nothing uses it: its variable, title or ID.
    pub shown: Option<&'a str>,
}

/// The shader of a graph.
#[derive(Clone, Debug)]
pub struct Translation {
    /// It has the graph's path. After an error it has no SubShader.
    pub file: Arc<SourceFile>,
    pub diagnostics: Vec<Diagnostic>,
    pub textures: Vec<DefaultTexture>,
    /// The variables that [`Request::shown`] may mean.
    pub shown: Vec<String>,
    pub has_urp_target: bool,
}

/// A texture that the graph chooses for a property, which ShaderLab has no way to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefaultTexture {
    pub property: String,
    pub guid: String,
    pub file_id: i64,
    /// Whether no material can replace it.
    pub is_fixed: bool,
}

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// Makes the shader of a `.shadergraph` file.
pub fn translate(file: &Arc<SourceFile>, request: Request, assets: &dyn Assets) -> Translation {
    let mut program = Program::new(request, assets);
    let graph = Graph::read(file);
    let has_urp_target = graph.as_ref().is_ok_and(target::has_one_for_urp);
    let written = graph.and_then(|graph| target::write(&graph, &mut program));
    let Program { mut diagnostics, material, mut shown, includes, .. } = program;
    let text = written.map_err(|fault| diagnostics.push(*fault)).ok();
    let stand_in = || Text::of([format!("Shader \"{}\" {{ }}", shader_name(file))]);
    let (text, makers) =
        text.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)).unwrap_or_else(stand_in).finish();
    shown.sort_unstable();
    shown.dedup();
    let file = SourceFile::translated(text, file, Makers { includes, ..makers });
    Translation { file, diagnostics, textures: material.default_textures, shown, has_urp_target }
}

/// What materials and other shaders call it, such as `Shader Graphs/Water`.
pub fn shader_name(file: &SourceFile) -> String {
    name_in_menu(file, &read::menu_path(file))
}

fn name_in_menu(file: &SourceFile, menu_path: &str) -> String {
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
    text::quotable(&match menu_path {
        "" => stem.into_owned(),
        path => format!("{path}/{stem}"),
    })
}
