//! What may be typed at the cursor.

use std::collections::HashSet;

use litlab_compiler::library;
use litlab_source::Location;

use crate::cursor::Cursor;
use crate::item::Item;
use crate::program::Program;
use crate::subject::Role;
use crate::{Subject, vocabulary};

pub struct Completions {
    pub items: Vec<Item>,
    /// What an item replaces.
    pub word: Location,
    /// Then the word is all that stands between the quotes, slashes and dots included.
    pub in_string: bool,
}

impl Subject<'_> {
    /// `None` in a comment.
    pub fn completions(&self, offset: usize) -> Option<Completions> {
        let cursor = self.cursor(offset)?;
        let mut items = if cursor.in_program {
            vocabulary::in_program(&cursor, || self.pipeline()).unwrap_or_else(|| self.names(&cursor))
        } else {
            vocabulary::in_shaderlab(&cursor, || self.pipeline())
        };
        // In pasted text a half-typed name is supplied like any other, and would offer itself.
        let is_pasted = matches!(self.role, Role::Pasted(_));
        items.retain(|item| !(is_pasted && item.name == cursor.word.text() && item.is_users()));
        items.retain(|item| item.is_users() || !library::is_private(&item.name));
        let mut seen = HashSet::new();
        items.retain(|item| !item.name.ends_with("_INCLUDED") && seen.insert(item.name.clone()));
        Some(Completions { items, word: cursor.word, in_string: cursor.in_string })
    }

    fn names(&self, cursor: &Cursor) -> Vec<Item> {
        let program = Program::around(self, cursor.offset);
        let has_fixed = program.as_ref().is_none_or(|program| !program.is_in_urp_style);
        let mut items = program.map(|program| program.candidates(&cursor.before, cursor.offset)).unwrap_or_default();
        if cursor.before.last() != Some(&".") {
            items.extend(vocabulary::keywords_and_types(has_fixed));
        }
        items
    }
}
