//! Splits ShaderLab text into tokens. A whole program block is one token.

use std::ops::Range;

use super::Language;
use crate::odd_characters::is_odd_space;
use crate::token::is_word_byte;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// A name or keyword; `2D` is one.
    Word,
    Number(f32),
    String,
    /// Any other character.
    Mark(char),
    Code(RawCode),
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct RawCode {
    pub language: Language,
    pub is_include: bool,
    pub text: Range<usize>,
    /// The `ENDCG`, unless it is missing.
    pub terminator: Option<Range<usize>>,
}

/// For a program block, the range is that of its opening keyword.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
    pub odd_spaces: Vec<Range<usize>>,
    /// Off after a comment that nesting would leave open to the end of the file.
    comments_nest: bool,
}

/// The language of the block that a word opens, and whether it is an include block.
fn opener(word: &str) -> Option<(Language, bool)> {
    let (prefix, is_include) = match word.strip_suffix("PROGRAM") {
        Some(prefix) => (prefix, false),
        None => (word.strip_suffix("INCLUDE")?, true),
    };
    match prefix {
        "CG" => Some((Language::Cg, is_include)),
        "HLSL" => Some((Language::Hlsl, is_include)),
        "GLSL" => Some((Language::Glsl, is_include)),
        _ => None,
    }
}

fn nested_comment_length(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1_usize);
    while depth > 0 {
        (at, depth) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, odd_spaces: Vec::new(), comments_nest: true }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.rest().bytes().take_while(|&byte| wanted(byte)).count();
    }

    fn skip_line(&mut self) {
        self.skip_while(|byte| !matches!(byte, b'\n' | b'\r'));
    }

    /// A comment between commands, where they nest, or one of ShaderLab's two directives.
    fn skip_remark(&mut self) -> bool {
        let starts = |word: &&str| self.rest().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        if ["#warning", "#line"].iter().any(starts) {
            self.skip_line();
            return true;
        }
        if self.comments_nest && self.rest().starts_with("/*") {
            if let Some(length) = nested_comment_length(self.rest()) {
                self.at += length;
                return true;
            }
            self.comments_nest = false;
        }
        self.skip_comment()
    }

    /// A comment as in C.
    fn skip_comment(&mut self) -> bool {
        if self.rest().starts_with("//") {
            self.skip_line();
        } else if let Some(body) = self.rest().strip_prefix("/*") {
            self.at += 2 + body.find("*/").map_or(body.len(), |end| end + 2);
        } else {
            return false;
        }
        true
    }

    fn skip_blanks(&mut self) {
        loop {
            self.skip_while(|byte| byte <= b' ');
            let odd: usize = self.rest().chars().take_while(|&c| is_odd_space(c)).map(char::len_utf8).sum();
            if odd > 0 {
                self.odd_spaces.push(self.at..self.at + odd);
                self.at += odd;
            } else if !self.skip_remark() {
                return;
            }
        }
    }

    pub fn token(&mut self) -> Token {
        self.skip_blanks();
        let start = self.at;
        let kind = match self.rest().chars().next() {
            None => Kind::End,
            Some('"') => self.string(),
            Some(first) => self.number().unwrap_or_else(|| self.word_or_mark(first)),
        };
        let range = start..self.at;
        match opener(&self.text[range.clone()]) {
            Some((language, is_include)) => {
                let (text, terminator) = self.code();
                Token { kind: Kind::Code(RawCode { language, is_include, text, terminator }), range }
            }
            None => Token { kind, range },
        }
    }

    /// Only a property's label, which a comma follows, may span lines. A quote that is not closed is only a mark.
    fn string(&mut self) -> Kind {
        self.at += 1;
        match self.rest().split_once('"') {
            Some((text, after)) if !text.contains(['\n', '\r']) || after.trim_start().starts_with(',') => {
                self.at += text.len() + 1;
                Kind::String
            }
            _ => Kind::Mark('"'),
        }
    }

    fn number(&mut self) -> Option<Kind> {
        let bytes = self.rest().as_bytes();
        let digits_from = |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let sign_from = |at: usize| at + usize::from(matches!(bytes.get(at), Some(b'-' | b'+')));
        let mut end = digits_from(sign_from(0));
        if bytes.get(end) == Some(&b'.') {
            end = digits_from(end + 1);
        }
        if matches!(bytes.get(end), Some(b'e' | b'E')) && digits_from(sign_from(end + 1)) > sign_from(end + 1) {
            end = digits_from(sign_from(end + 1));
        }
        let value = self.rest()[..end].parse().ok()?;
        end += usize::from(bytes.get(end) == Some(&b'f'));
        if bytes.get(end).is_some_and(|&byte| is_word_byte(byte)) {
            return None;
        }
        self.at += end;
        Some(Kind::Number(value))
    }

    fn word_or_mark(&mut self, first: char) -> Kind {
        if u8::try_from(first).is_ok_and(is_word_byte) {
            self.skip_while(is_word_byte);
            return Kind::Word;
        }
        self.at += first.len_utf8();
        Kind::Mark(first)
    }

    /// The block's text and its terminator. Without one, the text ends at the next block's opener.
    fn code(&mut self) -> (Range<usize>, Option<Range<usize>>) {
        let start = self.at;
        loop {
            // Only a comment, or a word with the first letter of a terminator or an opener, matters.
            self.skip_while(|byte| !matches!(byte, b'/' | b'C' | b'E' | b'G' | b'H'));
            if self.skip_comment() {
                continue;
            }
            if self.at > start
                && is_word_byte(self.text.as_bytes()[self.at - 1])
                && self.rest().starts_with(char::is_uppercase)
            {
                self.skip_while(is_word_byte);
                continue;
            }
            let word_start = self.at;
            self.skip_while(is_word_byte);
            let word = &self.text[word_start..self.at];
            let terminator = matches!(word, "ENDCG" | "ENDHLSL" | "ENDGLSL").then_some(word_start..self.at);
            if terminator.is_some() || opener(word).is_some() || word_start == self.text.len() {
                self.at = terminator.as_ref().map_or(word_start, |range| range.end);
                return (start..word_start, terminator);
            }
            self.at += usize::from(word.is_empty());
        }
    }
}
