//! Paths as people write them on any system.

use std::path::{Path, PathBuf};

pub use litlab_files::extension;
use litlab_files::{Absent, Files, Spellings};
use litlab_source::{Code, Diagnostic, nearest};

use crate::Result;

pub(crate) fn find_file(files: &dyn Files, folder: &Path, written: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(written.replace('\\', "/"));
    let exact = folder.join(&relative);
    if files.exists(&exact) {
        return Ok(exact);
    }
    Spellings::default().find(files, folder, &relative).map_err(|Absent { folder, name }| {
        let (error, names) = (missing_file(&exact), files.names(&folder));
        let help = nearest(&name, names.iter().map(String::as_str)).map(|name| format!("Did you mean `{name}`?"));
        Diagnostic { help: help.into_iter().collect(), ..error }
    })
}

pub(crate) fn missing_file(path: &Path) -> Diagnostic {
    Diagnostic::error(Code::MissingFile, format!("cannot find `{}`", path.display())).in_file(path)
}

/// The way to `path` from `folder`, with forward slashes.
pub fn relative(files: &dyn Files, path: &Path, folder: &Path) -> String {
    let (path, folder) = (files.real_path(path), files.real_path(folder));
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|component| component.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
