//! The branches of a source, and runs of the preprocessor that are watched or steered through them.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::source::{Part, PartKind};
use super::{Preprocessed, Preprocessor, Source};
use crate::{Span, SymbolId};

/// An `#if`, `#elif` or `#else`, and the group that it rules.
pub struct Branch {
    /// From the directive's name to its last token.
    pub directive: Range<usize>,
    /// From there to the `#` that ends the group.
    pub body: Range<usize>,
    /// Its directive and the earlier ones of its `#if`, without blanks.
    pub(super) tests: String,
    part: usize,
}

/// Branches to take whatever their conditions say. They mean nothing once their sources are dropped.
#[derive(Clone, Debug, Default)]
pub struct Forced(FxHashSet<(usize, usize)>);

impl Forced {
    pub(super) fn add(&mut self, source: &Source, branch: &Branch) {
        self.0.insert((source.address(), branch.part));
    }
}

/// What a [watched](Preprocessor::watched) run has noted.
#[derive(Debug, Default)]
pub struct Watch {
    forced: Forced,
    /// Sources by their addresses, and their stretches.
    reached: FxHashSet<(usize, usize)>,
    pub pastes: Vec<Paste>,
}

/// A token that `##` has made. It has the span of its left operand.
#[derive(Clone, Copy, Debug)]
pub struct Paste {
    pub text: SymbolId,
    pub operands: [Span; 2],
}

impl Watch {
    pub(super) fn reach(&mut self, source: &Source, stretch: usize) {
        self.reached.insert((source.address(), stretch));
    }

    /// Of the `#if` that starts at this part.
    pub(super) fn forced_branch(&self, source: &Source, first: usize) -> Option<usize> {
        source.chain(first).find(|&part| self.forced.0.contains(&(source.address(), part)))
    }
}

impl Preprocessor<'_> {
    /// With `Some`, the run fills [`Preprocessed::watch`], and goes on after an include that cannot be found.
    #[must_use]
    pub fn watched(mut self, forced: Option<&Forced>) -> Self {
        self.output.watch = forced.map(|forced| Watch { forced: forced.clone(), ..Watch::default() });
        self
    }
}

impl Preprocessed {
    /// Whether a watched run has read a place, and not skipped it.
    pub fn has_reached(&self, source: &Source, offset: usize) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.reached.contains(&(source.address(), source.stretch_at(offset))))
    }
}

impl Source {
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn range_of(&self, part: &Part) -> Range<usize> {
        self.lexemes[part.lexemes.start].range().start..self.lexemes[part.lexemes.end - 1].range().end
    }

    /// A branch, the later ones of its `#if`, and the `#endif`.
    fn chain(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&part| match self.parts[part].kind {
            PartKind::Branch { next, .. } => Some(next).filter(|&next| next > part),
            _ => None,
        })
    }

    /// Stretch 0 lies before the first part, and each other starts with a part. The line of a branch is read
    /// whenever its `#endif` is, and so counts as that.
    pub(super) fn stretch_at(&self, offset: usize) -> usize {
        let stretch = self.parts.partition_point(|part| self.range_of(part).start <= offset);
        let on_line = stretch.checked_sub(1).filter(|&part| offset <= self.range_of(&self.parts[part]).end);
        on_line.and_then(|part| self.chain(part).last()).map_or(stretch, |part| part + 1)
    }

    /// In the order of the text; none if they do not match.
    pub fn branches(&self) -> Vec<Branch> {
        let is_first = |&part: &usize| matches!(self.parts[part].kind, PartKind::Branch { is_first: true, .. });
        let mut branches = Vec::new();
        for first in (0..self.parts.len()).filter(|_| self.fault.is_none()).filter(is_first) {
            let mut tests = String::new();
            for (part, next) in self.chain(first).zip(self.chain(first).skip(1)) {
                tests.extend(self.lexemes[self.parts[part].lexemes.clone()].iter().map(|lexeme| self.text(lexeme)));
                let (directive, hash) =
                    (self.range_of(&self.parts[part]), &self.lexemes[self.parts[next].lexemes.start - 1]);
                let body = directive.end + 1..hash.range().start;
                branches.push(Branch { directive, body, tests: tests.clone(), part });
            }
        }
        branches.sort_unstable_by_key(|branch| branch.part);
        branches
    }
}
