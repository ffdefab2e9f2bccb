//! Searching a folder as Unity does when it imports one.

use std::io;
use std::path::{Path, PathBuf};

use crate::{EntryKind, Files};

/// What lies under a folder, but for what [`is_hidden`]. Links are followed, unless they lead upwards.
pub struct Walk {
    /// The regular files, in any order.
    pub files: Vec<PathBuf>,
    /// One place that could not be looked into for lack of rights.
    pub refusal: Option<(PathBuf, io::Error)>,
}

impl Walk {
    /// It goes into the inner folders that `enters` accepts.
    pub fn new(files: &dyn Files, root: &Path, enters: &dyn Fn(&Path) -> bool) -> Self {
        let mut walk = Self { files: Vec::new(), refusal: None };
        let mut pending = vec![(root.to_owned(), 1)];
        while let Some((folder, depth)) = pending.pop() {
            for (name, listed) in walk.keep_refusal(&folder, files.list(&folder)).unwrap_or_default() {
                let path = folder.join(name);
                if is_hidden(&path) {
                    continue;
                }
                let is_link = listed == EntryKind::Link;
                let kind = if is_link {
                    walk.keep_refusal(&path, files.metadata(&path)).map(|it| it.kind)
                } else {
                    Some(listed)
                };
                let leads_back = || {
                    let real = files.real_path(&path);
                    folder.ancestors().take(depth).any(|above| files.real_path(above).starts_with(&real))
                };
                match kind {
                    Some(EntryKind::File) => walk.files.push(path),
                    Some(EntryKind::Folder) if enters(&path) && !(is_link && leads_back()) => {
                        pending.push((path, depth + 1))
                    }
                    _ => {}
                }
            }
        }
        walk
    }

    fn keep_refusal<T>(&mut self, path: &Path, answer: io::Result<T>) -> Option<T> {
        let keep = |cause: io::Error| {
            if cause.kind() == io::ErrorKind::PermissionDenied {
                self.refusal.get_or_insert((path.to_owned(), cause));
            }
        };
        answer.map_err(keep).ok()
    }
}

/// Unity does not import these.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}
