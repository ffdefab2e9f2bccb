//! The text of tokens. No table outlives the runs of the preprocessor that filled it.

use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;

use hashbrown::HashTable;

use crate::Digest;

/// A spelling that stands on its own. Only a long one from a file that is not embedded has a reference count, so
/// threads that read the same source seldom share one.
pub type Symbol = smol_str::SmolStr;

/// A spelling in one [`Symbols`], where equal spellings have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(NonZeroU32);

impl SymbolId {
    /// Less than [`Symbols::count`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    texts: Vec<Symbol>,
    digests: Vec<Digest>,
    ids: HashTable<SymbolId>,
}

impl Symbols {
    pub(crate) fn with_capacity(count: usize) -> Self {
        Self {
            texts: Vec::with_capacity(count),
            digests: Vec::with_capacity(count),
            ids: HashTable::with_capacity(count),
        }
    }

    pub fn intern(&mut self, text: Symbol) -> SymbolId {
        let digest = Digest::of_text(&text);
        self.find_digested(&text, digest).unwrap_or_else(|| self.add(text, digest))
    }

    /// The id here of the spelling at an index of another table.
    pub(crate) fn adopt(self: &mut Arc<Self>, other: &Self, index: usize) -> SymbolId {
        let (text, digest) = (&other.texts[index], other.digests[index]);
        self.find_digested(text, digest).unwrap_or_else(|| Arc::make_mut(self).add(text.clone(), digest))
    }

    /// A spelling that it does not have yet.
    pub(crate) fn add(&mut self, text: Symbol, digest: Digest) -> SymbolId {
        let id = SymbolId(NonZeroU32::MIN.saturating_add(self.texts.len() as u32));
        self.texts.push(text);
        self.digests.push(digest);
        self.ids.insert_unique(digest.0, id, |id| self.digests[id.index()].0);
        id
    }

    pub fn find(&self, text: &str) -> Option<SymbolId> {
        self.find_digested(text, Digest::of_text(text))
    }

    #[inline]
    pub(crate) fn find_digested(&self, text: &str, digest: Digest) -> Option<SymbolId> {
        self.ids.find(digest.0, |&id| self.digests[id.index()] == digest && self[id] == text).copied()
    }

    /// Each spelling's [`Digest::of_text`], by [`SymbolId::index`].
    pub fn digests(&self) -> &[Digest] {
        &self.digests
    }

    pub(crate) fn texts(&self) -> &[Symbol] {
        &self.texts
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

impl Index<SymbolId> for Symbols {
    type Output = Symbol;

    #[inline]
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.texts[id.index()]
    }
}
