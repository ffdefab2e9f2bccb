//! Finding the project that a file belongs to.

use std::path::{Path, PathBuf};

use litlab_files::Files;

pub(super) const VERSION_FILE: &str = "ProjectVersion.txt";

/// Where a file's project lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    /// The folder that holds `Assets`.
    UnityProject(PathBuf),
    /// A package on its own: the folder that holds `package.json`.
    Package(PathBuf),
    /// Neither: the file's own folder.
    Folder(PathBuf),
}

impl Home {
    pub fn of(files: &dyn Files, file: &Path) -> Self {
        let folder = folder_of(file);
        let absolute = files.real_path(folder);
        let holds_assets = |inner: &&Path| {
            inner.file_name().is_some_and(|name| name == "Assets" || name == "Packages" || name == "Library")
                && files.is_folder(&inner.with_file_name("Assets"))
        };
        let roots: Vec<&Path> = absolute.ancestors().filter(holds_assets).filter_map(Path::parent).collect();
        // Assets often hold another folder named `Assets`.
        if let Some(root) = roots.iter().find(|root| files.is_folder(&root.join("ProjectSettings"))).or(roots.last()) {
            return Self::UnityProject(for_display(files, root));
        }
        // Other tools have a `package.json` too, but no `.meta` files beside it.
        let ancestors = || absolute.ancestors();
        let entries =
            [absolute.join(file.file_name().unwrap_or_default())].into_iter().chain(ancestors().map(Path::to_owned));
        let is_package = |(above, entry): &(&Path, PathBuf)| {
            let manifest = above.join("package.json");
            has_meta(files, &manifest) || (files.is_file(&manifest) && has_meta(files, entry))
        };
        match ancestors().zip(entries).find(is_package) {
            Some((package, _)) => Self::Package(for_display(files, package)),
            None => Self::Folder(folder.to_owned()),
        }
    }

    pub fn root(&self) -> Option<&Path> {
        match self {
            Self::UnityProject(root) | Self::Package(root) => Some(root),
            Self::Folder(_) => None,
        }
    }

    /// The version of Unity that last saved the project, such as `2019.4.1f1`.
    pub fn editor_version(&self, files: &dyn Files) -> Option<String> {
        let bytes = files.read(&self.settings_file(files, VERSION_FILE)?).ok()?;
        let text = litlab_source::decode(&bytes);
        text.lines().find_map(|line| Some(line.strip_prefix("m_EditorVersion:")?.trim().to_owned()))
    }

    pub(crate) fn settings_file(&self, files: &dyn Files, name: &str) -> Option<PathBuf> {
        let Self::UnityProject(root) = self else { return None };
        Some(root.join("ProjectSettings").join(name)).filter(|path| files.is_file(path))
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn has_meta(files: &dyn Files, asset: &Path) -> bool {
    files.is_file(&asset.with_added_extension("meta"))
}

/// Relative to the current folder, where it lies below it.
pub(super) fn for_display(files: &dyn Files, path: &Path) -> PathBuf {
    match path.strip_prefix(files.real_path(Path::new("."))).ok() {
        Some(below) if below.as_os_str().is_empty() => ".".into(),
        Some(below) => below.to_owned(),
        None => path.to_owned(),
    }
}
