//! Compiling files and folders to find what is wrong with them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use litlab_compiler::{Mode, Shader};
use litlab_source::{Diagnostic, Severity, UNSUPPORTED};
use rayon::prelude::*;

use crate::files::{find_files, require_regular_file};
use crate::project::{Home, Project, unreadable};
use crate::{CompileOptions, Error, workers};

/// What [`check`] looks at.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// How shaders are compiled.
    pub compile: CompileOptions,
    /// A cap on the number of threads.
    pub threads: Option<usize>,
}

/// What [`check`] found in one shader and its includes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileReport {
    /// The shader.
    pub path: PathBuf,
    /// Each fault once.
    pub diagnostics: Vec<Diagnostic>,
}

/// Checks shader files, and the `.shader` files under folders.
pub fn check(paths: &[impl AsRef<Path>], options: &CheckOptions) -> Result<Vec<FileReport>, Error> {
    options.compile.validate()?;
    let mut files = Vec::new();
    for path in paths {
        files.extend(shader_files(path.as_ref())?.into_iter().map(|file| (Home::of(&file), file)));
    }
    let mut projects = BTreeMap::new();
    for (home, _) in &files {
        projects.entry(home).or_insert_with(|| Project::new(home.clone(), &options.compile));
    }
    let report = |(home, path): &(Home, PathBuf)| {
        let shader = projects[home].shader_at(path);
        let diagnostics = shader.map_or_else(|cause| vec![unreadable(path, &cause)], |shader| faults(&shader));
        FileReport { path: path.clone(), diagnostics }
    };
    Ok(workers::pool(options.threads)?.install(|| files.par_iter().map(report).collect()))
}

fn shader_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return require_regular_file(path)
            .map(|_| vec![path.to_owned()])
            .map_err(|cause| Error::io("read", path, &cause));
    }
    match find_files(path, &["shader"], None) {
        none if none.is_empty() => Err(Error::usage(format!("there is no .shader file under `{}`", path.display()))),
        found => Ok(found),
    }
}

fn faults(shader: &Shader) -> Vec<Diagnostic> {
    let mut found = shader.diagnostics.clone();
    for pass in shader.active_sub_shader().into_iter().flat_map(|sub_shader| sub_shader.own_passes()) {
        for diagnostic in &pass.variant(&[""; 0], Mode::default()).diagnostics {
            if !found.contains(diagnostic) {
                found.push(diagnostic.clone());
            }
        }
    }
    for unsupported in found.iter_mut().filter(|diagnostic| diagnostic.code == UNSUPPORTED) {
        unsupported.severity = Severity::Warning;
    }
    found
}
