//! Works out the safe fixes in memory, and only then writes them. Every other byte stays as it was.

mod bytes;
mod doubt;
mod working;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_files::{Files, Memory};
use litlab_source::{Code, Diagnostic, Edit, Origin, decode};
use rayon::prelude::*;

use self::bytes::replace_in_bytes;
pub(super) use self::doubt::mark_doubtful;
use super::findings::is_cached;
use super::{Coverage, FileReport, Job};
use crate::Error;
use crate::config::Config;
use crate::folders::Folders;

/// One fix may uncover the next fault, as a missing `;` hides what follows it.
const MAX_FIX_ROUNDS: usize = 10;

/// Fixes what lies under `paths`, or beside a file among them, and brings the job's reports up to date.
pub(super) fn run(job: &Job, paths: &[&Path], reports: &mut [FileReport]) -> Result<(), Error> {
    let mut fixer = Fixer::new(job, paths);
    for _ in 0..MAX_FIX_ROUNDS {
        let mut stale = BTreeSet::new();
        for (file, proposals) in fixer.proposals(reports)? {
            stale.extend(fixer.fix(&file, &proposals, reports)?);
        }
        if stale.is_empty() {
            break;
        }
        let stale = Vec::from_iter(stale);
        for (&index, fresh) in stale.iter().zip(job.reports(&stale, &fixer.fixed_files())) {
            reports[index] = FileReport { fixed: std::mem::take(&mut reports[index].fixed), ..fresh };
        }
    }
    fixer.write()
}

/// A safe fix within one file.
struct Proposal {
    found: Diagnostic,
    /// Each report that has it, and its place there: shaders that share a file bring the same.
    places: Vec<(usize, usize)>,
}

impl Proposal {
    fn edits(&self) -> &[Edit] {
        self.found.fix.as_ref().map_or(&[], |fix| &fix.edits)
    }

    /// The others only spell out what was being read all along.
    fn may_change_tokens(&self) -> bool {
        self.found.is_error() || self.found.code != Code::OldName
    }
}

/// All paths are real ones.
struct Fixer<'a> {
    job: &'a Job<'a>,
    /// Each with its place in the job.
    shaders: BTreeMap<PathBuf, usize>,
    folders: BTreeSet<PathBuf>,
    /// The shaders that include each file, once that has been needed.
    includers: Option<BTreeMap<PathBuf, Vec<usize>>>,
    /// Of the files that have been changed.
    originals: BTreeMap<PathBuf, Vec<u8>>,
    /// The job's files, with the fixes so far.
    texts: Arc<Memory>,
    listings: Folders,
}

impl<'a> Fixer<'a> {
    fn new(job: &'a Job, paths: &[&Path]) -> Self {
        let files = &*job.files;
        let folder =
            |path: &&Path| files.real_path(path).ancestors().find(|it| files.is_folder(it)).map(Path::to_owned);
        Self {
            job,
            shaders: job.shaders.iter().enumerate().map(|(index, (path, _))| (files.real_path(path), index)).collect(),
            folders: paths.iter().filter_map(folder).collect(),
            includers: None,
            originals: BTreeMap::new(),
            texts: Arc::new(Memory::over(job.files.clone())),
            listings: Folders::new(job.files.clone()),
        }
    }

    fn fixed_files(&self) -> Arc<dyn Files> {
        self.texts.clone()
    }

    /// By file, in the order of the text. Of two that overlap, the later waits for the next round.
    fn proposals(&self, reports: &[FileReport]) -> Result<BTreeMap<PathBuf, Vec<Proposal>>, Error> {
        let mut by_file: BTreeMap<PathBuf, BTreeMap<usize, Proposal>> = BTreeMap::new();
        for (index, report) in reports.iter().enumerate() {
            for (place, found) in report.diagnostics.iter().enumerate() {
                let Some((file, start)) = safe_fix_place(&*self.job.files, found) else { continue };
                if self.shaders.contains_key(&file) || !self.job.config_of(index).excludes(&*self.job.files, &file) {
                    let new = || Proposal { found: found.clone(), places: Vec::new() };
                    by_file.entry(file).or_default().entry(start).or_insert_with(new).places.push((index, place));
                }
            }
        }
        let mut wanted = BTreeMap::new();
        for (file, proposals) in by_file {
            if self.is_asked_for(&file)? {
                let mut taken = Taken::default();
                wanted.insert(file, proposals.into_values().filter(|it| taken.add(it.edits())).collect());
            }
        }
        Ok(wanted)
    }

    fn is_asked_for(&self, file: &Path) -> Result<bool, Error> {
        let files = &*self.job.files;
        let is_inside = || file.ancestors().any(|above| self.folders.contains(above)) && !is_cached(file);
        Ok(self.shaders.contains_key(file) || (is_inside() && !Config::around(files, file)?.excludes(files, file)))
    }

    /// Applies those that leave the working variants alone. Returns the indices of the reports that are now stale.
    fn fix(&mut self, file: &Path, proposals: &[Proposal], reports: &mut [FileReport]) -> Result<Vec<usize>, Error> {
        let bytes = self.bytes_of(file, proposals).map_err(|cause| Error::io("fix", file, &cause))?;
        let mut users = self.users_of(file);
        users.extend(proposals.iter().flat_map(|proposal| &proposal.places).map(|&(index, _)| index));
        users.sort_unstable();
        users.dedup();

        // A batch that does harm is halved until the culprit is alone.
        let (mut accepted, mut batches) = (Vec::new(), vec![proposals]);
        while let Some(batch) = batches.pop() {
            let tried = applied(&bytes, accepted.iter().copied().chain(batch));
            let changes_tokens = batch.iter().any(Proposal::may_change_tokens);
            let coverage = if changes_tokens { Coverage::All } else { Coverage::EachKeyword };
            if self.is_harmless(file, tried, &users, coverage) {
                accepted.extend(batch);
            } else if let [culprit] = batch {
                culprit.places.iter().for_each(|&(index, place)| refuse(&mut reports[index].diagnostics[place]));
            } else {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        if accepted.is_empty() {
            return Ok(Vec::new());
        }
        accepted.iter().for_each(|proposal| reports[proposal.places[0].0].fixed.push(proposal.found.clone()));
        let fixed = applied(&bytes, accepted);
        self.texts.insert(file, fixed);
        self.originals.entry(file.to_owned()).or_insert(bytes);
        Ok(users)
    }

    /// With the fixes of earlier rounds.
    fn bytes_of(&self, file: &Path, proposals: &[Proposal]) -> io::Result<Vec<u8>> {
        let bytes = self.texts.read(file)?;
        let checked = proposals.iter().flat_map(Proposal::edits).next().map(|edit| edit.location.file.text());
        if checked.is_some_and(|text| text != decode(&bytes)) { Err(changed_meanwhile()) } else { Ok(bytes) }
    }

    fn users_of(&mut self, file: &Path) -> Vec<usize> {
        if let Some(&index) = self.shaders.get(file) {
            return vec![index];
        }
        let (job, texts) = (self.job, self.fixed_files());
        let includers = self.includers.get_or_insert_with(|| {
            let all: Vec<_> = (0..job.shaders.len()).collect();
            let mut includers = BTreeMap::<_, Vec<_>>::new();
            for (index, files) in job.map(&all, &texts, working::includes).into_iter().enumerate() {
                files.iter().for_each(|file| includers.entry(job.files.real_path(file)).or_default().push(index));
            }
            includers
        });
        includers.get(file).cloned().unwrap_or_default()
    }

    fn is_harmless(&self, file: &Path, bytes: Vec<u8>, users: &[usize], coverage: Coverage) -> bool {
        let trial = Memory::over(self.texts.clone());
        trial.insert(file, bytes);
        let versions = [self.listings.showing(self.texts.clone()), self.listings.showing(Arc::new(trial))];
        users.par_iter().all(|&index| {
            let [before, after] = versions.clone().map(|folders| self.job.project(index, folders));
            working::are_kept(&before, &after, &self.job.shaders[index].0, coverage)
        })
    }

    /// No file is replaced until all are known to be within reach.
    fn write(&self) -> Result<(), Error> {
        let files = &*self.job.files;
        let stage = |path: &Path, original: &[u8]| {
            if files.metadata(path)?.is_read_only {
                return Err(io::Error::other("it is read-only"));
            }
            if files.read(path)? != original {
                return Err(changed_meanwhile());
            }
            let staged = files.stage(path, &self.texts.read(path)?)?;
            if staged.keeps_owner { Ok(staged) } else { Err(io::Error::other("it would lose its owner")) }
        };
        let mut ready = Vec::new();
        for (path, original) in &self.originals {
            let staged = stage(path, original).map_err(|cause| Error::io("fix", path, &cause));
            ready.push((path, staged.map_err(|error| error.with_help("no file has been changed"))?));
        }
        ready
            .into_iter()
            .try_for_each(|(path, staged)| (staged.commit)().map_err(|cause| Error::io("fix", path, &cause)))
    }
}

fn changed_meanwhile() -> io::Error {
    io::Error::other("it changed while it was being checked")
}

/// The file and the first offset of a safe fix that stays within one of the user's files.
fn safe_fix_place(files: &dyn Files, found: &Diagnostic) -> Option<(PathBuf, usize)> {
    let edits = &found.fix.as_ref().filter(|fix| fix.safe)?.edits;
    let first = &edits.first()?.location;
    let is_one_file = edits.iter().all(|edit| edit.location.file.path() == first.file.path());
    (is_one_file && first.file.origin() == Origin::User)
        .then(|| (files.real_path(first.file.path()), first.range.start))
}

fn refuse(found: &mut Diagnostic) {
    found.fix.iter_mut().for_each(|fix| fix.safe = false);
    found.help.push("`--fix` leaves this alone, since the change would also alter a variant that works".into());
}

fn applied<'a>(bytes: &[u8], proposals: impl IntoIterator<Item = &'a Proposal>) -> Vec<u8> {
    let mut edits: Vec<_> = proposals.into_iter().flat_map(Proposal::edits).collect();
    edits.sort_by_key(|edit| edit.location.range.start);
    replace_in_bytes(bytes, edits.iter().map(|edit| (edit.location.range.clone(), &*edit.replacement)))
}

/// The ranges of a file that are to be replaced: each end, by its start.
#[derive(Default)]
struct Taken(BTreeMap<usize, usize>);

impl Taken {
    /// Takes all edits of a fix, or none if one collides with another fix.
    fn add(&mut self, edits: &[Edit]) -> bool {
        let collides = |edit: &Edit| {
            let range = &edit.location.range;
            let before = self.0.range(..range.end.max(range.start + 1)).next_back();
            before.is_some_and(|(&start, &end)| start == range.start || end > range.start)
        };
        let fits = !edits.iter().any(collides);
        if fits {
            self.0.extend(edits.iter().map(|edit| (edit.location.range.start, edit.location.range.end)));
        }
        fits
    }
}
