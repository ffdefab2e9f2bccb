//! Code that was pasted from a tutorial.

use std::path::{Path, PathBuf};

use litlab_compiler::read_source;
use litlab_files::{InputKind, split_part, with_part};

use crate::folders::Folders;
use crate::project::Project;
use crate::{CompileOptions, Diagnostic, Error, Host};

/// A whole shader, made from pasted text or from a graph.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// Ordinary ShaderLab.
    pub shader: String,
    /// What was guessed and mended, and the errors that are left, at their places in the pasted text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Host {
    /// What an input stands for: itself, or `notes.md#1`, `notes.md#2` and so on, if it is pasted text with several
    /// shaders.
    pub fn inputs_in(&self, input: &Path) -> Vec<PathBuf> {
        let is_open = InputKind::Pasted.is_kind_of(input) && split_part(input).1.is_none();
        let text = is_open.then(|| read_source(&*self.files, input).ok()).flatten();
        match text.map(|text| self.workers.run(|| litlab_snippet::count(&text))) {
            Some(count @ 2..) => (1..=count).map(|number| with_part(input, Some(number))).collect(),
            _ => vec![input.to_owned()],
        }
    }

    /// The shader that pasted text or a graph is drawn with. A part of a shader in a `.shader` file is completed too, which
    /// happens nowhere else.
    pub fn complete(&self, input: &Path, options: &CompileOptions) -> Result<Completion, Error> {
        if InputKind::SubGraph.is_kind_of(input) {
            return Err(Error::sub_graph(input));
        }
        if !InputKind::of(input).is_some_and(|kind| kind.gives_a_shader() || kind == InputKind::Include) {
            let kinds = "a .txt, a .md, a .shadergraph, a .shader or an include file";
            return Err(Error::usage(format!("`{}` is not {kinds}", input.display())));
        }
        options.validate(&*self.files)?;
        let project = Project::around(input, options, Folders::new(self.files.clone()))?;
        self.workers.run(|| {
            let unreadable = |cause| Error::io("read", &split_part(input).0, &cause);
            let mut diagnostics = Vec::new();
            let shader = if InputKind::Graph.is_kind_of(input) {
                let (project, shader) = project.open(input).map_err(unreadable)?;
                if shader.sub_shaders.is_empty() {
                    return Err(Error::input(shader.diagnostics.clone()));
                }
                diagnostics = project.unprinted_textures(input);
                shader
            } else {
                let project = project.under(project.pipeline_for_pasted(input));
                let made = project.complete(input).map_err(unreadable)?;
                if made.diagnostics.iter().any(Diagnostic::is_error) {
                    return Err(Error::input(made.diagnostics));
                }
                project.load_completed(&made)
            };
            diagnostics.extend(shader.diagnostics.iter().cloned());
            for pass in shader.compiled_passes().filter(|_| !shader.has_errors()) {
                let variant = pass.variant(&[""; 0], Default::default());
                let is_new = |found: &&Diagnostic| {
                    found.is_error() && found.code != crate::Code::Unsupported && !diagnostics.contains(found)
                };
                let errors: Vec<_> = variant.diagnostics.iter().filter(is_new).cloned().collect();
                diagnostics.extend(errors);
            }
            Ok(Completion { shader: shader.file.text().to_owned(), diagnostics })
        })
    }
}
