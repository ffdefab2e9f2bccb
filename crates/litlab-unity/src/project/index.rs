//! Finding assets by their GUIDs, which the `.meta` file beside each one gives.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use litlab_files::{Files, InputKind, Walk, is_hidden};
use litlab_scene::{Result, TextFile};
use litlab_source::Diagnostic;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Home;
use super::home::{folder_of, for_display, has_meta};
use crate::serialized::Guid;
use crate::serialized::text::guid_line;

/// The GUID is on the second line.
const META_HEAD_BYTES: u64 = 256;

pub struct Index {
    paths: FxHashMap<Guid, PathBuf>,
    /// What keeps assets from being found: by the asset for its `.meta` file, and by its own path for the package manifest.
    faults: BTreeMap<PathBuf, Diagnostic>,
}

/// A project, with any hidden folder that counts as a part of it.
type Scope = (Home, Option<PathBuf>);

/// The indexes that have been made so far.
#[derive(Default)]
pub struct Indexes {
    own: Mutex<BTreeMap<Scope, Arc<Index>>>,
    /// The shader code in the packages that Unity has downloaded, by the project's root.
    downloaded: Mutex<BTreeMap<PathBuf, Arc<Index>>>,
    /// Those that were searched for without an index, by the project's root.
    settings: Mutex<BTreeMap<(PathBuf, Guid), Option<PathBuf>>>,
}

impl Indexes {
    /// As [`find_asset`], but each is searched for once.
    pub(super) fn settings_asset(&self, files: &dyn Files, root: &Path, guid: Guid) -> Option<PathBuf> {
        let mut known = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((root.to_owned(), guid)).or_insert_with(|| find_asset(files, root, guid)).clone()
    }

    /// The sub graph or include file that has this GUID, as the graph in the file `from` finds it.
    pub fn graph_part(&self, files: &dyn Files, from: &Path, guid: &str) -> Option<PathBuf> {
        let (guid, home) = (Guid::parse(guid)?, &Home::of(files, from));
        self.of(files, home, from).path(guid).map(Path::to_owned).or_else(|| {
            let scan = |root: &PathBuf| {
                let is_code = |meta: &PathBuf| {
                    matches!(InputKind::of(meta.with_extension("")), Some(InputKind::SubGraph | InputKind::Include))
                };
                let metas =
                    meta_files(files, &root.join("Library/PackageCache"), &|_| true).into_iter().filter(is_code);
                let named =
                    metas.filter_map(|meta| Some((*read_head(files, &meta)?.0.first()?, meta.with_extension(""))));
                Arc::new(Index { paths: named.collect(), faults: BTreeMap::new() })
            };
            let mut known = self.downloaded.lock().unwrap_or_else(PoisonError::into_inner);
            known.entry(home.root()?.to_owned()).or_insert_with_key(scan).path(guid).map(Path::to_owned)
        })
    }

    pub(super) fn of(&self, files: &dyn Files, home: &Home, opened_with: &Path) -> Arc<Index> {
        let scope = (home.clone(), home.root().and_then(|root| hidden_folder(files, root, opened_with)));
        let known = || self.own.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = known().get(&scope) {
            return index.clone();
        }
        // Not under the lock: while it waits for the scan, this thread may take up another load that needs it.
        let index = Arc::new(Index::scan(files, &scope));
        known().entry(scope).or_insert(index).clone()
    }
}

impl Index {
    /// Of two assets with one GUID, the first in order of folders and then of paths wins.
    fn scan(files: &dyn Files, (home, hidden): &Scope) -> Self {
        let mut faults = BTreeMap::new();
        let metas: Vec<PathBuf> = match home {
            Home::Folder(folder) => meta_files_around(files, folder),
            Home::UnityProject(root) | Home::Package(root) => {
                let own = match home {
                    Home::UnityProject(_) => vec![root.join("Assets"), root.join("Packages")],
                    _ => vec![root.clone()],
                };
                let manifest = root.join("Packages/manifest.json");
                let local = local_packages(files, &manifest).unwrap_or_else(|fault| {
                    faults.insert(manifest, fault);
                    Vec::new()
                });
                let folders = hidden.iter().cloned().chain(own).chain(local);
                folders.flat_map(|folder| meta_files(files, &folder, &|_| true)).collect()
            }
        };
        let heads: Vec<_> =
            metas.par_iter().filter_map(|meta| Some((read_head(files, meta)?, meta.with_extension("")))).collect();
        let mut paths = FxHashMap::default();
        for ((guids, fault), asset) in heads.into_iter().rev() {
            faults.extend(fault.map(|fault| (asset.clone(), fault)));
            paths.extend(guids.into_iter().map(|guid| (guid, asset.clone())));
        }
        Self { paths, faults }
    }

    /// What is wrong with the start of an asset's `.meta` file.
    pub fn fault_of(&self, asset: &Path) -> Option<&Diagnostic> {
        self.faults.get(asset)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.faults.values()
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

/// One `.asset` file, for less than an index costs: settings lie near the top, so the shallowest folders come first.
fn find_asset(files: &dyn Files, root: &Path, guid: Guid) -> Option<PathBuf> {
    let local = local_packages(files, &root.join("Packages/manifest.json")).unwrap_or_default();
    let pending =
        RefCell::new(VecDeque::from_iter([root.join("Assets"), root.join("Packages")].into_iter().chain(local)));
    let put_off = |inner: &Path| {
        pending.borrow_mut().push_back(inner.to_owned());
        false
    };
    let has_guid = |meta: &PathBuf| read_head(files, meta).is_some_and(|(guids, _)| guids.contains(&guid));
    // Links may lead in a circle.
    let mut seen = BTreeSet::new();
    loop {
        let folder = pending.borrow_mut().pop_front()?;
        if seen.insert(files.real_path(&folder)) {
            let metas = meta_files(files, &folder, &put_off).into_iter();
            let found = metas.filter(|meta| meta.to_string_lossy().ends_with(".asset.meta")).find(has_guid);
            if let Some(meta) = found {
                return Some(meta.with_extension(""));
            }
        }
    }
}

/// The assets that Unity imported together with a `folder` that lies in no project.
pub fn assets_around(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    meta_files_around(files, folder).into_iter().map(|meta| meta.with_extension("")).collect()
}

/// Its GUID, or both of a merge conflict, and any fault.
fn read_head(files: &dyn Files, meta: &Path) -> Option<(Vec<Guid>, Option<Diagnostic>)> {
    let head = files.read_start(meta, META_HEAD_BYTES).ok()?;
    let file = TextFile { path: meta, text: &litlab_source::decode(&head) };
    let guids: Vec<Guid> = file.text.lines().filter_map(guid_line).collect();
    let fault = file.refuse_merge_conflict().err();
    let fault = fault.or_else(|| guids.is_empty().then(|| file.damaged(0, "it is cut short, or has no `guid`")));
    Some((guids, fault))
}

fn meta_files(files: &dyn Files, folder: &Path, enters: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut metas = Walk::new(files, folder, enters).files;
    metas.retain(|path| path.extension().is_some_and(|end| end == "meta"));
    metas.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    metas
}

/// For a part of a project that was published alone. Nothing says where its assets end, so this keeps to folders that
/// have a `.meta` file.
fn meta_files_around(files: &dyn Files, folder: &Path) -> Vec<PathBuf> {
    let absolute = files.real_path(folder);
    let outermost = absolute.ancestors().find(|above| !has_meta(files, above)).unwrap_or(&absolute);
    meta_files(files, &for_display(files, outermost), &|inner| has_meta(files, inner))
}

/// A file in a folder such as `Samples~` needs the assets around it, although the project does not hold them.
fn hidden_folder(files: &dyn Files, root: &Path, file: &Path) -> Option<PathBuf> {
    let (root, folder) = (files.real_path(root), files.real_path(folder_of(file)));
    let outermost = folder.ancestors().take_while(|above| *above != root).filter(|above| is_hidden(above)).last()?;
    Some(for_display(files, outermost))
}

/// The folders that the package manifest names with `file:`.
fn local_packages(files: &dyn Files, manifest: &Path) -> Result<Vec<PathBuf>> {
    let Ok(bytes) = files.read(manifest) else { return Ok(Vec::new()) };
    let json = TextFile { path: manifest, text: &litlab_source::decode(&bytes) }.json()?;
    let sources = json["dependencies"].as_object().into_iter().flat_map(|packages| packages.values());
    let folders = sources.filter_map(|source| Some(folder_of(manifest).join(source.as_str()?.strip_prefix("file:")?)));
    Ok(folders.filter(|package| files.is_file(&package.join("package.json"))).collect())
}
