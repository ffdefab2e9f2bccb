//! Finding assets by their GUIDs, which the `.meta` file beside each one gives.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Home;
use super::home::{folder_of, for_display, has_meta};
use crate::serialized::Guid;
use crate::serialized::text::guid_line;

/// The GUID is on the second line.
const META_HEAD_BYTES: usize = 256;

pub struct Index {
    paths: FxHashMap<Guid, PathBuf>,
}

impl Index {
    /// Of two assets with one GUID, the first in order of folders and then of paths wins.
    pub fn scan(home: &Home, opened_with: &Path) -> Self {
        let metas: Vec<PathBuf> = match home {
            Home::Folder(folder) => meta_files(&outermost_asset_folder(folder), true),
            Home::UnityProject(root) | Home::Package(root) => {
                let own = match home {
                    Home::UnityProject(_) => vec![root.join("Assets"), root.join("Packages")],
                    _ => vec![root.clone()],
                };
                let folders = hidden_folder(root, opened_with).into_iter().chain(own).chain(local_packages(root));
                folders.flat_map(|folder| meta_files(&folder, false)).collect()
            }
        };
        let assets: Vec<_> =
            metas.par_iter().filter_map(|meta| Some((guid_of(meta)?, meta.with_extension("")))).collect();
        Self { paths: assets.into_iter().rev().collect() }
    }

    /// The file may be missing although its `.meta` file is there.
    pub fn path(&self, guid: Guid) -> Option<&Path> {
        self.paths.get(&guid).map(PathBuf::as_path)
    }

    /// Of the assets with this file name in any letter case, the one that shares most folders with `near`.
    pub fn nearest_named(&self, name: &str, near: &Path) -> Option<&Path> {
        let named =
            self.paths.values().filter(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        let shared = |path: &Path| path.components().zip(near.components()).take_while(|(a, b)| a == b).count();
        named
            .min_by_key(|path| (std::cmp::Reverse(shared(path)), path.components().count(), *path))
            .map(PathBuf::as_path)
    }
}

fn guid_of(meta: &Path) -> Option<Guid> {
    let mut head = [0; META_HEAD_BYTES];
    let length = File::open(meta).and_then(|mut file| file.read(&mut head)).ok()?;
    litlab_source::decode(&head[..length]).lines().find_map(guid_line)
}

/// Unity does not import these.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.ends_with(b"~")
}

/// Outside a project nothing says where the assets end, so `only_assets` keeps to folders that have a `.meta` file.
fn meta_files(folder: &Path, only_assets: bool) -> Vec<PathBuf> {
    let enters = move |entry: &ignore::DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !is_hidden(entry.path()) && (!only_assets || !is_folder || has_meta(entry.path()))
    };
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).follow_links(true).filter_entry(enters).build();
    let files = walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    let mut metas: Vec<_> = files
        .map(ignore::DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|end| end == "meta"))
        .collect();
    metas.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    metas
}

/// For a part of a project that was published alone.
fn outermost_asset_folder(folder: &Path) -> PathBuf {
    let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    for_display(absolute.ancestors().find(|above| !has_meta(above)).unwrap_or(&absolute))
}

/// A file in a folder such as `Samples~` needs the assets around it, although the project does not hold them.
fn hidden_folder(root: &Path, file: &Path) -> Option<PathBuf> {
    let (root, folder) = (root.canonicalize().ok()?, folder_of(file).canonicalize().ok()?);
    folder.ancestors().take_while(|above| *above != root).filter(|above| is_hidden(above)).last().map(for_display)
}

/// The folders that the package manifest names with `file:`.
fn local_packages(root: &Path) -> Vec<PathBuf> {
    let (folder, manifest) = (root.join("Packages"), root.join("Packages/manifest.json"));
    let bytes = manifest.is_file().then(|| std::fs::read(manifest).ok()).flatten().unwrap_or_default();
    let manifest: serde_json::Value = serde_json::from_str(&litlab_source::decode(&bytes)).unwrap_or_default();
    let sources = manifest["dependencies"].as_object().into_iter().flat_map(|packages| packages.values());
    let folders = sources.filter_map(|source| Some(folder.join(source.as_str()?.strip_prefix("file:")?)));
    folders.filter(|package| package.join("package.json").is_file()).collect()
}
