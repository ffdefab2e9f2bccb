//! Shader text from the disk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use litlab_source::{Origin, SourceFile};
use litlab_syntax::preprocess::MAX_SOURCE_BYTES;
use litlab_unity::{Home, Indexes};
use rustc_hash::FxHashMap;

use crate::Error;

/// Texts that stand in for files, by their real paths. A copy is cheap.
#[derive(Clone, Default)]
pub(crate) struct Unsaved(Arc<BTreeMap<PathBuf, String>>);

impl Unsaved {
    pub fn insert(&mut self, path: &Path, text: &str) {
        Arc::make_mut(&mut self.0).insert(real_path(path), text.to_owned());
    }
}

/// Where each shader is, by its name.
pub(crate) type ShaderIndex = Arc<BTreeMap<String, PathBuf>>;

/// What it takes the whole of a folder to learn. The inputs of one job share it, or each would read all the others.
#[derive(Default)]
pub(crate) struct Folders {
    /// Each name by its lower case.
    spellings: Mutex<FxHashMap<PathBuf, FxHashMap<String, String>>>,
    shaders: Mutex<BTreeMap<Home, ShaderIndex>>,
    pub assets: Arc<Indexes>,
}

impl Folders {
    pub fn shaders(&self, home: &Home, search: impl FnOnce() -> ShaderIndex) -> ShaderIndex {
        self.shaders.lock().unwrap_or_else(PoisonError::into_inner).entry(home.clone()).or_insert_with(search).clone()
    }
}

/// Reads each file once, and remembers what was asked for.
#[derive(Default)]
pub(crate) struct Disk {
    /// `None` for a file that could not be read.
    seen: Mutex<BTreeMap<PathBuf, Option<Arc<SourceFile>>>>,
    unsaved: Unsaved,
    /// One more unsaved text, which is being tried out.
    trial: Option<(PathBuf, String)>,
    pub folders: Arc<Folders>,
}

impl Disk {
    pub fn new(unsaved: Unsaved, folders: Arc<Folders>) -> Self {
        Self { unsaved, folders, ..Self::default() }
    }

    pub fn overlaid<'a>(texts: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Self {
        let mut disk = Self::default();
        texts.into_iter().for_each(|(path, text)| disk.unsaved.insert(path, text));
        disk
    }

    pub fn with_text(self, path: &Path, text: &str) -> Self {
        Self { trial: Some((real_path(path), text.to_owned())), ..self }
    }

    fn fetch(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        if self.unsaved.0.is_empty() && self.trial.is_none() {
            return read_source(path);
        }
        let real = real_path(path);
        let tried = self.trial.as_ref().filter(|(file, _)| *file == real).map(|(_, text)| text);
        let unsaved = tried.or_else(|| self.unsaved.0.get(&real));
        unsaved.map_or_else(|| read_source(path), |text| Ok(SourceFile::new(path, Origin::User, text)))
    }

    /// Every path that has been asked for, found or not.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }
}

impl litlab_compiler::Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = seen.entry(path.to_owned()).or_default();
        match entry {
            Some(file) => Ok(file.clone()),
            None => Ok(entry.insert(self.fetch(path)?).clone()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }

    fn spelling(&self, folder: &Path, name: &str) -> Option<String> {
        let mut known = self.folders.spellings.lock().unwrap_or_else(PoisonError::into_inner);
        let spellings = known.entry(folder.to_owned()).or_insert_with(|| {
            let mut names: Vec<_> = self.list(folder).into_iter().filter_map(|name| name.into_string().ok()).collect();
            // Of two that differ only in letter case, the first in this order wins.
            names.sort_unstable();
            names.into_iter().rev().map(|name| (name.to_lowercase(), name)).collect()
        });
        spellings.get(&name.to_lowercase()).cloned()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }
}

/// Devices and pipes are refused before they are opened, since opening one may block.
pub(crate) fn require_regular_file(path: &Path) -> io::Result<fs::Metadata> {
    match fs::metadata(path)? {
        found if found.is_file() => Ok(found),
        found if found.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")),
        _ => Err(io::Error::new(io::ErrorKind::Unsupported, "it is a device or a pipe, not a regular file")),
    }
}

/// The text of a shader or an include file.
pub fn read_source(path: &Path) -> io::Result<Arc<SourceFile>> {
    if require_regular_file(path)?.len() > MAX_SOURCE_BYTES as u64 {
        let message = format!("it is over the source size limit of {} MiB (MAX_SOURCE_BYTES)", MAX_SOURCE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(SourceFile::new(path, Origin::User, litlab_source::decode(&fs::read(path)?)))
}

/// One spelling for all paths to a file, which need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(in_real_folder).unwrap_or(absolute)
}

/// In lower case; empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// As [`find_files`], for a folder that the user has named: what cannot be read there must not pass for sound.
pub(crate) fn search_folder(folder: &Path, wanted: &[&str]) -> Result<Vec<PathBuf>, Error> {
    match walk(folder, wanted, None) {
        (found, None) => Ok(found),
        (_, Some(cause)) => Err(Error::io("search", folder, &io::Error::other(cause))),
    }
}

/// The files under a folder that have one of some extensions, sorted. As in Unity, hidden folders and those that end in `~` are
/// passed over, and so are a project's `Library` and `Temp`.
pub(crate) fn find_files(folder: &Path, wanted: &[&str], max_depth: Option<usize>) -> Vec<PathBuf> {
    walk(folder, wanted, max_depth).0
}

/// Also gives the first refusal to open a folder.
fn walk(folder: &Path, wanted: &[&str], max_depth: Option<usize>) -> (Vec<PathBuf>, Option<ignore::Error>) {
    let is_skipped = |entry: &ignore::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache = matches!(&*name, "Library" | "Temp") && entry.path().with_file_name("Assets").is_dir();
        entry.depth() > 0 && (name.starts_with('.') || name.ends_with('~') || is_cache)
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).follow_links(true).max_depth(max_depth).filter_entry(move |entry| !is_skipped(entry));
    let (mut found, mut refusal) = (Vec::new(), None);
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => found.push(entry.into_path()),
            Err(cause) if cause.io_error().is_some_and(|it| it.kind() == io::ErrorKind::PermissionDenied) => {
                refusal.get_or_insert(cause);
            }
            _ => {}
        }
    }
    found.retain(|path| wanted.contains(&extension(path).as_str()));
    found.sort();
    (found, refusal)
}
