//! Reporting a syntax error at its real place, and finding the way on.

use litlab_source::{Code, Diagnostic, Edit, Fix, Location};

use super::MAX_ERRORS;
use super::parser::{Failed, Parsed, Parser, is_statement_keyword};
use crate::{Punct, Span, Token, TokenKind};

/// Whether nothing but a `;` can be what is missing.
#[derive(PartialEq)]
pub(super) enum Certainty {
    Certain,
    Doubtful,
}

impl Parser<'_> {
    pub fn error(&self, span: Span, message: String) -> Diagnostic {
        Diagnostic::error(Code::Syntax, message).at(self.map.locate(span))
    }

    /// A second error at one token only follows from the first, and is dropped.
    pub fn report(&mut self, diagnostic: Diagnostic) -> Failed {
        if self.last_error != Some(self.at) && self.diagnostics.len() < MAX_ERRORS {
            self.diagnostics.push(diagnostic);
        }
        self.last_error = Some(self.at);
        Failed
    }

    /// Reports a limit, and leaves the rest of the program unread.
    pub fn give_up(&mut self, message: String) -> Failed {
        self.diagnostics.push(Diagnostic::error(Code::Limit, message).at(self.map.locate(self.span())));
        let start = std::mem::replace(&mut self.at, self.tokens.len());
        self.remember_skipped(start);
        self.last_error = Some(self.at);
        Failed
    }

    pub fn expected(&mut self, what: &str) -> Failed {
        let span = self.span();
        let error = match self.tokens.get(self.at) {
            None => self.error(span, format!("expected {what}, but the program ends here")),
            Some(token) if token.kind == TokenKind::Stray => {
                Diagnostic::error(Code::StrayCharacter, format!("`{}` cannot stand in code", self.text(token)))
                    .at(self.map.locate(span))
                    .with_help("If this is a remark, put `//` before it.")
            }
            Some(token) if token.kind == TokenKind::Punct(Punct::Ellipsis) => self
                .error(span, "`...` is not code".into())
                .with_help("It stands for lines that the author left out. Write them in its place."),
            Some(_) if self.at > 0 && self.text(&self.tokens[self.at - 1]) == "new" && self.is_word(0) => self
                .error(self.previous_span(), "shaders have no `new`".into())
                .with_help("Leave out `new`: the type's name alone makes a value."),
            Some(token) => self.error(span, format!("expected {what}, found `{}`", self.text(token))),
        };
        self.report(error)
    }

    /// A `;` that is missing at the end of a line is reported there, and taken as read.
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(Punct::Semicolon) {
            return Ok(());
        }
        let ends_line = self.at_end() || self.is(Punct::CloseBrace) || (self.is_word(0) && self.starts_line(0));
        if !ends_line {
            return Err(self.expected("`;`"));
        }
        let error = if self.at_statement_with_effect() {
            self.missing_semicolon("a `;` is missing at the end of this line", Certainty::Certain)
        } else {
            self.missing_semicolon("a `;` or an operator is missing at the end of this line", Certainty::Doubtful)
        };
        self.report(error);
        Ok(())
    }

    /// Whether the next line stands on its own. One that only computes a value may be the rest of the line before.
    fn at_statement_with_effect(&self) -> bool {
        const REACH: usize = 100;
        if !self.is_word(0) || is_statement_keyword(self.word(0)) || self.diagnostics.len() >= MAX_ERRORS {
            return true;
        }
        let ends = |ahead: usize| {
            self.kind(ahead).is_none() || self.punct(ahead) == Some(Punct::Semicolon) || self.starts_line(ahead)
        };
        let length = (1..REACH).find(|&ahead| ends(ahead)).unwrap_or(REACH);
        let writes = |punct: Punct| {
            use Punct::*;
            let compares = matches!(punct, Equal | NotEqual | LessEqual | GreaterEqual);
            matches!(punct, Increment | Decrement) || (punct.text().ends_with('=') && !compares)
        };
        let declares_void = |pair: &[Token]| self.text(&pair[0]) == "void" && self.text(&pair[1]) == self.word(0);
        (length > 1 && self.at_declaration())
            || (1..length).filter_map(|ahead| self.punct(ahead)).any(writes)
            || matches!(self.word(0), "clip" | "sincos" | "cbuffer" | "struct")
            || self.tokens[..self.at].windows(2).any(declares_void)
    }

    pub fn missing_semicolon(&self, message: &str, certainty: Certainty) -> Diagnostic {
        let location = self.map.spelling(self.written(self.previous_span()));
        let end = Location::new(&location.file, location.range.end..location.range.end);
        let edits = vec![Edit { location: end, replacement: ";".into() }];
        let fix = Fix { title: "Add `;`".into(), edits, safe: certainty == Certainty::Certain };
        Diagnostic::error(Code::Syntax, message).at(location).with_fix(fix)
    }

    /// The span itself, or the outermost macro call that made it.
    fn written(&self, span: Span) -> Span {
        self.map.expansions(span).last().map_or(span, |expansion| expansion.call)
    }

    fn starts_line(&self, ahead: usize) -> bool {
        let at = self.at + ahead;
        let [before, next] = [at.saturating_sub(1), at].map(|at| self.written(self.tokens[at].span));
        let between = self.map.file(next.file).text().get(before.end as usize..next.start as usize);
        before.file != next.file || between.is_some_and(|text| text.contains(['\n', '\r']))
    }

    /// Reports that the `{` at token `open` is never closed. Indentation tells which inner one is more likely at fault.
    pub fn unclosed(&mut self, open: usize) {
        if self.last_error == Some(self.at) || self.diagnostics.len() >= MAX_ERRORS {
            return;
        }
        let mut opened = Vec::new();
        let culprit = self.tokens[open..self.at].iter().find_map(|token| {
            match token.kind {
                TokenKind::Punct(Punct::OpenBrace) => opened.push(token.span),
                TokenKind::Punct(Punct::CloseBrace) => {
                    return opened.pop().filter(|&open| self.indentation(token.span) < self.indentation(open));
                }
                _ => {}
            }
            None
        });
        let error = self
            .error(culprit.unwrap_or(self.tokens[open].span), "this `{` is never closed".into())
            .with_label(self.map.locate(self.span()), "a `}` is missing before here");
        self.report(error);
    }

    /// Of the line that holds a span, with a tab as four spaces.
    fn indentation(&self, span: Span) -> usize {
        let location = self.map.spelling(self.written(span));
        let line = location.file.line_range(location.line_and_column().0).unwrap_or_default();
        let blanks = location.file.text()[line].chars().take_while(|c| c.is_whitespace());
        blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum()
    }

    /// Skips the rest of the statement or declaration that began at token `start`.
    pub fn recover(&mut self, start: usize) {
        let opens =
            |punct| self.tokens[start..self.at].iter().filter(move |t| t.kind == TokenKind::Punct(punct)).count();
        let mut depth = opens(Punct::OpenBrace).saturating_sub(opens(Punct::CloseBrace));
        let mut in_header = self.text(&self.tokens[start]) == "for";
        while !self.at_end() {
            let punct = self.punct(0);
            if punct == Some(Punct::CloseBrace) && depth == 0 && self.at > start {
                break;
            }
            self.at += 1;
            match punct {
                Some(Punct::OpenBrace) => depth += 1,
                Some(Punct::CloseBrace) if depth > 1 => depth -= 1,
                Some(Punct::CloseBrace) => {
                    depth = 0;
                    if self.word(0) != "else" {
                        break;
                    }
                }
                Some(Punct::CloseParen) => in_header = false,
                Some(Punct::Semicolon) if depth == 0 && !in_header && self.word(0) != "else" => break,
                _ => {}
            }
        }
        self.remember_skipped(start);
        if self.at_end() {
            self.last_error = Some(self.at);
        }
    }

    fn remember_skipped(&mut self, start: usize) {
        let words = self.tokens[start..self.at].iter().filter(|token| token.kind == TokenKind::Identifier);
        self.skipped.extend(words.map(|token| self.symbols[token.text].clone()));
    }

    /// Skips from an opening bracket past its partner.
    pub fn skip_brackets(&mut self, open: Punct, close: Punct) -> Parsed<()> {
        self.expect(open)?;
        let mut depth = 1;
        while depth > 0 {
            if self.at_end() {
                return self.expect(close);
            }
            depth += i32::from(self.is(open)) - i32::from(self.is(close));
            self.at += 1;
        }
        Ok(())
    }
}
