//! The shaders that belong together: one compiler, and names for `UsePass` and `Fallback`.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use litlab_compiler::{Compiler, Files, Shader, library};
use litlab_scene::ShaderRef;
use litlab_source::Diagnostic;
use litlab_syntax::shaderlab::shader_name;

use crate::CompileOptions;
use crate::files::{Disk, find_files, read_source};

/// Where a file's project lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Home {
    /// The folder that holds `Assets`.
    UnityProject(PathBuf),
    /// A package on its own: the folder that holds `package.json`.
    Package(PathBuf),
    /// Neither: the file's own folder, without those below it.
    Folder(PathBuf),
}

impl Home {
    pub fn of(file: &Path) -> Self {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let holds_assets = |inner: &&Path| {
            inner.file_name().is_some_and(|name| name == "Assets" || name == "Packages" || name == "Library")
                && inner.with_file_name("Assets").is_dir()
        };
        let roots: Vec<&Path> = absolute.ancestors().filter(holds_assets).filter_map(Path::parent).collect();
        // Assets often hold another folder named `Assets`.
        if let Some(root) = roots.iter().find(|root| root.join("ProjectSettings").is_dir()).or(roots.last()) {
            return Self::UnityProject(for_display(root));
        }
        match absolute.ancestors().find(|above| above.join("package.json.meta").is_file()) {
            Some(package) => Self::Package(for_display(package)),
            None => Self::Folder(folder.to_owned()),
        }
    }

    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::UnityProject(root) | Self::Package(root) => Some(root),
            Self::Folder(_) => None,
        }
    }

    fn shader_files(&self) -> Vec<PathBuf> {
        match self {
            Self::UnityProject(root) => {
                ["Assets", "Packages"].iter().flat_map(|part| find_files(&root.join(part), &["shader"], None)).collect()
            }
            Self::Package(root) => find_files(root, &["shader"], None),
            Self::Folder(folder) => find_files(folder, &["shader"], Some(1)),
        }
    }
}

/// Relative to the current folder, where it lies below it.
fn for_display(path: &Path) -> PathBuf {
    let here = std::env::current_dir().and_then(|here| here.canonicalize());
    match here.as_deref().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => below.to_owned(),
        None => path.to_owned(),
    }
}

pub(crate) struct Project {
    home: Home,
    disk: Arc<Disk>,
    compiler: Compiler,
    loaded: Mutex<BTreeMap<PathBuf, Arc<Shader>>>,
    /// Made when a name is first not found elsewhere.
    index: OnceLock<BTreeMap<String, PathBuf>>,
}

impl Project {
    pub fn new(home: Home, options: &CompileOptions) -> Self {
        let defaults = litlab_compiler::Options::default();
        let options = litlab_compiler::Options {
            include_dirs: options.include_dirs.clone(),
            project_root: home.root().map(Path::to_owned),
            unity_includes: options.unity_includes.clone(),
            defines: options.defines.clone(),
            unity_version: options.unity_version.map_or(defaults.unity_version, crate::UnityVersion::macro_value),
        };
        let disk = Arc::new(Disk::default());
        let compiler = Compiler::new(disk.clone(), options);
        Self { home, disk, compiler, loaded: Mutex::default(), index: OnceLock::new() }
    }

    /// The shaders and include files that have been asked for so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.disk.paths()
    }

    pub fn shader_at(&self, path: &Path) -> io::Result<Arc<Shader>> {
        let loaded = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shader) = loaded().get(path) {
            return Ok(shader.clone());
        }
        let shader = self.compiler.load(&self.disk.read(path)?);
        Ok(loaded().entry(path.to_owned()).or_insert(shader).clone())
    }

    fn index(&self) -> &BTreeMap<String, PathBuf> {
        let named = |path: PathBuf| Some((shader_name(read_source(&path).ok()?.text())?.to_owned(), path));
        // Reversed, so that the first of two files with one name wins.
        self.index.get_or_init(|| self.home.shader_files().into_iter().rev().filter_map(named).collect())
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
            return Err(Diagnostic::error(litlab_source::UNSUPPORTED, message));
        }
        let unknown = Diagnostic::error("unknown-shader", format!("there is no shader named \"{name}\""));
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
        io::ErrorKind::NotFound => litlab_scene::code::MISSING_FILE,
        io::ErrorKind::FileTooLarge => "limit",
        _ => litlab_scene::code::UNREADABLE_FILE,
    };
    Diagnostic::error(code, format!("cannot read `{}`: {cause}", path.display())).in_file(path)
}

impl litlab_forward::Shaders for Project {
    fn find(&self, shader: &ShaderRef) -> Result<Arc<Shader>, Diagnostic> {
        match shader {
            ShaderRef::File(path) => self.shader_at(path).map_err(|cause| unreadable(path, &cause)),
            ShaderRef::Name(name) => self.shader_named(name),
            ShaderRef::Missing => Err(Diagnostic::error("unknown-shader", "the material's shader is missing")),
        }
    }
}
