//! The preprocessor's directives, obeyed for all variants at once.
//!
//! A [`Surveyor`] keeps each macro's definitions with the [`Condition`] under which each holds, and so finds the
//! variants in which each line is live, however many headers lie between a keyword and its effect. It reads no text
//! between the directives.

mod diagram;
mod macros;
mod walk;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use litlab_source::{Diagnostic, Origin};
use rustc_hash::FxHashMap;

pub use self::diagram::{Condition, Diagram};
pub use self::walk::Surveyor;
use super::definition::Definition;
use super::{Forced, Source};
use crate::Symbol;

pub struct Survey {
    diagram: Mutex<Diagram>,
    sources: Vec<Surveyed>,
    /// As they are at the end.
    macros: FxHashMap<Symbol, Vec<(Condition, Arc<Definition>)>>,
    /// The variants that reach an `#error` or a missing file.
    failing: Condition,
    /// What stops every variant, if anything does.
    pub obstacle: Option<Diagnostic>,
    /// False if a line that it found no variant for may have one, because of an obstacle or a limit.
    pub is_complete: bool,
}

struct Surveyed {
    source: Arc<Source>,
    /// By [`Source::stretch_at`].
    live: Vec<Condition>,
}

impl Survey {
    /// Those that any variant reads.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().map(|surveyed| &surveyed.source)
    }

    fn live(&self, source: &Source) -> Option<&[Condition]> {
        self.sources.iter().find(|surveyed| std::ptr::eq(&*surveyed.source, source)).map(|surveyed| &surveyed.live[..])
    }

    fn diagram(&self) -> MutexGuard<'_, Diagram> {
        self.diagram.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The variants in which a place is live.
    pub fn condition(&self, source: &Source, offset: usize) -> Condition {
        self.live(source).map_or(Condition::NEVER, |live| live[source.stretch_at(offset)])
    }

    pub fn both(&self, a: Condition, b: Condition) -> Condition {
        self.diagram().both(a, b)
    }

    /// Those of the variants that the preprocessor gets through.
    pub fn sound(&self, condition: Condition) -> Condition {
        self.diagram().without(condition, self.failing)
    }

    /// One pick for each axis: the variant nearest to the default, and a sound one if there is one.
    pub fn example(&self, condition: Condition) -> Option<Vec<usize>> {
        let sound = self.sound(condition);
        self.diagram().example(if sound.is_possible() { sound } else { condition })
    }

    pub fn holds(&self, condition: Condition, picks: &[usize]) -> bool {
        self.diagram().holds(condition, picks)
    }

    /// For each definition of a macro, and of those that it names in turn, the variants in which that holds.
    pub fn definitions_behind(&self, name: &Symbol) -> Vec<Condition> {
        let (mut names, mut conditions, mut done) = (vec![name], Vec::new(), 0);
        while let Some(&name) = names.get(done) {
            for (condition, definition) in self.macros.get(name).into_iter().flatten() {
                conditions.push(*condition);
                for word in definition.body.iter().map(|piece| &piece.text) {
                    names.extend((self.macros.contains_key(word) && !names.contains(&word)).then_some(word));
                }
            }
            done += 1;
        }
        conditions
    }

    /// A way into a dead place: the variants that get nearest to it, and the branches to take against their
    /// conditions. The user's other dead branches with the same conditions are taken too, for what they declare.
    pub fn way_into(&self, source: &Source, offset: usize) -> (Condition, Forced) {
        let (mut nearest, mut tests) = (self.condition(source, offset), Vec::new());
        for branch in source.branches().into_iter().rev().filter(|branch| branch.body.contains(&offset)) {
            if nearest.is_possible() {
                break;
            }
            nearest = self.condition(source, branch.directive.start);
            tests.push(branch);
        }
        let mut forced = Forced::default();
        tests.iter().for_each(|branch| forced.add(source, branch));
        for Surveyed { source, live } in self.sources.iter().filter(|it| it.source.file.origin() == Origin::User) {
            let is_alike = |branch: &&super::Branch| tests.iter().any(|wanted| wanted.tests == branch.tests);
            let branches = source.branches();
            let dead = branches.iter().filter(|branch| !live[source.stretch_at(branch.body.start)].is_possible());
            dead.filter(is_alike).for_each(|branch| forced.add(source, branch));
        }
        (nearest, forced)
    }
}
