//! Paths as people write them on any system.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use litlab_source::{Code, Diagnostic, nearest};

use crate::Result;

/// The file that `written` names, from `folder`. Either slash will do and, failing an exact match, any letter case.
pub fn find_file(folder: &Path, written: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(written.replace('\\', "/"));
    let exact = folder.join(&relative);
    if exact.exists() {
        return Ok(exact);
    }
    let mut found = folder.to_path_buf();
    for component in relative.components() {
        let wanted = component.as_os_str().to_string_lossy();
        if !matches!(component, Component::Normal(_)) || found.join(component).exists() {
            found.push(component);
            continue;
        }
        let names = entry_names(&found);
        let Some(name) = names.iter().filter(|name| name.to_lowercase() == wanted.to_lowercase()).min() else {
            let error = missing_file(&exact);
            return Err(match nearest(&wanted, names.iter().map(String::as_str)) {
                Some(name) => error.with_help(format!("Did you mean `{name}`?")),
                None => error,
            });
        };
        found.push(name);
    }
    Ok(found)
}

pub(crate) fn missing_file(path: &Path) -> Diagnostic {
    Diagnostic::error(Code::MissingFile, format!("cannot find `{}`", path.display())).in_file(path)
}

fn entry_names(folder: &Path) -> Vec<String> {
    let entries = or_current(folder).read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// The one spelling of a path, where it exists.
pub(crate) fn canonical(path: &Path) -> PathBuf {
    let path = or_current(path);
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// The way to `path` from `folder`, with forward slashes.
pub(crate) fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (canonical(path), canonical(folder));
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|component| component.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// In lower case; empty if there is none.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
