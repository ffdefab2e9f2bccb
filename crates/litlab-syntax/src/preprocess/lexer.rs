//! Splits HLSL text into tokens. Nothing is an error here, since a skipped group may hold anything.

use std::ops::Range;
use std::sync::LazyLock;

use crate::odd_characters::is_odd_space;
use crate::token::is_word_byte;
use crate::{Digest, FileId, Punct, Span, Symbol, Symbols, TokenKind};

/// A token of a file, before any run of the preprocessor has given that file an id.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub kind: TokenKind,
    /// Its text, in the [`Spellings`] of its source. A run looks each number up only once.
    pub number: u32,
    pub start: u32,
    pub end: u32,
    pub starts_line: bool,
    /// Whether a blank or a comment comes before it.
    pub spaced: bool,
}

impl Lexeme {
    pub fn is(&self, punct: Punct) -> bool {
        self.kind == TokenKind::Punct(punct)
    }

    pub fn is_defined_operator(&self) -> bool {
        self.number == Spellings::DEFINED
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn span(&self, file: FileId) -> Span {
        Span { file, start: self.start, end: self.end, expansion: None }
    }
}

/// The texts of one source's lexemes. The punctuators have the first numbers, and are in no table.
#[derive(Debug)]
pub(super) struct Spellings(pub Symbols);

impl Spellings {
    pub const PUNCTS: usize = Punct::ALL.len();
    const DEFINED: u32 = Self::PUNCTS as u32;

    pub fn with_capacity(count: usize) -> Self {
        let mut symbols = Symbols::with_capacity(count);
        symbols.intern(Symbol::new_static("defined"));
        Self(symbols)
    }

    /// More than the number of any lexeme.
    pub fn count(&self) -> usize {
        Self::PUNCTS + self.0.count()
    }

    pub fn number_of(&self, word: &str) -> Option<usize> {
        self.0.find(word).map(|id| Self::PUNCTS + id.index())
    }

    #[inline]
    pub fn number<'a>(&mut self, kind: TokenKind, text: &'a str, symbol: fn(&'a str) -> Symbol) -> u32 {
        if let TokenKind::Punct(punct) = kind {
            return punct as u32;
        }
        let digest = Digest::of_text(text);
        let id = self.0.find_digested(text, digest).unwrap_or_else(|| self.0.add(symbol(text), digest));
        (Self::PUNCTS + id.index()) as u32
    }

    pub fn text(&self, lexeme: &Lexeme) -> &str {
        match lexeme.kind {
            TokenKind::Punct(punct) => punct.text(),
            _ => &self.0.texts()[lexeme.number as usize - Self::PUNCTS],
        }
    }

    pub fn symbol(&self, lexeme: &Lexeme) -> Symbol {
        match lexeme.kind {
            TokenKind::Punct(punct) => Symbol::new_static(punct.text()),
            _ => self.0.texts()[lexeme.number as usize - Self::PUNCTS].clone(),
        }
    }
}

pub(super) struct Lexed {
    pub lexemes: Vec<Lexeme>,
    pub spellings: Spellings,
    pub odd_spaces: Vec<Range<usize>>,
    /// Where a `/*` without its `*/` starts.
    pub open_comment: Option<usize>,
}

/// For each first byte, its punctuators, longest first.
static PUNCTS: LazyLock<[Vec<Punct>; 128]> = LazyLock::new(|| {
    let mut table = [const { Vec::new() }; 128];
    for &punct in Punct::ALL {
        table[usize::from(punct.text().as_bytes()[0])].push(punct);
    }
    table
});

/// Roughly, in code.
const BYTES_PER_LEXEME: usize = 5;
const BYTES_PER_SPELLING: usize = 64;

/// Lexes `text[start..]`. Offsets count from the start of `text`, which must fit in 32 bits.
pub(super) fn lex<'a>(text: &'a str, start: usize, symbol: fn(&'a str) -> Symbol) -> Lexed {
    let mut lexed = Lexed {
        lexemes: Vec::with_capacity((text.len() - start) / BYTES_PER_LEXEME),
        spellings: Spellings::with_capacity((text.len() - start) / BYTES_PER_SPELLING),
        odd_spaces: Vec::new(),
        open_comment: None,
    };
    let (mut at, mut starts_line, mut spaced) = (start, true, false);
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte <= b' ' {
            (at, starts_line, spaced) = (at + 1, starts_line | is_line_end(byte), true);
            continue;
        }
        let rest = &text[at..];
        if let Some(length) = blank_length(rest, at, &mut lexed) {
            (at, spaced) = (at + length, true);
            continue;
        }
        let (kind, length) = first_token(rest);
        let number = lexed.spellings.number(kind, &rest[..length], symbol);
        lexed.lexemes.push(Lexeme { kind, number, start: at as u32, end: (at + length) as u32, starts_line, spaced });
        (at, starts_line, spaced) = (at + length, false, false);
    }
    lexed
}

fn count(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| wanted(byte)).count()
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The length of the odd spaces, continuation or comment that `rest` starts with.
fn blank_length(rest: &str, at: usize, lexed: &mut Lexed) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', b'/', ..] => Some(line_comment_length(rest)),
        [b'/', b'*', ..] => Some(rest[2..].find("*/").map_or_else(
            || {
                lexed.open_comment = Some(at);
                rest.len()
            },
            |end| end + 4,
        )),
        [b'\\', after @ ..] => {
            let blanks = count(after, |byte| matches!(byte, b' ' | b'\t'));
            line_end_length(&after[blanks..]).map(|end| 1 + blanks + end)
        }
        [0x80..=0xFF, ..] => {
            let length: usize = rest.chars().take_while(|&c| is_odd_space(c)).map(char::len_utf8).sum();
            (length > 0).then(|| lexed.odd_spaces.push(at..at + length)).map(|()| length)
        }
        _ => None,
    }
}

fn line_end_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        _ => None,
    }
}

/// A backslash carries a comment on to the next line, unless it is the second byte of a GBK or Shift JIS character.
fn line_comment_length(rest: &str) -> usize {
    let mut end = 0;
    loop {
        end += count(&rest.as_bytes()[end..], |byte| !is_line_end(byte));
        let continues = rest[..end].strip_suffix('\\').is_some_and(|before| !before.ends_with('\u{FFFD}'));
        match line_end_length(&rest.as_bytes()[end..]) {
            Some(length) if continues => end += length,
            _ => return end,
        }
    }
}

/// The kind and length of the token that a text starts with. The text is not empty, and starts with no blank or comment.
#[inline]
pub fn first_token(rest: &str) -> (TokenKind, usize) {
    let bytes = rest.as_bytes();
    let stray = || (TokenKind::Stray, rest.ceil_char_boundary(1));
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, number_length(bytes)),
        [first, ..] if is_word_byte(*first) => (TokenKind::Identifier, count(bytes, is_word_byte)),
        [b'"', ..] => quoted_length(bytes).map_or_else(stray, |length| (TokenKind::String, length)),
        [b'\'', ..] => quoted_length(bytes).map_or_else(stray, |length| (TokenKind::Character, length)),
        _ => (PUNCTS.get(usize::from(bytes[0])).into_iter().flatten())
            .find(|punct| punct.text().bytes().enumerate().all(|(at, byte)| bytes.get(at) == Some(&byte)))
            .map_or_else(stray, |&punct| (TokenKind::Punct(punct), punct.text().len())),
    }
}

/// The length up to the closing quote, if the line has one within reach.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let reach = if bytes[0] == b'"' { 4096 } else { 8 };
    let mut at = 1;
    while at < reach {
        match *bytes.get(at).filter(|&&byte| !is_line_end(byte))? {
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
    None
}

fn number_length(bytes: &[u8]) -> usize {
    let digits_from = |at: usize| at + count(&bytes[at..], |byte| byte.is_ascii_digit());
    let mut end = digits_from(0);
    match &bytes[end..] {
        [b'.', b'#', b'I', b'N', b'F' | b'D', ..] => end += 2,
        [b'.', b'x'..=b'z' | b'w' | b'r' | b'g' | b'b' | b'a', ..] => return end,
        [b'.', ..] => end = digits_from(end + 1),
        _ => {}
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
        end += 2;
    }
    end + count(&bytes[end..], is_word_byte)
}
