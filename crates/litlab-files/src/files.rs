//! Bytes by their paths.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// Where files are kept.
pub trait Files: Send + Sync {
    /// It follows links.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// The first `length` bytes of a regular file, or as many as it has.
    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>>;

    /// What a folder holds, in any order. An empty path is the current folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>>;

    /// One absolute spelling for all paths to a file, which need not exist yet.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// Does all that can fail in writing a file, and leaves the file as it is.
    fn stage(&self, path: &Path, contents: &[u8]) -> io::Result<Staged<'_>>;

    fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|found| found.kind == EntryKind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|found| found.kind == EntryKind::Folder)
    }

    /// The length of a file that may be opened. Opening a pipe would wait for ever.
    fn regular_length(&self, path: &Path) -> io::Result<u64> {
        let found = self.metadata(path)?;
        match found.kind {
            EntryKind::File => Ok(found.length),
            EntryKind::Folder => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file")),
            _ => Err(io::Error::new(io::ErrorKind::Unsupported, "it is a device or a pipe, not a regular file")),
        }
    }

    /// The whole of a regular file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_start(path, self.regular_length(path)?)
    }

    /// The names in a folder that are Unicode, sorted; none if it cannot be listed.
    fn names(&self, folder: &Path) -> Vec<String> {
        let entries = self.list(folder).unwrap_or_default().into_iter();
        let mut names: Vec<_> = entries.filter_map(|(name, _)| name.into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    /// Replaces a file in one step: a reader sees the old contents or the new, and a failure leaves the old.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        (self.stage(path, contents)?.commit)()
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// Only a folder's list shows one.
    Link,
    /// A device or a pipe.
    Special,
}

/// What is known of a file without opening it. It changes when the contents do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub kind: EntryKind,
    pub length: u64,
    /// The time of the last write, or a count of writes. Only equality means anything.
    pub revision: u128,
    pub is_read_only: bool,
}

/// A file's new contents, ready to take the place of the old. Dropping it leaves no trace.
pub struct Staged<'a> {
    pub commit: Box<dyn FnOnce() -> io::Result<()> + 'a>,
    pub keeps_owner: bool,
}
