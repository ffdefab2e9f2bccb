//! A file or a program block, lexed and cut into directives once for all runs of the preprocessor.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};

use super::definition::Definition;
use super::lexer::{Lexed, Lexeme, Spellings, lex};
use super::upgrade::{Upgrade, upgrade};
use super::{limit_error, preprocessor_error};
use crate::{Punct, Symbol, TokenKind};

/// Several times the largest shader seen in the wild.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The lexemes from one cut to the next. In a longer stretch, some keyword would differ from each recording of it.
const STRETCH: usize = 256;

#[derive(Debug)]
pub struct Source {
    pub(super) file: Arc<SourceFile>,
    range: Range<usize>,
    pub(super) lexemes: Vec<Lexeme>,
    pub(super) parts: Vec<Part>,
    /// How many of them are cuts.
    pub(super) cuts: usize,
    /// What makes the whole text unusable, whichever groups are skipped.
    pub(super) fault: Option<Diagnostic>,
    pub(super) macro_names: Arc<[Symbol]>,
    odd_spaces: Vec<Location>,
    upgrades: Vec<Upgrade>,
    pub(super) spellings: Spellings,
    pub(super) definitions: Vec<Arc<Definition>>,
}

#[derive(Debug)]
pub(super) struct Part {
    pub kind: PartKind,
    /// For a directive, from its name to the end of its line.
    pub lexemes: Range<usize>,
    /// Its number, if recordings end and start here.
    pub cut: Option<u32>,
}

#[derive(Debug)]
pub(super) enum PartKind {
    Text,
    /// `#if` and its kin, `#elif` or `#else`. `next` is the part that ends its group.
    Branch {
        test: Test,
        is_first: bool,
        next: usize,
    },
    EndIf,
    /// An index into [`Source::definitions`].
    Define(usize),
    Undefine,
    Include {
        with_pragmas: bool,
    },
    Pragma,
    /// A directive that is reported if its group is not skipped.
    Report(Box<Diagnostic>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
    Else,
}

impl Source {
    /// The text as it is.
    pub fn new(text: &Location) -> Arc<Self> {
        Self::build(text, Self::lex(text), Vec::new())
    }

    /// The text as Unity rewrites it on import, with old spellings replaced.
    pub fn upgraded(text: &Location) -> Arc<Self> {
        // Unity looks for this in the raw text, and people put it in a comment.
        if text.file.text().contains("UNITY_SHADER_NO_UPGRADE") {
            return Self::new(text);
        }
        let mut lexed = Self::lex(text);
        let upgrades = upgrade(&mut lexed, &text.file);
        Self::build(text, lexed, upgrades)
    }

    /// A file that lasts as long as the process. Its long spellings are borrowed, and need no reference count.
    pub fn embedded(file: &'static Arc<SourceFile>) -> Arc<Self> {
        let symbol = |text: &'static str| {
            if text.len() >= size_of::<Symbol>() { Symbol::new_static(text) } else { Symbol::new(text) }
        };
        Self::build(&Location::new(file, 0..file.text().len()), lex(file.text(), 0, symbol), Vec::new())
    }

    pub fn whole(file: &Arc<SourceFile>) -> Arc<Self> {
        Self::new(&Location::new(file, 0..file.text().len()))
    }

    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// Its part of the file.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Full-width and no-break spaces, which were read as plain ones.
    pub fn odd_spaces(&self) -> &[Location] {
        &self.odd_spaces
    }

    pub fn upgrades(&self) -> &[Upgrade] {
        &self.upgrades
    }

    /// Whether the name occurs at all. If not, it makes no difference here whether that macro is defined.
    pub fn mentions(&self, name: &str) -> bool {
        self.spellings.number_of(name).is_some()
    }

    pub(super) fn text(&self, lexeme: &Lexeme) -> &str {
        self.spellings.text(lexeme)
    }

    pub(super) fn words(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &str> {
        let place_of = |offset| self.lexemes.partition_point(|lexeme| lexeme.range().start < offset);
        let lexemes = self.lexemes[place_of(range.start)..place_of(range.end)].iter();
        lexemes.filter(|it| matches!(it.kind, TokenKind::Identifier | TokenKind::Number)).map(|it| self.text(it))
    }

    fn lex(Location { file, range }: &Location) -> Lexed {
        if range.end > MAX_SOURCE_BYTES {
            lex("", 0, Symbol::new)
        } else {
            lex(&file.text()[..range.end], range.start, Symbol::new)
        }
    }

    fn build(text: &Location, lexed: Lexed, upgrades: Vec<Upgrade>) -> Arc<Self> {
        let file = &text.file;
        let mut source = Self {
            file: file.clone(),
            range: text.range.clone(),
            upgrades,
            lexemes: lexed.lexemes,
            parts: Vec::new(),
            cuts: 0,
            fault: None,
            spellings: lexed.spellings,
            definitions: Vec::new(),
            macro_names: Arc::default(),
            odd_spaces: lexed.odd_spaces.into_iter().map(|range| Location::new(file, range)).collect(),
        };
        source.divide();
        source.place_cuts();
        source.macro_names = source.definitions.iter().map(|definition| definition.text.clone()).collect();
        source.fault = if text.range.end > MAX_SOURCE_BYTES {
            Some(limit_error("bytes in one file", "MAX_SOURCE_BYTES", MAX_SOURCE_BYTES).in_file(file.path()))
        } else if let Some(at) = lexed.open_comment {
            Some(preprocessor_error("this comment has no `*/`", Location::new(file, at..at + 2)))
        } else {
            source.link_branches().err()
        };
        Arc::new(source)
    }

    pub(super) fn locate(&self, lexemes: &[Lexeme]) -> Location {
        let range = lexemes.first().zip(lexemes.last()).map(|(first, last)| first.start as usize..last.end as usize);
        Location::new(&self.file, range.unwrap_or_default())
    }

    fn divide(&mut self) {
        let is_directive = |lexeme: &Lexeme| lexeme.starts_line && lexeme.is(Punct::Hash);
        let mut at = 0;
        while let Some((first, rest)) = self.lexemes[at..].split_first() {
            let ends = |lexeme: &Lexeme| if is_directive(first) { lexeme.starts_line } else { is_directive(lexeme) };
            let end = at + 1 + rest.iter().position(ends).unwrap_or(rest.len());
            if !is_directive(first) {
                self.parts.push(Part { kind: PartKind::Text, lexemes: at..end, cut: None });
            } else if let Some(kind) = self.directive(at + 1..end) {
                self.parts.push(Part { kind, lexemes: at + 1..end, cut: None });
            }
            at = end;
        }
    }

    /// What cannot be recorded gets a stretch of its own.
    fn place_cuts(&mut self) {
        let mut due = 0;
        for index in 0..self.parts.len() {
            let (start, is_apart) = (self.parts[index].lexemes.start, !self.can_be_recorded(&self.parts[index]));
            if is_apart || start >= due {
                self.parts[index].cut = Some(self.cuts as u32);
                (self.cuts, due) = (self.cuts + 1, if is_apart { 0 } else { start + STRETCH });
            }
        }
    }

    /// An `#include` and a `#pragma once` depend on more than macros.
    pub(super) fn can_be_recorded(&self, part: &Part) -> bool {
        !matches!(part.kind, PartKind::Include { .. }) && !self.is_once(part)
    }

    pub(super) fn is_once(&self, part: &Part) -> bool {
        let word = || self.lexemes[part.lexemes.clone()].get(1);
        matches!(part.kind, PartKind::Pragma) && word().is_some_and(|word| self.text(word) == "once")
    }

    fn directive(&mut self, line: Range<usize>) -> Option<PartKind> {
        let line = &self.lexemes[line];
        let (name, rest) = line.split_first()?;
        let branch = |test, is_first| PartKind::Branch { test, is_first, next: 0 };
        let report = |diagnostic: Diagnostic| PartKind::Report(Box::new(diagnostic.at(self.locate(line))));
        let message = || format!("#{}", self.locate(line).text());
        Some(match self.text(name) {
            "if" => branch(Test::Expression, true),
            "ifdef" => branch(Test::Defined, true),
            "ifndef" => branch(Test::Undefined, true),
            "elif" => branch(Test::Expression, false),
            "else" => branch(Test::Else, false),
            "endif" => PartKind::EndIf,
            "define" | "define_for_platform_compiler" => match Definition::parse(rest, &self.spellings) {
                Ok(definition) => {
                    self.definitions.push(Arc::new(definition));
                    PartKind::Define(self.definitions.len() - 1)
                }
                Err(problem) => report(Diagnostic::error(Code::Preprocessor, problem)),
            },
            "undef" => PartKind::Undefine,
            "include" => PartKind::Include { with_pragmas: false },
            "include_with_pragmas" => PartKind::Include { with_pragmas: true },
            "pragma" => PartKind::Pragma,
            "error" => report(Diagnostic::error(Code::ErrorDirective, message())),
            "warning" => report(Diagnostic::warning(Code::WarningDirective, message())),
            "line" => return None,
            _ if name.kind == TokenKind::Number => return None,
            unknown => {
                let known = ["if", "ifdef", "ifndef", "elif", "else", "endif", "define", "undef", "include", "pragma"];
                let mut error = Diagnostic::error(Code::Preprocessor, format!("`#{unknown}` is not a directive"));
                error
                    .help
                    .extend(litlab_source::nearest(unknown, known).map(|near| format!("did you mean `#{near}`?")));
                report(error)
            }
        })
    }

    /// Tells each branch where its group ends, so that skipping a group costs nothing.
    fn link_branches(&mut self) -> Result<(), Diagnostic> {
        let mut open = Vec::new();
        for index in 0..self.parts.len() {
            let (closes, opens) = match self.parts[index].kind {
                PartKind::Branch { is_first, .. } => (!is_first, true),
                PartKind::EndIf => (true, false),
                _ => continue,
            };
            if closes {
                let previous: usize = open.pop().ok_or_else(|| self.unmatched(index, "#if"))?;
                if let PartKind::Branch { next, .. } = &mut self.parts[previous].kind {
                    *next = index;
                }
            }
            open.extend(opens.then_some(index));
        }
        open.pop().map_or(Ok(()), |index| Err(self.unmatched(index, "#endif")))
    }

    fn unmatched(&self, part: usize, missing: &str) -> Diagnostic {
        let line = &self.lexemes[self.parts[part].lexemes.clone()];
        preprocessor_error(format!("this `#{}` has no `{missing}`", self.text(&line[0])), self.locate(line))
    }
}
