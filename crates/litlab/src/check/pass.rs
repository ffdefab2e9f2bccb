//! Checks the variants of one pass. Those that preprocess alike are compiled once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use litlab_compiler::{Mode, Pass, Pipeline, SharedRuns, Translation};
use litlab_lint::{Memo, SOUGHT_CALLS};
use litlab_scene::ColorSpace;
use litlab_source::{Code, Diagnostic, Origin, Severity};
use litlab_syntax::preprocess::Source;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::setting::Setting;
use super::shader::{as_in_unity, at_most};
use super::variants::{Choice, GAMMA, MAX_VARIANTS, Variants};
use super::{Tally, companions, stripped};

/// Variants with the same key have the same faults: the fingerprint of each stage, and what the rules know of the
/// keywords.
type Key = (Vec<u64>, Option<&'static str>, bool, u32);
pub(super) type Faults = Arc<[Diagnostic]>;

/// What the passes of one shader work out for each other.
#[derive(Default)]
pub(super) struct Shared {
    runs: SharedRuns,
    memo: Memo,
}

pub(super) struct PassCheck<'a> {
    setting: Setting<'a>,
    pass: &'a Pass,
    shared: &'a Shared,
    /// Whether it has enough variants to gain from shared runs of the preprocessor.
    is_many: AtomicBool,
    /// Each is filled outside the lock, so that other variants need not wait.
    known: Mutex<FxHashMap<Key, Arc<OnceLock<Faults>>>>,
    included: Mutex<Included>,
}

#[derive(Default)]
struct Included {
    sources: BTreeMap<PathBuf, Arc<Source>>,
    /// Theirs, which are quicker to compare than their paths.
    addresses: FxHashSet<usize>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> PassCheck<'a> {
    pub fn new(setting: Setting<'a>, pass: &'a Pass, shared: &'a Shared) -> Self {
        Self { setting, pass, shared, is_many: false.into(), known: Mutex::default(), included: Mutex::default() }
    }

    pub fn distinct_variants(&self) -> usize {
        lock(&self.known).len()
    }

    /// All that its variants have read so far, apart from the shader's own text.
    pub fn included(&self) -> BTreeMap<PathBuf, Arc<Source>> {
        lock(&self.included).sources.clone()
    }

    /// What concerns the whole pass, and what each variant has.
    pub fn run(&self, variants: Variants, tally: &Tally) -> (Vec<Diagnostic>, Vec<(Faults, Choice)>) {
        let mut choices = variants.of(self.pass, &self.setting.project.config.skipped_keywords);
        let is_wanted = || !tally.is_cancelled.load(Ordering::Relaxed);
        if choices.is_empty() || !is_wanted() {
            return Default::default();
        }
        self.is_many.store(choices.len() > 1, Ordering::Relaxed);
        let with_faults = |choice: Choice| {
            tally.variants.fetch_add(1, Ordering::Relaxed);
            let found = match variants {
                // No editor script will add a keyword to a saved material.
                Variants::OfMaterials { .. } => self.faults(&choice),
                _ => companions::excuse(self.setting.shader, self.pass, &choice, |it| self.faults(it)),
            };
            (stripped::excuse(self.setting, variants, &choice, found), choice)
        };
        let mut by_variant = vec![with_faults(choices[0].clone())];
        let (found, first) = by_variant[0].clone();
        if self.minds_unknown_space() && !matches!(variants, Variants::Picked(_)) {
            let both = if variants.is_all() { &choices[..] } else { &choices[..1] };
            let others: Vec<_> = both.iter().map(|choice| choice.in_other_space(self.mode(&first).linear)).collect();
            choices.extend(others);
        }
        // Reaching a limit is slow, and the other variants would only reach it again.
        if !found.iter().any(|found| found.code == Code::Limit) {
            by_variant.par_extend(choices.into_par_iter().skip(1).filter(|_| is_wanted()).map(with_faults));
        }
        let mut general = Vec::new();
        if is_wanted() && !found.iter().any(Diagnostic::is_error) {
            // All that can still fail is what litlab lacks, and the limits on the inlined program.
            let drawn = self.pass.variant(&first.keywords, self.mode(&first));
            let obstacles = drawn.diagnostics.iter().filter(|found| found.is_error());
            let worst =
                |found: &Diagnostic| if found.code == Code::Limit { Severity::Error } else { Severity::Warning };
            general.extend(obstacles.map(|found| at_most(worst(found), found)));
        }
        if variants.is_cut_short(self.pass) {
            let message = format!(
                "this pass has more than {MAX_VARIANTS} variants (MAX_VARIANTS), so only the usual ones are checked"
            );
            general.push(Diagnostic::warning(Code::Limit, message).at(self.pass.location.clone()));
        }
        (general, by_variant)
    }

    /// Whether no project chooses the colour space, and the user's code asks for it.
    fn minds_unknown_space(&self) -> bool {
        let asks = |source: &Arc<Source>| source.file().origin() == Origin::User && source.mentions(GAMMA);
        self.setting.project.player().color_space.is_none()
            && (self.pass.sources().iter().any(asks) || lock(&self.included).sources.values().any(asks))
    }

    fn mode(&self, choice: &Choice) -> Mode {
        let declared = self.setting.project.player().color_space.map(|space| space == ColorSpace::Linear);
        let usual = declared.unwrap_or(self.setting.shader.pipeline == Pipeline::Urp);
        Mode { linear: usual != choice.is_in_other_space, ..Mode::default() }
    }

    fn faults(&self, choice: &Choice) -> Faults {
        let subject = self.setting.subject(self.pass, &choice.keywords);
        let translations = if self.is_many.load(Ordering::Relaxed) {
            self.pass.translations_sharing(&self.shared.runs, &choice.keywords, self.mode(choice))
        } else {
            self.pass.translations(&choice.keywords, self.mode(choice))
        };
        let of_stages = translations.iter().flat_map(|it| it.entries.iter().map(|_| it.fingerprint));
        let target = translations.first().map_or(0, |it| it.target);
        let key = (of_stages.collect(), subject.light_keyword(), subject.is_stereo_instanced(), target);
        self.note_includes(&translations);
        let slot = lock(&self.known).entry(key).or_default().clone();
        let found = slot.get_or_init(|| {
            let analyses: Vec<_> = translations.into_iter().map(|it| it.analyze_needed(SOUGHT_CALLS)).collect();
            let mut found: Vec<_> = analyses.iter().flat_map(|analysis| &analysis.diagnostics).collect();
            let lints = litlab_lint::lint_sharing(subject, &analyses, &self.shared.memo);
            found.extend(&lints);
            found.into_iter().map(as_in_unity).collect()
        });
        found.clone()
    }

    fn note_includes(&self, translations: &[Translation]) {
        let Included { sources, addresses } = &mut *lock(&self.included);
        for source in translations.iter().flat_map(|translation| &translation.preprocessed.sources) {
            let (address, path) = (Arc::as_ptr(source).addr(), source.file().path());
            // A generated source is new each time, and one of each name is enough.
            if !addresses.contains(&address) && path != self.pass.location.file.path() && !sources.contains_key(path) {
                sources.insert(path.to_owned(), source.clone());
                addresses.insert(address);
            }
        }
    }
}
