//! Writes the safe fixes to the files, and leaves every other byte as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use litlab_source::{Diagnostic, Edit, Origin};

use super::FileReport;
use super::bytes::replace_in_bytes;
use crate::files::real_path;
use crate::{Error, write_file};

/// Fixes what lies under `paths`, or beside a file among them. Returns the indices of the reports that are now stale.
pub(super) fn apply(reports: &mut [FileReport], paths: &[&Path]) -> Result<Vec<usize>, Error> {
    let folder = |path: &&Path| match path.is_dir() {
        true => path.canonicalize().ok(),
        false => real_path(path).parent().map(Path::to_owned),
    };
    let folders: BTreeSet<PathBuf> = paths.iter().filter_map(folder).collect();
    let checked: BTreeSet<PathBuf> = reports.iter().map(|report| real_path(&report.path)).collect();
    let is_asked_for = |file: &Path| checked.contains(file) || file.ancestors().any(|above| folders.contains(above));

    let mut by_file: BTreeMap<PathBuf, Changes> = BTreeMap::new();
    let mut stale = Vec::new();
    for (index, report) in reports.iter_mut().enumerate() {
        for found in &report.diagnostics {
            let Some((file, edits)) = safe_edits(found).filter(|(file, _)| is_asked_for(file)) else { continue };
            if by_file.entry(file).or_default().add(edits) {
                report.fixed.push(found.clone());
            }
            stale.push(index);
        }
    }
    // Nothing is written if one of the files is known to be out of reach.
    let mut contents = Vec::new();
    for (path, changes) in &by_file {
        contents.push((path, changes.applied_to(path).map_err(|cause| Error::io("fix", path, &cause))?));
    }
    contents.iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
    stale.dedup();
    Ok(stale)
}

/// A safe fix that stays within one of the user's files, and that file.
fn safe_edits(found: &Diagnostic) -> Option<(PathBuf, &[Edit])> {
    let edits = &found.fix.as_ref().filter(|fix| fix.safe)?.edits;
    let file = &edits.first()?.location.file;
    let is_one_file = edits.iter().all(|edit| edit.location.file.path() == file.path());
    (is_one_file && file.origin() == Origin::User).then(|| (real_path(file.path()), &edits[..]))
}

/// The edits of one file, by where they start.
#[derive(Default)]
struct Changes(BTreeMap<usize, Edit>);

impl Changes {
    /// Takes all edits of a fix, or none if one collides with another fix: shaders that share a file bring the same.
    fn add(&mut self, edits: &[Edit]) -> bool {
        let collides = |edit: &Edit| {
            let range = &edit.location.range;
            let before = self.0.range(..range.end.max(range.start + 1)).next_back();
            before.is_some_and(|(&start, other)| start == range.start || other.location.range.end > range.start)
        };
        let fits = !edits.iter().any(collides);
        self.0.extend(edits.iter().filter(|_| fits).map(|edit| (edit.location.range.start, edit.clone())));
        fits
    }

    fn applied_to(&self, path: &Path) -> io::Result<Vec<u8>> {
        if fs::metadata(path)?.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let bytes = fs::read(path)?;
        let text = litlab_source::decode(&bytes);
        if self.0.values().next().is_some_and(|edit| edit.location.file.text() != text) {
            return Err(io::Error::other("it changed while it was being checked"));
        }
        Ok(replace_in_bytes(&bytes, self.0.values().map(|edit| (edit.location.range.clone(), &*edit.replacement))))
    }
}
