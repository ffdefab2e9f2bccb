//! The parser's state, and its ways of looking at tokens.

use std::borrow::Cow;

use litlab_source::Diagnostic;
use rustc_hash::FxHashSet;

use super::{Modifier, Name, Numeric, ObjectKind, Path, Shape, Unit, matrix_name, stray};
use crate::{Punct, SourceMap, Span, Symbol, Symbols, Token, TokenKind};

/// Errors past this many are dropped: they are seldom independent, and advice costs time.
pub const MAX_ERRORS: usize = 50;

/// How deep brackets, blocks and `else if` chains may nest. Everything that walks the tree recurses, and is assumed to
/// have a stack of 16 MB.
const MAX_NESTING: u32 = 512;

/// Parses preprocessed tokens. What cannot be read is reported and left out.
pub fn parse(tokens: &[Token], map: &SourceMap) -> (Unit, Vec<Diagnostic>) {
    let (mut diagnostics, mut symbols) = (Vec::new(), Cow::Borrowed(&*map.symbols));
    let tokens = matrix_name::repair(tokens, map, &mut symbols, &mut diagnostics);
    let tokens = stray::repair(&tokens, map, &mut symbols, &mut diagnostics);
    let mut parser = Parser {
        tokens: &tokens,
        symbols: &symbols,
        map,
        at: 0,
        depth: 0,
        type_names: FxHashSet::default(),
        skipped: FxHashSet::default(),
        last_error: None,
        diagnostics,
    };
    let items = parser.unit();
    (Unit { items, skipped: parser.skipped }, parser.diagnostics)
}

/// The construct cannot be read, and that has been reported.
pub(super) struct Failed;

pub(super) type Parsed<T> = Result<T, Failed>;

pub(super) struct Parser<'a> {
    pub tokens: &'a [Token],
    /// The map's, and what repairs have added.
    pub symbols: &'a Symbols,
    pub map: &'a SourceMap,
    pub at: usize,
    depth: u32,
    /// Structs and typedefs of any scope, which tell a cast from an expression in brackets.
    pub type_names: FxHashSet<Symbol>,
    pub skipped: FxHashSet<Symbol>,
    /// The token at which the last error was found.
    pub last_error: Option<usize>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    pub fn at_end(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn kind(&self, ahead: usize) -> Option<TokenKind> {
        self.tokens.get(self.at + ahead).map(|token| token.kind)
    }

    pub fn punct(&self, ahead: usize) -> Option<Punct> {
        if let Some(TokenKind::Punct(punct)) = self.kind(ahead) { Some(punct) } else { None }
    }

    pub fn text(&self, token: &Token) -> &'a str {
        &self.symbols[token.text]
    }

    /// The text of a name or keyword, and nothing for any other token.
    pub fn word(&self, ahead: usize) -> &'a str {
        match self.tokens.get(self.at + ahead) {
            Some(token) if token.kind == TokenKind::Identifier => self.text(token),
            _ => "",
        }
    }

    pub fn is_word(&self, ahead: usize) -> bool {
        self.kind(ahead) == Some(TokenKind::Identifier)
    }

    pub fn is(&self, punct: Punct) -> bool {
        self.punct(0) == Some(punct)
    }

    pub fn eat(&mut self, punct: Punct) -> bool {
        let found = self.is(punct);
        self.at += usize::from(found);
        found
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.word(0) == word;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, punct: Punct) -> Parsed<()> {
        if self.eat(punct) { Ok(()) } else { Err(self.expected(&format!("`{}`", punct.text()))) }
    }

    /// The next token's span, or the last one's at the end.
    pub fn span(&self) -> Span {
        self.tokens.get(self.at).or(self.tokens.last()).map(|token| token.span).unwrap_or_default()
    }

    pub fn previous_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    /// From `start` to the last token read.
    pub fn since(&self, start: Span) -> Span {
        self.map.join(start, self.previous_span())
    }

    /// Any word, even a reserved one.
    pub fn any_name(&mut self) -> Parsed<Name> {
        if !self.is_word(0) {
            return Err(self.expected("a name"));
        }
        let Token { text, span, .. } = self.tokens[self.at];
        self.at += 1;
        Ok(Name { text: self.symbols[text].clone(), span })
    }

    /// A name that is being declared.
    pub fn new_name(&mut self) -> Parsed<Name> {
        let name = self.any_name()?;
        let text = name.text.as_str();
        // A scalar type is only a name of the global scope, which an inner one may use again.
        if is_reserved(text) || (self.depth == 0 && is_scalar(text)) {
            let error = self.error(name.span, format!("`{}` is a reserved word, and cannot be a name", name.text));
            self.report(error);
        }
        Ok(name)
    }

    pub fn path(&mut self) -> Parsed<Path> {
        let from_root = self.eat(Punct::ColonColon);
        let mut path = Path { from_root, qualifiers: Vec::new(), name: self.any_name()? };
        while self.eat(Punct::ColonColon) {
            path.qualifiers.push(std::mem::replace(&mut path.name, self.any_name()?));
        }
        Ok(path)
    }

    /// Items separated by commas, and the closing bracket.
    pub fn list<T>(&mut self, close: Punct, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if self.eat(close) {
            return Ok(items);
        }
        loop {
            items.push(item(self)?);
            let comma = self.eat(Punct::Comma);
            if (!comma || close == Punct::CloseBrace) && self.eat(close) {
                return Ok(items);
            }
            if !comma {
                return Err(self.expected(&format!("`,` or `{}`", close.text())));
            }
        }
    }

    /// Parses one level deeper.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.give_up(format!("code is nested more than {MAX_NESTING} levels deep (MAX_NESTING)")));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }
}

/// Words that begin or continue a statement.
pub(super) fn is_statement_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "else"
            | "for"
            | "while"
            | "do"
            | "switch"
            | "case"
            | "default"
            | "return"
            | "break"
            | "continue"
            | "discard"
    )
}

fn is_scalar(word: &str) -> bool {
    Numeric::from_name(word).is_some_and(|numeric| numeric.shape == Shape::Scalar)
}

pub fn is_reserved(word: &str) -> bool {
    is_statement_keyword(word)
        || matches!(word, "true" | "false" | "NULL" | "void" | "vector" | "matrix" | "unsigned" | "struct")
        || matches!(word, "class" | "namespace" | "cbuffer" | "tbuffer" | "register" | "packoffset" | "compile")
        || matches!(word, "technique" | "technique10" | "technique11" | "fxgroup" | "pass")
        || Modifier::from_name(word).is_some_and(|modifier| !modifier.is_contextual())
        || (word != "Texture" && ObjectKind::from_name(word).is_some())
}
