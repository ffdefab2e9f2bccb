//! Reads through sources, obeying their directives on the way.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Origin};

use super::definition::Definition;
use super::expand::Item;
use super::lexer::Lexeme;
use super::source::{PartKind, Source, Test};
use super::{
    Defined, MAX_INCLUDE_DEPTH, MAX_PRAGMA_WORDS, Macro, Pragma, Preprocessor, Reader, Word, limit_error,
    preprocessor_error,
};
use crate::{FileId, Punct, Span, TokenKind};

impl Preprocessor<'_> {
    pub(super) fn enter(&mut self, source: Arc<Source>) {
        let file = self.output.source_map.add_file(&source.file);
        if self.entered.insert(Arc::as_ptr(&source).addr()) {
            self.output.sources.push(source.clone());
        }
        match &source.fault {
            Some(fault) => self.stop(fault.clone()),
            None => self.readers.push(Reader { source, file, next_part: 0, text: 0..0 }),
        }
    }

    /// The next token of text that is not skipped.
    pub(super) fn next_from_source(&mut self) -> Option<Item> {
        while !self.stopped {
            let reader = self.readers.last_mut()?;
            if let Some(index) = reader.text.next() {
                return Some(Item::new(&reader.source.lexemes[index], reader.file, None));
            }
            if reader.next_part == reader.source.parts.len() {
                self.readers.pop();
            } else {
                let source = reader.source.clone();
                self.obey_until_text(&source);
            }
        }
        None
    }

    /// It also stops where `source`, the one being read, ends or includes another.
    fn obey_until_text(&mut self, source: &Source) {
        let depth = self.readers.len();
        while !self.stopped
            && self.readers.len() == depth
            && let reader = self.reader()
            && reader.text.is_empty()
            && reader.next_part < source.parts.len()
        {
            let (file, index) = (reader.file, reader.next_part);
            reader.next_part += 1;
            self.obey(source, file, index);
        }
    }

    fn obey(&mut self, source: &Source, file: FileId, index: usize) {
        let part = &source.parts[index];
        let line = &source.lexemes[part.lexemes.clone()];
        if !self.spend(line.len(), line[0].span(file)) {
            return;
        }
        match &part.kind {
            PartKind::Text if self.pragmas.is_some() => {}
            PartKind::Text => self.reader().text = part.lexemes.clone(),
            PartKind::Branch { is_first, .. } => {
                self.reader().next_part = self.branch(source, file, index, *is_first) + 1
            }
            PartKind::EndIf => {}
            PartKind::Define(definition) => self.define(definition, file),
            PartKind::Undefine => drop(line.get(1).map(|name| self.macros.remove(&name.text))),
            PartKind::Include { with_pragmas } if *with_pragmas || self.pragmas.is_none() => {
                self.include(source, file, line)
            }
            PartKind::Include { .. } => {}
            PartKind::Pragma => self.pragma(source, file, line),
            PartKind::Report(diagnostic) => self.report(Diagnostic::clone(diagnostic)),
        }
    }

    fn reader(&mut self) -> &mut Reader {
        self.readers.last_mut().expect("a directive comes from a reader")
    }

    /// Finds the branch to take, or else the `#endif`. If a group has been taken already, none is `wanted`.
    fn branch(&mut self, source: &Source, file: FileId, mut index: usize, wanted: bool) -> usize {
        while let PartKind::Branch { test, next, .. } = source.parts[index].kind {
            let line = &source.lexemes[source.parts[index].lexemes.clone()];
            if !self.spend(line.len(), line[0].span(file)) || (wanted && self.holds(test, line, file)) {
                break;
            }
            index = next;
        }
        index
    }

    fn holds(&mut self, test: Test, line: &[Lexeme], file: FileId) -> bool {
        match (test, line.get(1).filter(|name| name.kind == TokenKind::Identifier)) {
            (Test::Else, _) => true,
            (Test::Expression, _) => self.condition(line, file),
            (_, Some(name)) => self.is_defined(name.token(file, None)) == (test == Test::Defined),
            (_, None) => {
                self.error_at(format!("`#{}` needs a macro's name", line[0].text), line[0].span(file));
                false
            }
        }
    }

    fn define(&mut self, definition: &Arc<Definition>, file: FileId) {
        let (name, name_span) = (definition.name.text, definition.name.span(file));
        let defined = Defined { definition: definition.clone(), file, index: self.output.macros.len() };
        self.output.macros.push(Macro { name, name_span, definition: Span { end: definition.end, ..name_span } });
        let map = &self.output.source_map;
        if let Some(old) = self.macros.insert(name, defined)
            && [old.file, file].iter().all(|&file| map.file(file).origin() == Origin::User)
            && !old.definition.means_the_same_as(definition)
        {
            let warning = Diagnostic::warning(Code::MacroRedefined, format!("`{name}` is defined again, differently"));
            let earlier = map.spelling(old.definition.name.span(old.file));
            self.report(warning.at(map.spelling(name_span)).with_label(earlier, "the earlier definition"));
        }
    }

    fn include(&mut self, from: &Source, file: FileId, line: &[Lexeme]) {
        let location = from.locate(if line.len() > 1 { &line[1..] } else { line });
        let Some(name) = self.include_name(location.text(), &line[1..], file) else {
            let error = crate::look_alike_error(&location);
            return self
                .stop(error.unwrap_or_else(|| preprocessor_error("expected a file's name in quotes", location)));
        };
        let source = match self.resolver.include(&name, &from.file) {
            Ok(source) => source,
            Err(error) => return self.stop(error.at(location)),
        };
        if !self.once.is_empty() && self.once.contains(&self.resolver.identity(&source.file)) {
            return;
        }
        if self.readers.len() < MAX_INCLUDE_DEPTH {
            return self.enter(source);
        }
        let mut error = limit_error("nested includes", "MAX_INCLUDE_DEPTH", MAX_INCLUDE_DEPTH).at(location);
        if self.readers.iter().any(|reader| Arc::ptr_eq(&reader.source, &source)) {
            error = error.with_help(format!("`{name}` ends up including itself; give it an include guard"));
        }
        self.stop(error);
    }

    /// The name is read from the raw text, in which a backslash is no escape, unless it comes from a macro.
    fn include_name(&mut self, text: &str, lexemes: &[Lexeme], file: FileId) -> Option<String> {
        let text = match lexemes.first()?.kind {
            TokenKind::Identifier => {
                let items = lexemes.iter().map(|lexeme| Item::new(lexeme, file, None)).collect();
                self.expand_all(items).first()?.token.text.as_str()
            }
            _ => text,
        };
        let (rest, close) = text.strip_prefix('"').zip(Some('"')).or(text.strip_prefix('<').zip(Some('>')))?;
        rest.split_once(close).map(|(name, _)| name.to_owned())
    }

    fn pragma(&mut self, source: &Source, file: FileId, line: &[Lexeme]) {
        if line.get(1).is_some_and(|word| word.text.as_str() == "once") {
            self.once.insert(self.resolver.identity(&source.file));
        } else if let Some(pragmas) = &mut self.pragmas {
            let joined = |a: &Lexeme, b: &Lexeme| !b.spaced || a.is(Punct::Colon) || b.is(Punct::Colon);
            let word = |run: &[Lexeme]| Word {
                value: run.iter().map(|lexeme| lexeme.text.as_str()).collect(),
                location: source.locate(run),
            };
            let words: Vec<_> = line[1..].chunk_by(joined).map(word).collect();
            self.pragma_words += words.len();
            if self.pragma_words > MAX_PRAGMA_WORDS {
                return self.exceed("words in pragmas", "MAX_PRAGMA_WORDS", MAX_PRAGMA_WORDS, line[0].span(file));
            }
            pragmas.push(Pragma { words, location: source.locate(line) });
        }
    }
}
