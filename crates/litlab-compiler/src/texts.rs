//! The text of shaders, include files and manifests.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use litlab_files::{Files, Spellings};
use litlab_source::{Origin, SourceFile, decode};
use litlab_syntax::preprocess::MAX_SOURCE_BYTES;

use crate::lock;

/// A user's file as text.
pub fn read_source(files: &dyn Files, path: &Path) -> io::Result<Arc<SourceFile>> {
    let length = files.regular_length(path)?;
    if length > MAX_SOURCE_BYTES as u64 {
        let message = format!("it is over the source size limit of {} MiB (MAX_SOURCE_BYTES)", MAX_SOURCE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(SourceFile::new(path, Origin::User, decode(&files.read_start(path, length)?)))
}

/// Reads each file once, and remembers what was asked for.
pub(crate) struct Texts {
    pub files: Arc<dyn Files>,
    spellings: Arc<Spellings>,
    /// `None` for a file that could not be read.
    seen: Mutex<BTreeMap<PathBuf, Option<Arc<SourceFile>>>>,
}

impl Texts {
    pub fn new(files: Arc<dyn Files>, spellings: Arc<Spellings>) -> Self {
        Self { files, spellings, seen: Mutex::default() }
    }

    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        match lock(&self.seen).entry(path.to_owned()).or_default() {
            Some(file) => Ok(file.clone()),
            unread => Ok(unread.insert(read_source(&*self.files, path)?).clone()),
        }
    }

    /// A path that was reached from `folder`, as its own part is really spelt.
    pub fn respelled(&self, folder: &Path, path: &Path) -> Option<PathBuf> {
        let shared = folder.ancestors().find(|above| path.starts_with(above)).unwrap_or(Path::new(""));
        self.spellings.find(&*self.files, shared, path.strip_prefix(shared).ok()?).ok()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.seen).keys().cloned().collect()
    }
}
