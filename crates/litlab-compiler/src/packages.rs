//! The packages that a shader can count on: those on disk, and those that Unity downloads when it opens the project.

use std::path::{Path, PathBuf};

use litlab_syntax::shaderlab::{Requirement, Version};
use serde_json::Value;

use crate::Options;
use crate::texts::Texts;

/// Where a project names its packages for Unity, or for VRChat's package manager; the exact versions first.
const MANIFESTS: [&str; 3] = ["Packages/packages-lock.json", "Packages/manifest.json", "Packages/vpm-manifest.json"];
const SECTIONS: [&str; 3] = ["locked", "dependencies", "vpmDependencies"];
const STORES: [&str; 3] = ["Packages", "Library/PackageCache", "Assets"];

/// The packages as a file in one folder sees them.
pub(crate) struct Packages<'a> {
    pub texts: &'a Texts,
    pub options: &'a Options,
    pub folder: &'a Path,
}

impl Packages<'_> {
    /// The folder whose manifest gives this name, whatever the folder is called.
    pub fn folder_of(&self, package: &str) -> Option<PathBuf> {
        let stores = self.options.project_root.iter().flat_map(|root| STORES.map(|store| root.join(store)));
        let installed =
            stores.flat_map(|store| self.texts.files.names(&store).into_iter().map(move |name| store.join(name)));
        let is_package = |folder: &PathBuf| {
            self.json(&folder.join("package.json"))["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(package))
        };
        self.folder.ancestors().map(Path::to_owned).chain(installed).find(is_package)
    }

    /// What the project, or a package around the file, asks for: a version, or where to get the package.
    pub fn listed(&self, package: &str) -> Option<String> {
        let of_project = self.options.project_root.iter().flat_map(|root| MANIFESTS.map(|name| root.join(name)));
        let mut manifests = of_project.chain(self.folder.ancestors().map(|folder| folder.join("package.json")));
        manifests.find_map(|path| {
            let manifest = self.json(&path);
            let entry = SECTIONS.iter().find_map(|section| manifest[section].get(package))?;
            Some(entry.as_str().or(entry["version"].as_str()).unwrap_or_default().to_owned())
        })
    }

    /// That of the copy on disk, or else what is listed.
    pub fn version_of(&self, package: &str) -> Option<String> {
        let manifest = self.folder_of(package).map(|folder| self.json(&folder.join("package.json")));
        let on_disk = manifest.map(|manifest| manifest["version"].as_str().unwrap_or_default().to_owned());
        on_disk.or_else(|| self.listed(package))
    }

    /// A package whose version is not known, such as one from a Git address, has any that is asked for.
    pub fn meet(&self, requirement: &Requirement) -> bool {
        let has = |package: &str| {
            self.version_of(package).is_some_and(|version| {
                Version::parse(&version).is_none_or(|version| requirement.package_versions.contains(version))
            })
        };
        requirement.unity_versions.contains(Version::release(self.options.editor_version))
            && requirement.package.as_deref().is_none_or(has)
    }

    /// Null for a file that is missing or no JSON.
    fn json(&self, path: &Path) -> Value {
        self.texts.read(path).ok().and_then(|file| serde_json::from_str(file.text()).ok()).unwrap_or_default()
    }
}
