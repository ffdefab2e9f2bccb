//! The entry point, and the settings that all shaders of one project share.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use litlab_files::{Files, Spellings};
use litlab_source::{Diagnostic, SourceFile};
use rustc_hash::FxHashMap;

use crate::includes::Includes;
use crate::load::load;
use crate::texts::Texts;
use crate::{Pipeline, Shader, UrpLibrary, VersionSource, library, lock};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub pipeline: Pipeline,
    pub include_dirs: Vec<PathBuf>,
    /// The folder that holds `Assets` and `Packages`.
    pub project_root: Option<PathBuf>,
    /// A Unity install's `CGIncludes`, to use in place of the embedded include files.
    pub unity_includes: Option<PathBuf>,
    pub urp_library: UrpLibrary,
    /// Macros, each with its replacement text.
    pub defines: Vec<(String, String)>,
    /// The value of `UNITY_VERSION`: 201941 for 2019.4.1, 202230 for 2022.3.
    pub unity_version: u32,
    /// The same version with all its digits, which `PackageRequirements` can ask for.
    pub editor_version: [u32; 3],
    pub version_source: VersionSource,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            pipeline: Pipeline::default(),
            include_dirs: Vec::new(),
            project_root: None,
            unity_includes: None,
            urp_library: UrpLibrary::Embedded,
            defines: Vec::new(),
            unity_version: 202230,
            editor_version: [2022, 3, 0],
            version_source: VersionSource::None,
        }
    }
}

/// Loads shaders. It reads each include file once, so make a new one when files change.
pub struct Compiler {
    includes: Arc<Includes>,
    builtins: Mutex<FxHashMap<PathBuf, Arc<Shader>>>,
}

impl Compiler {
    pub fn new(files: Arc<dyn Files>, options: Options) -> Self {
        Self::sharing(files, Arc::default(), options)
    }

    /// Spares the listing of folders that another compiler has seen.
    pub fn sharing(files: Arc<dyn Files>, spellings: Arc<Spellings>, options: Options) -> Self {
        Self { includes: Arc::new(Includes::new(Texts::new(files, spellings), options)), builtins: Mutex::default() }
    }

    pub fn options(&self) -> &Options {
        &self.includes.options
    }

    /// URP's version as in 1701 for 17.1, if it is the pipeline and a project or the user has told that.
    pub fn known_urp_version(&self) -> Option<u32> {
        self.includes.urp.version.map(crate::urp::as_number)
    }

    /// As [`Self::load`], from a file.
    pub fn open(&self, path: &Path) -> io::Result<Arc<Shader>> {
        Ok(self.load(&self.read(path)?))
    }

    /// A file's text, which joins [`Self::paths`].
    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.includes.texts.read(path)
    }

    /// Every file that it has asked for so far, found or not.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.includes.texts.paths()
    }

    /// Reads a shader's ShaderLab and pragmas. No program is compiled yet.
    pub fn load(&self, file: &Arc<SourceFile>) -> Arc<Shader> {
        Arc::new(load(file, &self.includes))
    }

    /// As [`Self::load`], for a text that was made from another, with what making it found. If that is an error, the
    /// text's own faults would only follow from it.
    pub fn load_made(&self, file: &Arc<SourceFile>, mut found: Vec<Diagnostic>) -> Arc<Shader> {
        let shader = load(file, &self.includes);
        if !found.iter().any(Diagnostic::is_error) {
            found.extend(shader.diagnostics);
        }
        Arc::new(Shader { diagnostics: found, ..shader })
    }

    /// One of the shaders that come with Unity or with URP, by name.
    pub fn builtin(&self, name: &str) -> Option<Arc<Shader>> {
        let file = self.includes.real_shader(name).or_else(|| library::shader(name))?;
        Some(lock(&self.builtins).entry(file.path().to_owned()).or_insert_with(|| self.load(&file)).clone())
    }
}
