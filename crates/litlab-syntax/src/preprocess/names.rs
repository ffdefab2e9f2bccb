//! The names in a source by the part that they play, in skipped groups too.

use litlab_source::Location;

use super::lexer::Lexeme;
use super::source::{PartKind, Source};
use crate::TokenKind;

impl Source {
    /// The macros that `#if` and its kin ask about, each with its place.
    pub fn tested_names(&self) -> impl Iterator<Item = (&str, Location)> {
        self.tests_of(&|_| true)
    }

    /// The same for some names.
    pub fn tests_of(&self, is_wanted: &dyn Fn(&str) -> bool) -> impl Iterator<Item = (&str, Location)> {
        let names = self.names_in(|kind| matches!(kind, PartKind::Branch { .. }), 1);
        let names = names.filter(|name| !name.is_defined_operator() && is_wanted(self.text(name)));
        names.map(|name| (self.text(name), Location::new(&self.file, name.range())))
    }

    /// The names that `#define` gives a meaning.
    pub fn defined_names(&self) -> impl Iterator<Item = &str> {
        self.macro_names.iter().map(|name| name.as_str())
    }

    pub fn names_in_pragmas(&self) -> impl Iterator<Item = &str> {
        self.names_in(|kind| matches!(kind, PartKind::Pragma), 1).map(|name| self.text(name))
    }

    pub fn names_outside_pragmas(&self) -> impl Iterator<Item = &str> {
        self.names_in(|kind| !matches!(kind, PartKind::Pragma), 0).map(|name| self.text(name))
    }

    /// Each part's first `skipped` lexemes are left out.
    fn names_in(&self, is_wanted: fn(&PartKind) -> bool, skipped: usize) -> impl Iterator<Item = &Lexeme> {
        let parts = self.parts.iter().filter(move |part| is_wanted(&part.kind));
        let lexemes = parts.flat_map(move |part| self.lexemes[part.lexemes.clone()].iter().skip(skipped));
        lexemes.filter(|lexeme| lexeme.kind == TokenKind::Identifier)
    }
}
