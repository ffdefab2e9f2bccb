//! Compact places in preprocessed code, which remember the macros that they came through.

use std::sync::Arc;

use litlab_source::{Location, Origin, SourceFile};
use rustc_hash::FxHashMap;

use crate::{Symbol, SymbolId, Symbols, Token};

/// A file of one [`SourceMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileId(u32);

impl FileId {
    /// Its place in [`SourceMap::files`].
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One use of a macro, in one [`SourceMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExpansionId(std::num::NonZeroU32);

/// Where something is spelled. A macro's arguments keep their own spans; its body gets an `expansion`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
    pub expansion: Option<ExpansionId>,
}

impl Span {
    /// For a map in which its expansion comes so much later. It wraps, so that it can come earlier too.
    #[inline]
    pub(crate) fn shifted(self, by: u32) -> Self {
        let id = self.expansion.map_or(0, |id| id.0.get().wrapping_add(by));
        Self { expansion: std::num::NonZeroU32::new(id).map(ExpansionId), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub name: SymbolId,
    /// The macro's name and arguments at the place of use.
    pub call: Span,
}

/// The files, spellings and macro uses behind one run of the preprocessor.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// Runs that replay each other share them.
    pub symbols: Arc<Symbols>,
    files: Vec<Arc<SourceFile>>,
    /// By their addresses.
    ids: FxHashMap<usize, FileId>,
    expansions: Vec<Expansion>,
    /// A list for each source.
    macro_names: Vec<Arc<[Symbol]>>,
}

impl SourceMap {
    pub fn intern(&mut self, text: Symbol) -> SymbolId {
        self.symbols.find(&text).unwrap_or_else(|| Arc::make_mut(&mut self.symbols).intern(text))
    }

    pub fn add_file(&mut self, file: &Arc<SourceFile>) -> FileId {
        *self.ids.entry(Arc::as_ptr(file).addr()).or_insert_with(|| {
            self.files.push(file.clone());
            FileId(self.files.len() as u32 - 1)
        })
    }

    pub(crate) fn reserve(&mut self, sources: usize, expansions: usize) {
        self.files.reserve(sources);
        self.ids.reserve(sources);
        self.macro_names.reserve(sources);
        self.expansions.reserve(expansions);
    }

    pub fn add_expansion(&mut self, expansion: Expansion) -> ExpansionId {
        let id = std::num::NonZeroU32::MIN.saturating_add(self.expansions.len() as u32);
        self.expansions.push(expansion);
        ExpansionId(id)
    }

    pub(crate) fn add_macro_names(&mut self, names: &Arc<[Symbol]>) {
        self.macro_names.push(names.clone());
    }

    /// The name in every `#define` of the sources, even in a group that was skipped.
    pub fn macro_names(&self) -> impl Iterator<Item = &str> {
        self.macro_names.iter().flat_map(|names| names.iter()).map(Symbol::as_str)
    }

    /// Every use of a macro, in the order of expansion.
    pub fn all_expansions(&self) -> &[Expansion] {
        &self.expansions
    }

    #[inline]
    pub fn text(&self, token: &Token) -> &str {
        &self.symbols[token.text]
    }

    pub fn file(&self, id: FileId) -> &Arc<SourceFile> {
        &self.files[id.index()]
    }

    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The macro uses that produced a span, innermost first.
    pub fn expansions(&self, span: Span) -> impl Iterator<Item = &Expansion> {
        let of = |span: Span| span.expansion.map(|id| &self.expansions[id.0.get() as usize - 1]);
        std::iter::successors(of(span), move |expansion| of(expansion.call))
    }

    /// The span and then the call of each macro around it, innermost first.
    fn outwards(&self, span: Span) -> impl Iterator<Item = Span> + Clone {
        std::iter::successors(Some(span), |span| span.expansion.map(|id| self.expansions[id.0.get() as usize - 1].call))
    }

    /// From the start of `first` to the end of `last`, in the innermost text that holds both.
    #[inline]
    pub fn join(&self, first: Span, last: Span) -> Span {
        if (first.file, first.expansion) == (last.file, last.expansion) && first.start <= last.end {
            return Span { end: last.end, ..first };
        }
        self.join_outwards(first, last)
    }

    fn join_outwards(&self, first: Span, last: Span) -> Span {
        self.outwards(first)
            .find_map(|a| {
                let together = |b: &Span| (a.file, a.expansion) == (b.file, b.expansion) && a.start <= b.end;
                self.outwards(last).find(together).map(|b| Span { end: b.end, ..a })
            })
            .unwrap_or(first)
    }

    /// Where the span is spelled, even if that is the body of a built-in macro.
    pub fn spelling(&self, span: Span) -> Location {
        Location::new(self.file(span.file), span.start as usize..span.end as usize)
    }

    /// The innermost place in the user's own text that the span came through, if any.
    pub fn in_user_text(&self, span: Span) -> Option<Span> {
        self.outwards(span).find(|span| self.file(span.file).origin() == Origin::User)
    }

    /// Whether the library spells it, and calls every macro that it came through.
    pub fn is_library(&self, span: Span) -> bool {
        self.outwards(span).all(|span| self.file(span.file).origin() == Origin::Library)
    }

    /// The place to show to the user.
    pub fn locate(&self, span: Span) -> Location {
        self.spelling(self.in_user_text(span).unwrap_or(span))
    }
}
