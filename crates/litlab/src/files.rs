//! Shader text from the disk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use litlab_source::{Origin, SourceFile};
use litlab_syntax::preprocess::MAX_SOURCE_BYTES;

/// Reads each file once, and remembers what was asked for.
#[derive(Default)]
pub(crate) struct Disk {
    /// `None` for a file that could not be read.
    seen: Mutex<BTreeMap<PathBuf, Option<Arc<SourceFile>>>>,
    /// An editor's texts, by their real paths.
    unsaved: BTreeMap<PathBuf, String>,
}

impl Disk {
    pub fn overlaid<'a>(unsaved: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Self {
        let unsaved = unsaved.into_iter().map(|(path, text)| (real_path(path), text.to_owned())).collect();
        Self { unsaved, ..Self::default() }
    }

    fn fetch(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let unsaved = (!self.unsaved.is_empty()).then(|| self.unsaved.get(&real_path(path))).flatten();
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

/// The files under a folder that have one of some extensions, sorted. As in Unity, hidden folders and those that end in `~` are
/// passed over, and so are a project's `Library` and `Temp`.
pub(crate) fn find_files(folder: &Path, wanted: &[&str], max_depth: Option<usize>) -> Vec<PathBuf> {
    let is_skipped = |entry: &ignore::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_cache = matches!(&*name, "Library" | "Temp") && entry.path().with_file_name("Assets").is_dir();
        entry.depth() > 0 && (name.starts_with('.') || name.ends_with('~') || is_cache)
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).follow_links(true).max_depth(max_depth).filter_entry(move |entry| !is_skipped(entry));
    let files = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    let mut found: Vec<_> =
        files.map(ignore::DirEntry::into_path).filter(|path| wanted.contains(&extension(path).as_str())).collect();
    found.sort();
    found
}
