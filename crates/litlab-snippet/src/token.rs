//! The unit of pasted and of supplied code alike.

use std::ops::Range;

use litlab_syntax::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    String,
    Punct,
    /// A whole line that starts with `#`.
    Directive,
    /// `...`, however it is spelt.
    Ellipsis,
    /// Letters and signs that only prose has.
    Foreign,
}

/// What parts a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
    EmptyLine,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Symbol,
    /// Its bytes in the pasted text; `None` if it was supplied.
    pub at: Option<Range<usize>>,
    pub gap: Gap,
    /// Tokens with no prose between them have the same number.
    pub block: usize,
    /// Comments on lines of their own.
    pub above: Vec<Symbol>,
    /// Comments after it on its line.
    pub beside: Vec<Symbol>,
}

impl Token {
    /// A supplied `;`, close to the token before.
    pub fn semicolon() -> Self {
        let (kind, text) = (Kind::Punct, ";".into());
        Self { kind, text, at: None, gap: Gap::None, block: 0, above: Vec::new(), beside: Vec::new() }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// As ShaderLab compares: in any letter case.
    pub fn is_keyword(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word && words.iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// Whether it is named as Unity's macros are.
    pub fn is_macro(&self) -> bool {
        let is_joined = self.text.find('_').is_some_and(|first| first > 0);
        self.is_word() && is_joined && !self.text.contains(char::is_lowercase)
    }

    pub fn starts_line(&self) -> bool {
        self.gap >= Gap::Line
    }

    /// 1 for an opening bracket of any shape, and -1 for a closing one.
    pub fn nesting(&self) -> isize {
        isize::from(self.is_any(&["(", "[", "{"])) - isize::from(self.is_any(&[")", "]", "}"]))
    }

    /// Itself, or the words of a directive.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let text = if matches!(self.kind, Kind::Word | Kind::Directive) { self.text.as_str() } else { "" };
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
    }

    /// Such as `pragma`.
    pub fn directive(&self) -> Option<&str> {
        self.words().next().filter(|_| self.kind == Kind::Directive)
    }

    /// The file that an `#include` names.
    pub fn included(&self) -> Option<&str> {
        self.directive().filter(|name| name.starts_with("include")).and_then(|_| self.text.split('"').nth(1))
    }

    /// As [`Self::nesting`], for the braces that URP's light loop hides in its macros.
    pub fn loop_nesting(&self) -> isize {
        isize::from(self.is("LIGHT_LOOP_BEGIN")) - isize::from(self.is("LIGHT_LOOP_END"))
    }

    /// 1 for `#if` and its like, and -1 for `#endif`.
    pub fn condition_nesting(&self) -> isize {
        self.directive().map_or(0, |name| isize::from(name.starts_with("if")) - isize::from(name == "endif"))
    }

    pub fn is_conditional(&self) -> bool {
        self.directive().is_some_and(|name| matches!(name, "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif"))
    }
}

/// The first place that any of them has in the pasted text.
pub fn place(tokens: &[Token]) -> Option<Range<usize>> {
    tokens.iter().find_map(|token| token.at.clone())
}

/// The index after the partner of the bracket at `open`, if that comes soon enough to belong to a heading.
pub fn after_brackets(tokens: &[Token], open: usize) -> Option<usize> {
    const REACH: usize = 400;
    let mut depth = 0;
    let length = tokens.get(open..)?.iter().take(REACH).position(|token| {
        depth += token.nesting();
        depth <= 0
    })?;
    Some(open + length + 1)
}
