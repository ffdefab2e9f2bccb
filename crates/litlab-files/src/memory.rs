//! Files that are on no disk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use crate::{EntryKind, Files, Metadata, Staged};

/// Files in memory, alone or in front of others. A folder exists for as long as a file is in it.
#[derive(Default)]
pub struct Memory {
    /// By their real paths.
    files: RwLock<BTreeMap<PathBuf, Stored>>,
    below: Option<Arc<dyn Files>>,
}

struct Stored {
    bytes: Vec<u8>,
    revision: u128,
}

impl Memory {
    /// Shows the files `below`, but for those that it is given. It never writes to them.
    pub fn over(below: Arc<dyn Files>) -> Self {
        Self { files: RwLock::default(), below: Some(below) }
    }

    /// Adds a file, or replaces it.
    pub fn insert(&self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        let path = self.real_path(path.as_ref());
        let first = self.below().and_then(|below| below.metadata(&path)).map_or(0, |hidden| hidden.revision + 1);
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        let revision = files.get(&path).map_or(first, |old| old.revision + 1);
        files.insert(path, Stored { bytes: contents.into(), revision });
    }

    fn files(&self) -> RwLockReadGuard<'_, BTreeMap<PathBuf, Stored>> {
        self.files.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn own<T>(&self, path: &Path, look: impl FnOnce(&Stored) -> T) -> Option<T> {
        let files = self.files();
        // A real path on the disk is slow to find.
        if files.is_empty() { None } else { files.get(&self.real_path(path)).map(look) }
    }

    fn own_entries(&self, folder: &Path) -> BTreeMap<OsString, EntryKind> {
        let (folder, files) = (self.real_path(folder), self.files());
        let inside = files.range(folder.clone()..).map_while(|(path, _)| path.strip_prefix(&folder).ok());
        let entry = |inner: &Path| {
            let kind = if inner.iter().nth(1).is_some() { EntryKind::Folder } else { EntryKind::File };
            Some((inner.iter().next()?.to_owned(), kind))
        };
        inside.filter_map(entry).collect()
    }

    fn has_folder(&self, folder: &Path) -> bool {
        let folder = self.real_path(folder);
        let holds = |(path, _): (&PathBuf, _)| *path != folder && path.starts_with(&folder);
        folder.parent().is_none() || self.files().range(folder.clone()..).next().is_some_and(holds)
    }

    fn below(&self) -> io::Result<&dyn Files> {
        self.below.as_deref().ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file or folder"))
    }
}

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let memory = Self::default();
        files.into_iter().for_each(|(path, contents)| memory.insert(path, contents));
        memory
    }
}

impl Files for Memory {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let folder = Metadata { kind: EntryKind::Folder, length: 0, revision: 0, is_read_only: false };
        let of_file = |file: &Stored| {
            Ok(Metadata { kind: EntryKind::File, length: file.bytes.len() as u64, revision: file.revision, ..folder })
        };
        let found = self.own(path, of_file).unwrap_or_else(|| self.below()?.metadata(path));
        found.or_else(|cause| if self.has_folder(path) { Ok(folder) } else { Err(cause) })
    }

    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let start = |file: &Stored| Ok(file.bytes[..length.min(file.bytes.len() as u64) as usize].to_vec());
        self.own(path, start).unwrap_or_else(|| self.below()?.read_start(path, length))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let mut entries = self.own_entries(folder);
        match self.below().and_then(|below| below.list(folder)) {
            Ok(more) => entries.extend(more),
            Err(cause) if !self.has_folder(folder) => return Err(cause),
            Err(_) => {}
        }
        Ok(entries.into_iter().collect())
    }

    /// With nothing below, the current folder is the root.
    fn real_path(&self, path: &Path) -> PathBuf {
        if let Some(below) = &self.below {
            return below.real_path(path);
        }
        let mut real = PathBuf::from(Component::RootDir.as_os_str());
        for component in path.components() {
            match component {
                Component::Normal(name) => real.push(name),
                Component::ParentDir => drop(real.pop()),
                Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
            }
        }
        real
    }

    fn stage(&self, path: &Path, contents: &[u8]) -> io::Result<Staged<'_>> {
        if self.is_folder(path) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let (path, contents) = (path.to_owned(), contents.to_owned());
        let commit = move || {
            self.insert(path, contents);
            Ok(())
        };
        Ok(Staged { commit: Box::new(commit), keeps_owner: true })
    }
}
