//! The entry point, and the settings that all shaders of one project share.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use litlab_source::SourceFile;
use rustc_hash::FxHashMap;

use crate::includes::Includes;
use crate::load::load;
use crate::{Shader, library, lock};

/// The compiler's view of the disk.
pub trait Files: Send + Sync {
    /// A file, with `Origin::User`. An error of the kind `FileTooLarge` or `Unsupported` ends the search for an include.
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;

    /// The names in a folder, in any order; none if it is no folder. An empty path is never passed.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    /// How a folder spells a name that is given in any letter case.
    fn spelling(&self, folder: &Path, name: &str) -> Option<String> {
        let names = self.list(folder).into_iter().filter_map(|entry| entry.into_string().ok());
        names.filter(|entry| entry.to_lowercase() == name.to_lowercase()).min()
    }

    /// One spelling for all paths to a file, but for their letter case.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    pub include_dirs: Vec<PathBuf>,
    /// The folder that holds `Assets` and `Packages`.
    pub project_root: Option<PathBuf>,
    /// A Unity install's `CGIncludes`, to use in place of the embedded include files.
    pub unity_includes: Option<PathBuf>,
    /// Macros, each with its replacement text.
    pub defines: Vec<(String, String)>,
    /// The value of `UNITY_VERSION`: 201941 for 2019.4.1, 202230 for 2022.3.
    pub unity_version: u32,
    /// The same version with all its digits, which `PackageRequirements` can ask for.
    pub editor_version: [u32; 3],
}

impl Default for Options {
    fn default() -> Self {
        Self {
            include_dirs: Vec::new(),
            project_root: None,
            unity_includes: None,
            defines: Vec::new(),
            unity_version: 202230,
            editor_version: [2022, 3, 0],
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
        Self { includes: Arc::new(Includes::new(files, options)), builtins: Mutex::default() }
    }

    /// Reads a shader's ShaderLab and pragmas. No program is compiled yet.
    pub fn load(&self, file: &Arc<SourceFile>) -> Arc<Shader> {
        Arc::new(load(file, &self.includes))
    }

    /// One of the shaders that come with Unity, by name.
    pub fn builtin(&self, name: &str) -> Option<Arc<Shader>> {
        let file = library::shader(name)?;
        Some(lock(&self.builtins).entry(file.path().to_owned()).or_insert_with(|| self.load(&file)).clone())
    }
}
