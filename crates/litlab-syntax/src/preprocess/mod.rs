//! A C preprocessor on tokens.
//!
//! Text is lexed once, into a [`Source`]. A [`Preprocessor`] then runs over any number of sources, as if each followed
//! the one before. Many runs over the same sources can share their work through [`Recordings`]. For an editor,
//! a [`Survey`] tells the variants in which each line is live.

mod branches;
mod condition;
mod definition;
mod directives;
mod expand;
mod lexer;
mod mentions;
mod names;
mod replay;
mod source;
mod survey;
mod upgrade;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use rustc_hash::{FxHashMap, FxHashSet};

pub use branches::{Branch, Forced, Paste, Watch};
pub use lexer::first_token;
use lexer::{Lexeme, Spellings};
pub use mentions::{Context, Mention};
pub use replay::Recordings;
pub use source::{MAX_SOURCE_BYTES, Source};
pub use survey::{Condition, Diagram, Survey, Surveyor};
pub use upgrade::Upgrade;

use crate::{FileId, Punct, SourceMap, Span, Symbol, SymbolId, Symbols, Token, limit_error};

/// The tokens and directives that one run may read or make.
pub const MAX_TOKENS: usize = 4_000_000;
pub const MAX_INCLUDE_DEPTH: usize = 100;
/// How deeply macros, or the parentheses of an `#if`, may nest.
pub const MAX_MACRO_DEPTH: usize = 200;
/// The words in all pragmas of one program, most of which are keywords.
pub const MAX_PRAGMA_WORDS: usize = 8192;
/// Later diagnostics of a run are dropped.
const MAX_DIAGNOSTICS: usize = 50;
/// About what Unity's lighting includes give. Growing to that for each variant took a tenth of a check's time.
const USUAL_TOKENS: usize = 16_384;
const USUAL_MACROS: usize = 800;
const USUAL_SYMBOLS: usize = 3000;

/// Finds included files.
pub trait Resolver {
    /// The error needs no location. The same file has to give the same `Arc` each time.
    fn include(&self, name: &str, from: &SourceFile) -> Result<Arc<Source>, Diagnostic>;

    /// One spelling for all paths to a file, by which `#pragma once` knows it again.
    fn identity(&self, file: &SourceFile) -> PathBuf {
        file.path().to_owned()
    }
}

#[derive(Debug, Default)]
pub struct Preprocessed {
    pub tokens: Vec<Token>,
    pub source_map: SourceMap,
    /// Every source that was read, once each.
    pub sources: Vec<Arc<Source>>,
    /// Every `#define` that was not skipped, in order.
    pub macros: Vec<Macro>,
    /// The places in the user's own files that name a macro.
    pub macro_uses: Vec<MacroUse>,
    pub diagnostics: Vec<Diagnostic>,
    pub watch: Option<Watch>,
}

impl Preprocessed {
    /// The names and numbers that are written at a place, comments and strings aside.
    pub fn words<'a>(&'a self, place: &'a Location) -> impl DoubleEndedIterator<Item = &'a str> {
        let sources = self.sources.iter().filter(|source| Arc::ptr_eq(source.file(), &place.file));
        sources.flat_map(|source| source.words(place.range.clone()))
    }
}

#[derive(Clone, Debug)]
pub struct Macro {
    pub name: Symbol,
    pub name_span: Span,
    /// From the name to the end of the body.
    pub definition: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct MacroUse {
    pub name_span: Span,
    /// An index into [`Preprocessed::macros`].
    pub index: usize,
}

/// A `#pragma`, as its words: the runs of tokens between blanks. `a : b` is one word.
#[derive(Clone, Debug)]
pub struct Pragma {
    pub words: Vec<Word>,
    pub location: Location,
}

pub type Word = crate::shaderlab::Located<String>;

pub struct Preprocessor<'a> {
    resolver: &'a dyn Resolver,
    output: Preprocessed,
    /// By the ids of their names.
    macros: Vec<Option<Defined>>,
    /// The same, as numbers that tell definitions apart for the recordings; 0 for a name that is no macro.
    meanings: Vec<u64>,
    recordings: Option<Box<Recordings>>,
    recording: Option<replay::Recording>,
    /// For each source a stretch, by the numbers of its lexemes, with the ids of those that have been read. The
    /// punctuators' come first, to be copied for each.
    ids: Vec<Option<SymbolId>>,
    /// Those of the output.
    sources: Vec<Rc<Held>>,
    /// The source being read, after those that included it.
    readers: Vec<Reader>,
    expander: expand::State,
    /// The sources in the output, by their addresses.
    entered: FxHashMap<usize, Home>,
    /// The files that have said `#pragma once`.
    once: FxHashSet<PathBuf>,
    /// `Some` if the run only looks for pragmas.
    pragmas: Option<Vec<Pragma>>,
    pragma_words: usize,
    expands_before_pasting: bool,
    budget: usize,
    /// Set by an error after which any other would be a follow-on error.
    stopped: bool,
}

/// What one run knows a source by.
#[derive(Clone, Copy)]
struct Home {
    file: FileId,
    /// An index into [`Preprocessed::sources`].
    source: u32,
    /// Where its stretch of [`Preprocessor::ids`] starts.
    first_id: usize,
}

/// A run counts its own references to a source. Threads would fight over the source's count, at every directive.
struct Held {
    source: Arc<Source>,
    /// Its place among the recordings.
    tape: Option<usize>,
}

#[derive(Clone, Copy)]
struct Defined {
    home: Home,
    /// An index into [`Source::definitions`].
    definition: u32,
    /// An index into [`Preprocessed::macros`].
    index: u32,
}

struct Reader {
    home: Home,
    next_part: usize,
    /// The lexemes left of the current run of text.
    text: std::ops::Range<usize>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(resolver: &'a dyn Resolver) -> Self {
        let mut preprocessor = Self::with_symbols(resolver, Arc::new(Symbols::with_capacity(USUAL_SYMBOLS)));
        preprocessor.reserve(USUAL_TOKENS, USUAL_MACROS);
        preprocessor
    }

    fn reserve(&mut self, tokens: usize, macros: usize) {
        self.output.tokens.reserve(tokens);
        self.output.macros.reserve(macros);
    }

    fn with_symbols(resolver: &'a dyn Resolver, symbols: Arc<Symbols>) -> Self {
        let mut output = Preprocessed::default();
        let map = &mut output.source_map;
        map.symbols = symbols;
        let ids = Punct::ALL.iter().map(|punct| Some(map.intern(Symbol::new_static(punct.text())))).collect();
        let expander = expand::State::new(map);
        Self {
            resolver,
            output,
            macros: Vec::new(),
            meanings: Vec::new(),
            recordings: None,
            recording: None,
            ids,
            sources: Vec::new(),
            readers: Vec::new(),
            expander,
            entered: FxHashMap::default(),
            once: FxHashSet::default(),
            pragmas: None,
            pragma_words: 0,
            expands_before_pasting: false,
            budget: MAX_TOKENS,
            stopped: false,
        }
    }

    /// Unlike C, FXC expands the macros in an argument before `##` joins it.
    #[must_use]
    pub fn expanding_before_pasting(self) -> Self {
        Self { expands_before_pasting: true, ..self }
    }

    pub fn run(&mut self, source: &Arc<Source>) {
        self.enter(source.clone());
        while !self.stopped {
            if self.copy_plain_text() && !self.readers.is_empty() {
                self.obey_or_replay();
            } else if let Some(item) = self.next_expanded() {
                self.output.tokens.push(item.token);
            } else {
                break;
            }
        }
    }

    /// What the sources so far have given.
    pub fn output(&self) -> &Preprocessed {
        &self.output
    }

    pub fn finish(self) -> Preprocessed {
        self.output
    }

    #[inline]
    fn token(&mut self, lexeme: &Lexeme, home: Home) -> Token {
        token(lexeme, home, &mut self.ids, &self.output.sources, &mut self.output.source_map.symbols)
    }

    fn source(&self, home: Home) -> &Arc<Source> {
        &self.output.sources[home.source as usize]
    }

    fn held(&self, home: Home) -> Rc<Held> {
        self.sources[home.source as usize].clone()
    }

    fn definition(&self, defined: Defined) -> &Arc<definition::Definition> {
        &self.source(defined.home).definitions[defined.definition as usize]
    }

    fn defined(&mut self, name: SymbolId) -> Option<Defined> {
        self.note_read(name);
        *self.macros.get(name.index())?
    }

    /// Gives the name's earlier definition.
    fn redefine(&mut self, name: &Lexeme, home: Home, defined: Option<Defined>, meaning: u64) -> Option<Defined> {
        let name = self.token(name, home).text;
        self.note_change(name, defined, meaning);
        self.set_macro(name, defined, meaning)
    }

    #[inline]
    fn set_macro(&mut self, name: SymbolId, defined: Option<Defined>, meaning: u64) -> Option<Defined> {
        if self.meanings.len() <= name.index() {
            let count = self.output.source_map.symbols.count();
            self.macros.resize(count, None);
            self.meanings.resize(count, 0);
        }
        self.meanings[name.index()] = meaning;
        std::mem::replace(&mut self.macros[name.index()], defined)
    }

    fn text(&self, token: &Token) -> &str {
        self.output.source_map.text(token)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.stopped && self.output.diagnostics.len() < MAX_DIAGNOSTICS {
            self.output.diagnostics.push(diagnostic);
        }
    }

    fn stop(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.output.diagnostics.push(error);
        }
    }

    fn error_at(&mut self, message: impl Into<String>, span: Span) {
        self.report(preprocessor_error(message, self.output.source_map.locate(span)));
    }

    /// Counts work against [`MAX_TOKENS`], and says whether the run may go on.
    fn spend(&mut self, tokens: usize, span: Span) -> bool {
        match self.budget.checked_sub(tokens) {
            Some(left) => self.budget = left,
            None => self.exceed("tokens after preprocessing", "MAX_TOKENS", MAX_TOKENS, span),
        }
        !self.stopped
    }

    fn exceed(&mut self, what: &str, name: &str, limit: usize, span: Span) {
        self.stop(limit_error(what, name, limit).at(self.output.source_map.locate(span)));
    }
}

/// The pragmas that Unity acts on: those outside skipped groups, in `sources` and in what they
/// `#include_with_pragmas`. If something stops the search, that is returned too.
pub fn pragmas<'a>(
    sources: impl IntoIterator<Item = &'a Arc<Source>>,
    resolver: &dyn Resolver,
) -> (Vec<Pragma>, Option<Diagnostic>) {
    let mut preprocessor = Preprocessor { pragmas: Some(Vec::new()), ..Preprocessor::new(resolver) };
    sources.into_iter().for_each(|source| preprocessor.run(source));
    let fault = if preprocessor.stopped { preprocessor.output.diagnostics.pop() } else { None };
    (preprocessor.pragmas.unwrap_or_default(), fault)
}

#[inline]
fn token(
    lexeme: &Lexeme,
    home: Home,
    ids: &mut [Option<SymbolId>],
    sources: &[Arc<Source>],
    symbols: &mut Arc<Symbols>,
) -> Token {
    let number = lexeme.number as usize;
    let first_read = || symbols.adopt(&sources[home.source as usize].spellings.0, number - Spellings::PUNCTS);
    Token {
        kind: lexeme.kind,
        text: *ids[home.first_id + number].get_or_insert_with(first_read),
        span: lexeme.span(home.file),
    }
}

fn preprocessor_error(message: impl Into<String>, location: Location) -> Diagnostic {
    Diagnostic::error(Code::Preprocessor, message).at(location)
}
