//! Finding a file as Windows does, where most Unity projects are made: in any letter case.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::Files;

/// What is one folder on Windows may be checked out as `Lib` and `lib` elsewhere. So many are looked into at a time.
const MOST_NAMESAKES: usize = 8;

/// A folder's names, by their lower case.
type Listing = FxHashMap<String, Vec<String>>;

/// It lists each folder once, so make a new one when files change.
#[derive(Default)]
pub struct Spellings(Mutex<FxHashMap<PathBuf, Listing>>);

/// Where a path ends too soon.
#[derive(Debug, PartialEq, Eq)]
pub struct Absent {
    pub folder: PathBuf,
    pub name: String,
}

impl Spellings {
    /// Follows `relative` from `folder`. Each part keeps its letter case if it can.
    pub fn find(&self, files: &dyn Files, folder: &Path, relative: &Path) -> Result<PathBuf, Absent> {
        let mut paths = vec![folder.to_owned()];
        for part in relative.components() {
            let further = paths.iter().flat_map(|path| self.steps(files, path, part));
            let further: Vec<_> = further.take(MOST_NAMESAKES).collect();
            if further.is_empty() {
                return Err(Absent { folder: paths.remove(0), name: part.as_os_str().to_string_lossy().into_owned() });
            }
            paths = further;
        }
        Ok(paths.remove(0))
    }

    /// The exact one first, and the others sorted.
    fn steps(&self, files: &dyn Files, folder: &Path, part: Component) -> Vec<PathBuf> {
        let exact = folder.join(part);
        let Component::Normal(name) = part else { return vec![exact] };
        let mut steps = if files.exists(&exact) { vec![exact] } else { Vec::new() };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = known.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing::default();
            files.names(folder).into_iter().for_each(|name| listing.entry(name.to_lowercase()).or_default().push(name));
            listing
        });
        let spellings = listing.get(&name.to_string_lossy().to_lowercase()).into_iter().flatten();
        steps.extend(spellings.filter(|other| name != other.as_str()).map(|other| folder.join(other)));
        steps
    }
}
