//! Searching folders for inputs, and keeping what was learnt of them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use litlab_compiler::read_source;
use litlab_files::{Files, InputKind, Spellings, Walk, split_part};
use litlab_syntax::shaderlab::shader_name;
use litlab_unity::{Home, Indexes, assets_around};

use crate::Error;

/// Where each shader is, by its name.
pub(crate) type ShaderIndex = Arc<BTreeMap<String, PathBuf>>;

/// Files, with what it takes the whole of a folder to learn. The inputs of one job share that, or each would read all
/// the others. A copy shares it too.
#[derive(Clone)]
pub(crate) struct Folders {
    pub files: Arc<dyn Files>,
    pub spellings: Arc<Spellings>,
    pub assets: Arc<Indexes>,
    shaders: Arc<Mutex<BTreeMap<Home, ShaderIndex>>>,
}

impl Folders {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files, spellings: Arc::default(), assets: Arc::default(), shaders: Arc::default() }
    }

    /// For the same folders, with other contents in some files.
    pub fn showing(&self, files: Arc<dyn Files>) -> Self {
        Self { files, ..self.clone() }
    }

    pub fn shaders(&self, home: &Home) -> ShaderIndex {
        let files = &*self.files;
        let named = |path: PathBuf| {
            let file = read_source(files, &path).ok()?;
            let is_graph = InputKind::Graph.is_kind_of(&path);
            Some((if is_graph { litlab_graph::shader_name(&file) } else { shader_name(file.text())?.to_owned() }, path))
        };
        // Reversed, so that the first of two files with one name wins.
        let search = || {
            let shaders = files_of(files, home).into_iter().filter(|path| InputKind::is_shader_asset(path));
            Arc::new(shaders.rev().filter_map(named).collect())
        };
        self.shaders.lock().unwrap_or_else(PoisonError::into_inner).entry(home.clone()).or_insert_with(search).clone()
    }
}

/// Outside a project or package, only those of the folder itself count, and those that Unity imported with it.
fn files_of(files: &dyn Files, home: &Home) -> Vec<PathBuf> {
    match home {
        Home::UnityProject(root) => ["Assets", "Packages"].map(|part| sorted(walk(files, &root.join(part)))).concat(),
        Home::Package(root) => sorted(walk(files, root)),
        Home::Folder(folder) => [sorted(Walk::new(files, folder, &|_| false)), assets_around(files, folder)].concat(),
    }
}

/// Refuses an input that the user has named, unless its file is a regular one.
pub(crate) fn require_file(files: &dyn Files, input: &Path) -> Result<(), Error> {
    let (file, _) = split_part(input);
    files.regular_length(&file).map(drop).map_err(|cause| Error::io("read", &file, &cause))
}

/// The files under a folder that the user has named, sorted. What cannot be read there must not pass for sound.
pub(crate) fn search(files: &dyn Files, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let found = walk(files, folder);
    if let Some((place, cause)) = &found.refusal {
        return Err(Error::io("search", folder, &io::Error::other(format!("{}: {cause}", place.display()))));
    }
    Ok(sorted(found))
}

/// It passes over a project's `Library` and `Temp`.
fn walk(files: &dyn Files, folder: &Path) -> Walk {
    let is_cache = |inner: &Path| {
        (inner.ends_with("Library") || inner.ends_with("Temp")) && files.is_folder(&inner.with_file_name("Assets"))
    };
    Walk::new(files, folder, &|inner| !is_cache(inner))
}

fn sorted(mut walk: Walk) -> Vec<PathBuf> {
    walk.files.sort();
    walk.files
}
