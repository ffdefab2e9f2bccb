//! The text of tokens. No table outlives the run of the preprocessor that filled it.

use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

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

/// Worked out once for a source, and used in each run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextHash(u32);

impl TextHash {
    pub fn of(text: &str) -> Self {
        Self(FxBuildHasher.hash_one(text) as u32)
    }

    /// The table reads both the lowest and the highest bits.
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    texts: Vec<Symbol>,
    ids: HashTable<SymbolId>,
}

impl Symbols {
    pub(crate) fn with_capacity(count: usize) -> Self {
        Self { texts: Vec::with_capacity(count), ids: HashTable::with_capacity(count) }
    }

    pub fn intern(&mut self, text: Symbol) -> SymbolId {
        self.intern_hashed(&text, TextHash::of(&text))
    }

    #[inline(never)]
    pub(crate) fn intern_hashed(&mut self, text: &Symbol, hash: TextHash) -> SymbolId {
        let Self { texts, ids } = self;
        if let Some(&known) = ids.find(hash.widened(), |id| texts[id.index()] == *text) {
            return known;
        }
        let id = SymbolId(NonZeroU32::MIN.saturating_add(texts.len() as u32));
        texts.push(text.clone());
        ids.insert_unique(hash.widened(), id, |id| TextHash::of(&texts[id.index()]).widened());
        id
    }

    pub fn find(&self, text: &str) -> Option<SymbolId> {
        self.ids.find(TextHash::of(text).widened(), |&id| self[id] == text).copied()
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
