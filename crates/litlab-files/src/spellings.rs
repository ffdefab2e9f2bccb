//! Finding a file as Windows does, where most Unity projects are made: in any letter case.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::Files;

/// It lists each folder once, so make a new one when files change.
#[derive(Default)]
pub struct Spellings(Mutex<FxHashMap<PathBuf, FxHashMap<String, String>>>);

/// Where a path ends too soon.
#[derive(Debug, PartialEq, Eq)]
pub struct Absent {
    pub folder: PathBuf,
    pub name: String,
}

impl Spellings {
    /// Follows `relative` from `folder`. Each part keeps its letter case if it can.
    pub fn find(&self, files: &dyn Files, folder: &Path, relative: &Path) -> Result<PathBuf, Absent> {
        let mut path = folder.to_owned();
        for part in relative.components() {
            if !matches!(part, Component::Normal(_)) || files.exists(&path.join(part)) {
                path.push(part);
                continue;
            }
            let name = part.as_os_str().to_string_lossy();
            match self.spelling(files, &path, &name) {
                Some(spelling) => path.push(spelling),
                None => return Err(Absent { folder: path, name: name.into_owned() }),
            }
        }
        Ok(path)
    }

    fn spelling(&self, files: &dyn Files, folder: &Path, name: &str) -> Option<String> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Of two that differ only in letter case, the first in sorted order wins.
        let list = || files.names(folder).into_iter().rev().map(|name| (name.to_lowercase(), name)).collect();
        known.entry(folder.to_owned()).or_insert_with(list).get(&name.to_lowercase()).cloned()
    }
}
