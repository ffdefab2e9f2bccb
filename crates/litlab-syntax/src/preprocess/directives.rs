//! Reads through sources, obeying their directives on the way.

use std::rc::Rc;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Origin};

use super::expand::Item;
use super::lexer::{Lexeme, Spellings};
use super::source::{PartKind, Source, Test};
use super::{
    Defined, Held, Home, MAX_INCLUDE_DEPTH, MAX_PRAGMA_WORDS, Macro, Pragma, Preprocessor, Reader, Word, limit_error,
    preprocessor_error,
};
use crate::{Punct, Span, TokenKind};

impl Preprocessor<'_> {
    pub(super) fn home_of(&mut self, source: &Arc<Source>) -> Home {
        *self.entered.entry(Arc::as_ptr(source).addr()).or_insert_with(|| {
            let file = self.output.source_map.add_file(&source.file);
            let home = Home { file, source: self.sources.len() as u32, first_id: self.ids.len() };
            self.ids.extend_from_within(..Spellings::PUNCTS);
            self.ids.resize(home.first_id + source.spellings.count(), None);
            let tape = self.recordings.as_mut().and_then(|it| it.tape_of(source, self.expands_before_pasting));
            self.sources.push(Rc::new(Held { source: source.clone(), tape }));
            self.output.source_map.add_macro_names(&source.macro_names);
            self.output.sources.push(source.clone());
            home
        })
    }

    pub(super) fn enter(&mut self, source: Arc<Source>) {
        let home = self.home_of(&source);
        self.reach(&source, 0);
        match &source.fault {
            Some(fault) => self.stop(fault.clone()),
            None => self.readers.push(Reader { home, next_part: 0, text: 0..0 }),
        }
    }

    /// The next token of text that is not skipped.
    pub(super) fn next_from_source(&mut self) -> Option<Item> {
        while !self.stopped {
            let reader = self.readers.last_mut()?;
            let (home, source) = (reader.home, &self.output.sources[reader.home.source as usize]);
            if let Some(index) = reader.text.next() {
                let lexeme = source.lexemes[index];
                return Some(Item::new(self.token(&lexeme, home), &lexeme));
            }
            // A macro's call goes on here, so a recording can neither end nor take in what it must leave out.
            let next = reader.next_part;
            if source.parts.get(next).is_none_or(|part| !source.can_be_recorded(part)) {
                self.recording = None;
            }
            self.advance(&self.held(home).source, home, next);
        }
        None
    }

    /// Goes on from the end of a part, while no macro is being expanded, until there is text to read or another source.
    pub(super) fn obey_or_replay(&mut self) {
        let (depth, home) = (self.readers.len(), self.reader().home);
        let held = self.held(home);
        while !self.stopped && self.readers.len() == depth && self.reader().text.is_empty() {
            let next = self.reader().next_part;
            if let Some(tape) = held.tape {
                let part = held.source.parts.get(next);
                if part.is_none_or(|part| part.cut.is_some()) {
                    self.finish_recording(home.file, next);
                    let cut = part.filter(|part| held.source.can_be_recorded(part)).and_then(|part| part.cut);
                    if let Some(after) = cut.and_then(|cut| self.replay(tape, cut as usize, home)) {
                        self.reader().next_part = after;
                        continue;
                    }
                }
            }
            self.advance(&held.source, home, next);
        }
    }

    /// Obeys the next part of the source that is being read, or leaves it at its end.
    fn advance(&mut self, source: &Source, home: Home, next: usize) {
        if next == source.parts.len() {
            self.readers.pop();
        } else {
            self.reader().next_part += 1;
            self.obey(source, home, next);
        }
    }

    fn obey(&mut self, source: &Source, home: Home, index: usize) {
        let part = &source.parts[index];
        let line = &source.lexemes[part.lexemes.clone()];
        if !self.spend(line.len(), line[0].span(home.file)) {
            return;
        }
        let last = if let PartKind::Branch { .. } = part.kind { self.branch(source, home, index) } else { index };
        self.reach(source, last + 1);
        match &part.kind {
            PartKind::Text if self.pragmas.is_some() => {}
            PartKind::Text => self.reader().text = part.lexemes.clone(),
            PartKind::Branch { .. } => self.reader().next_part = last + 1,
            PartKind::EndIf => {}
            PartKind::Define(definition) => self.define(source, *definition, home),
            PartKind::Undefine => line.get(1).into_iter().for_each(|name| _ = self.redefine(name, home, None, 0)),
            PartKind::Include { with_pragmas } if *with_pragmas || self.pragmas.is_none() => {
                self.include(source, home, line)
            }
            PartKind::Include { .. } => {}
            PartKind::Pragma if source.is_once(part) => _ = self.once.insert(self.resolver.identity(&source.file)),
            PartKind::Pragma => self.pragma(source, home, line),
            PartKind::Report(diagnostic) => self.report(Diagnostic::clone(diagnostic)),
        }
    }

    fn reach(&mut self, source: &Source, stretch: usize) {
        if let Some(watch) = &mut self.output.watch {
            watch.reach(source, stretch);
        }
    }

    fn reader(&mut self) -> &mut Reader {
        self.readers.last_mut().expect("a directive comes from a reader")
    }

    /// Finds the branch to take, or else the `#endif`. A later branch is only reached from the group that was taken.
    fn branch(&mut self, source: &Source, home: Home, mut index: usize) -> usize {
        let wanted = matches!(source.parts[index].kind, PartKind::Branch { is_first: true, .. });
        if wanted && let Some(forced) = self.output.watch.as_ref().and_then(|it| it.forced_branch(source, index)) {
            return forced;
        }
        while let PartKind::Branch { test, next, .. } = source.parts[index].kind {
            let line = &source.lexemes[source.parts[index].lexemes.clone()];
            if !self.spend(line.len(), line[0].span(home.file)) || (wanted && self.holds(test, line, home)) {
                break;
            }
            index = next;
        }
        index
    }

    fn holds(&mut self, test: Test, line: &[Lexeme], home: Home) -> bool {
        match (test, line.get(1).filter(|name| name.kind == TokenKind::Identifier)) {
            (Test::Else, _) => true,
            (Test::Expression, _) => self.condition(line, home),
            (_, Some(name)) => {
                let name = self.token(name, home);
                self.is_defined(name) == (test == Test::Defined)
            }
            (_, None) => {
                let directive = self.source(home).text(&line[0]);
                self.error_at(format!("`#{directive}` needs a macro's name"), line[0].span(home.file));
                false
            }
        }
    }

    fn define(&mut self, source: &Source, number: usize, home: Home) {
        let definition = &source.definitions[number];
        let (name, name_span) = (&definition.text, definition.name.span(home.file));
        let defined = Defined { home, definition: number as u32, index: self.output.macros.len() as u32 };
        self.output.macros.push(Macro {
            name: name.clone(),
            name_span,
            definition: Span { end: definition.end, ..name_span },
        });
        let old = self.redefine(&definition.name, home, Some(defined), self.meaning_of(definition, number, home));
        let map = &self.output.source_map;
        if let Some(old) = old
            && [old.home.file, home.file].iter().all(|&file| map.file(file).origin() == Origin::User)
            && !self.definition(old).means_the_same_as(definition)
        {
            let warning = Diagnostic::warning(Code::MacroRedefined, format!("`{name}` is defined again, differently"));
            let earlier = map.spelling(self.definition(old).name.span(old.home.file));
            self.report(
                warning.about(name.as_str()).at(map.spelling(name_span)).with_label(earlier, "the earlier definition"),
            );
        }
    }

    fn include(&mut self, from: &Source, home: Home, line: &[Lexeme]) {
        let location = from.locate(if line.len() > 1 { &line[1..] } else { line });
        let Some(name) = self.include_name(location.text(), &line[1..], home) else {
            let error = crate::look_alike_error(&location);
            return self
                .stop(error.unwrap_or_else(|| preprocessor_error("expected a file's name in quotes", location)));
        };
        let source = match self.resolver.include(&name, &from.file) {
            Ok(source) => source,
            Err(_) if self.output.watch.is_some() => return,
            Err(error) => return self.stop(error.about(name).at(location)),
        };
        if !self.once.is_empty() && self.once.contains(&self.resolver.identity(&source.file)) {
            return;
        }
        if self.readers.len() < MAX_INCLUDE_DEPTH {
            return self.enter(source);
        }
        let mut error = limit_error("nested includes", "MAX_INCLUDE_DEPTH", MAX_INCLUDE_DEPTH).at(location);
        if self.readers.iter().any(|reader| Arc::ptr_eq(self.source(reader.home), &source)) {
            error = error.with_help(format!("`{name}` ends up including itself; give it an include guard"));
        }
        self.stop(error);
    }

    /// The name is read from the raw text, in which a backslash is no escape, unless it comes from a macro.
    pub(super) fn include_name(&mut self, text: &str, lexemes: &[Lexeme], home: Home) -> Option<String> {
        let text = match lexemes.first()?.kind {
            TokenKind::Identifier => {
                let items = lexemes.iter().map(|lexeme| Item::new(self.token(lexeme, home), lexeme)).collect();
                let first = self.expand_all(items).first()?.token;
                self.text(&first)
            }
            _ => text,
        };
        let (rest, close) = text.strip_prefix('"').zip(Some('"')).or(text.strip_prefix('<').zip(Some('>')))?;
        rest.split_once(close).map(|(name, _)| name.to_owned())
    }

    fn pragma(&mut self, source: &Source, home: Home, line: &[Lexeme]) {
        if let Some(pragmas) = &mut self.pragmas {
            let joined = |a: &Lexeme, b: &Lexeme| !b.spaced || a.is(Punct::Colon) || b.is(Punct::Colon);
            let word = |run: &[Lexeme]| Word {
                value: run.iter().map(|lexeme| source.text(lexeme)).collect(),
                location: source.locate(run),
            };
            let words: Vec<_> = line[1..].chunk_by(joined).map(word).collect();
            self.pragma_words += words.len();
            if self.pragma_words > MAX_PRAGMA_WORDS {
                return self.exceed("words in pragmas", "MAX_PRAGMA_WORDS", MAX_PRAGMA_WORDS, line[0].span(home.file));
            }
            pragmas.push(Pragma { words, location: source.locate(line) });
        }
    }
}
