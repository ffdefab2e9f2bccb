//! Compiling files and folders to find what is wrong with them.

mod bytes;
mod draft;
mod drawn;
mod findings;
mod fix;
mod shader;
mod variants;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use litlab_source::Diagnostic;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::draft::Draft;
pub use self::variants::Coverage;
use crate::config::Config;
use crate::files::{Disk, extension, find_files, real_path, require_regular_file};
use crate::project::{Home, Project};
use crate::{CompileOptions, Error, Level, pages, workers};

/// One fix may uncover the next fault, as a missing `;` hides what follows it.
const MAX_FIX_ROUNDS: usize = 10;

/// What [`check`] looks at.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// How shaders are compiled.
    pub compile: CompileOptions,
    /// A cap on the number of threads.
    pub threads: Option<usize>,
    /// Which variants of each pass are compiled.
    pub coverage: Coverage,
    /// Codes with the level to report them at. They override `litlab.toml`, and later ones override earlier ones.
    pub levels: Vec<(String, Level)>,
    /// Whether the safe fixes are written to the files. The reports then tell what is left.
    pub fix: bool,
    /// Whether the reports hold the code that is generated for surface shaders and fixed-function passes.
    pub generated_code: bool,
}

/// What [`check`] found in one shader and its includes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileReport {
    /// The shader.
    pub path: PathBuf,
    /// Each fault once, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// How many variants were checked, over all passes.
    pub variants: usize,
    /// How many of them had to be compiled: the others preprocess like one of these.
    pub distinct_variants: usize,
    /// The faults that have been fixed.
    pub fixed: Vec<Diagnostic>,
    /// The HLSL of each generated pass, under a comment that names the pass; empty unless it was asked for.
    pub generated_code: Vec<String>,
}

/// Checks shader files, and the `.shader` files under folders, each by the nearest `litlab.toml`.
pub fn check(paths: &[impl AsRef<Path>], options: &CheckOptions) -> Result<Vec<FileReport>, Error> {
    let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
    let (job, pool) = (Job::new(&paths, options)?, workers::pool(options.threads)?);
    let mut reports = pool.install(|| job.reports(&job.files.iter().collect::<Vec<_>>()));
    for _ in (0..MAX_FIX_ROUNDS).filter(|_| options.fix) {
        let changed = fix::apply(&mut reports, &paths)?;
        if changed.is_empty() {
            break;
        }
        let stale: Vec<_> = changed.iter().map(|&index| &job.files[index]).collect();
        for (&index, fresh) in changed.iter().zip(pool.install(|| job.reports(&stale))) {
            reports[index] = FileReport { fixed: std::mem::take(&mut reports[index].fixed), ..fresh };
        }
    }
    Ok(reports)
}

/// What files must have in common to share a [`Project`]: their home, and their `litlab.toml`.
type Setting = (Home, Option<PathBuf>);

struct Job<'a> {
    options: &'a CheckOptions,
    files: Vec<(PathBuf, Setting)>,
    configs: BTreeMap<Option<PathBuf>, Config>,
}

impl<'a> Job<'a> {
    fn new(paths: &[&Path], options: &'a CheckOptions) -> Result<Self, Error> {
        options.compile.validate()?;
        let mut job = Self { options, files: Vec::new(), configs: BTreeMap::new() };
        let mut seen = FxHashSet::default();
        for &path in paths {
            let mut found = false;
            for file in shader_files(path)? {
                let config = Config::find(&file);
                // A file that is asked for by name is checked even if it is excluded.
                if job.config(&config)?.excludes(&file) && file != path {
                    continue;
                }
                found = true;
                if seen.insert(real_path(&file)) {
                    job.files.push((file.clone(), (Home::of(&file), config)));
                }
            }
            if !found {
                return Err(Error::usage(format!("litlab.toml excludes every shader under `{}`", path.display())));
            }
        }
        Ok(job)
    }

    fn config(&mut self, path: &Option<PathBuf>) -> Result<&Config, Error> {
        if !self.configs.contains_key(path) {
            let mut config = Config::read(path.as_deref())?;
            for (name, level) in &self.options.levels {
                config.levels.insert(pages::find(name)?.code, *level);
            }
            self.configs.insert(path.clone(), config);
        }
        Ok(&self.configs[path])
    }

    /// Each call reads the files afresh.
    fn reports(&self, files: &[&(PathBuf, Setting)]) -> Vec<FileReport> {
        let mut projects = BTreeMap::new();
        for (_, setting @ (home, config)) in files {
            projects.entry(setting).or_insert_with(|| {
                Project::new(home.clone(), self.configs[config].clone(), &self.options.compile, Disk::default())
            });
        }
        files.par_iter().map(|(path, setting)| shader::check_file(&projects[setting], path, self.options)).collect()
    }
}

fn shader_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        if ["cginc", "hlsl"].contains(&extension(path).as_str()) {
            let advice = "it is checked through the shaders that include it, so name those or their folder";
            return Err(Error::usage(format!("`{}` is an include file; {advice}", path.display())));
        }
        return require_regular_file(path)
            .map(|_| vec![path.to_owned()])
            .map_err(|cause| Error::io("read", path, &cause));
    }
    match find_files(path, &["shader"], None) {
        none if none.is_empty() => Err(Error::usage(format!("there is no .shader file under `{}`", path.display()))),
        found => Ok(found),
    }
}
