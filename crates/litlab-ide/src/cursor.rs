//! What the text before the cursor says, read so loosely that half-typed code makes no difference.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::{Location, SourceFile};

pub const PROGRAM_STARTS: [&str; 4] = ["CGPROGRAM", "CGINCLUDE", "HLSLPROGRAM", "HLSLINCLUDE"];
pub const PROGRAM_ENDS: [&str; 2] = ["ENDCG", "ENDHLSL"];

pub struct Cursor<'a> {
    pub offset: usize,
    /// The word that it touches, or all of the string that it is in, without the quotes. It may be empty.
    pub word: Location,
    pub in_string: bool,
    /// Whether it is in HLSL, and not in ShaderLab.
    pub in_program: bool,
    /// The words, strings and signs before that word, without comments. They reach back over its line and two braces.
    pub before: Vec<&'a str>,
    /// How many of those are on earlier lines.
    earlier: usize,
}

/// One step of a path such as `lights[0].color`.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Name(&'a str),
    Index,
    Call,
}

fn is_in_word(character: char) -> bool {
    character == '_' || character.is_ascii_alphanumeric()
}

/// The length of the comment, string, word or single character that a text starts with.
fn token_length(text: &str, first: char) -> usize {
    let line = || text.find(['\r', '\n']).unwrap_or(text.len());
    match first {
        '/' if text.starts_with("//") => line(),
        '/' if text.starts_with("/*") => text[2..].find("*/").map_or(text.len(), |end| end + 4),
        '"' => text[1..]
            .find(['"', '\r', '\n'])
            .map_or(text.len(), |end| end + 1 + usize::from(text[end + 1..].starts_with('"'))),
        _ if is_in_word(first) => text.find(|next| !is_in_word(next)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

/// A text's comments, strings, words and signs, each with its offset.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let (start, length) = (text.len() - rest.len(), token_length(rest, rest.chars().next()?));
        end = start + length;
        Some((start, &rest[..length]))
    })
}

pub fn is_comment(token: &str) -> bool {
    token.starts_with('/') && token.len() > 1
}

pub fn is_one_of(words: &[&str], token: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(token))
}

/// What follows the `//` that starts a comment in this line.
pub fn line_comment(mut line: &str) -> Option<&str> {
    while !line.starts_with("//") {
        line = &line[token_length(line, line.chars().next()?)..];
    }
    line.strip_prefix("//")
}

fn is_in_program_after(token: &str, was_in_program: bool) -> bool {
    is_one_of(&PROGRAM_STARTS, token) || was_in_program && !is_one_of(&PROGRAM_ENDS, token)
}

/// Goes quickly through the lines before an offset's. It gives their last brace but one, and whether they end in a program.
fn skim(text: &str, offset: usize, mut in_program: bool) -> (usize, bool) {
    // The words that start and end a program are found by their `CG` or `HL`.
    const TELLING: [bool; 256] = {
        let (mut table, mut bytes) = ([false; 256], b"\r\n{}/\"GgLl".as_slice());
        while let [first, rest @ ..] = bytes {
            (table[*first as usize], bytes) = (true, rest);
        }
        table
    };
    let (bytes, mut braces, mut at, mut found) = (text.as_bytes(), (0, 0), 0, (0, in_program));
    let end = offset.min(bytes.len());
    while at < end {
        if !TELLING[bytes[at] as usize] {
            at += 1;
            continue;
        }
        match bytes[at] {
            b'\r' | b'\n' => found = (braces.0, in_program),
            b'{' | b'}' => braces = (braces.1, at),
            first @ (b'/' | b'"') => at += token_length(&text[at..], first.into()) - 1,
            second if at > 0 && matches!((bytes[at - 1] | 0x20, second | 0x20), (b'c', b'g') | (b'h', b'l')) => {
                let start = text[..at].trim_end_matches(is_in_word).len();
                let length = token_length(&text[start..], second.into());
                in_program = is_in_program_after(&text[start..start + length], in_program);
                at = start + length - 1;
            }
            _ => {}
        }
        at += 1;
    }
    found
}

impl<'a> Cursor<'a> {
    /// `None` in a comment.
    pub fn new(file: &'a Arc<SourceFile>, offset: usize, starts_in_program: bool) -> Option<Self> {
        let text = file.text();
        let word = |range: Range<usize>| Location::new(file, range);
        let (mut start, in_program) = skim(text, offset, starts_in_program);
        let mut cursor =
            Self { offset, word: word(offset..offset), in_string: false, in_program, before: Vec::new(), earlier: 0 };
        while start <= offset
            && let Some(first) = text[start..].chars().next()
        {
            let end = start + token_length(&text[start..], first);
            let token = &text[start..end];
            let is_comment = is_comment(token);
            let is_closed = token.len() > 1 && token.ends_with(if is_comment { "*/" } else { "\"" });
            let is_inside = start < offset && (offset < end || offset == end && !is_closed);
            match first {
                _ if is_in_word(first) && offset <= end => return Some(Self { word: word(start..end), ..cursor }),
                '"' if is_inside => {
                    return Some(Self {
                        word: word(start + 1..end - usize::from(is_closed)),
                        in_string: true,
                        ..cursor
                    });
                }
                _ if is_comment && is_inside => return None,
                _ if start == offset => break,
                '\r' | '\n' => cursor.earlier = cursor.before.len(),
                _ if is_comment || first.is_whitespace() => {}
                _ => cursor.pass(token),
            }
            start = end;
        }
        Some(cursor)
    }

    fn pass(&mut self, token: &'a str) {
        self.in_program = is_in_program_after(token, self.in_program);
        self.before.push(token);
    }

    /// The tokens before the word on its own line.
    pub fn line(&self) -> &[&'a str] {
        &self.before[self.earlier..]
    }

    /// The name of the call whose brackets it is in, how many tokens precede that name, and the argument's index.
    pub fn enclosing_call(&self) -> Option<(&'a str, usize, usize)> {
        let (mut depth, mut commas) = (0, 0);
        for (index, &token) in self.before.iter().enumerate().rev() {
            match token {
                ";" | "{" | "}" => break,
                ")" | "]" => depth += 1,
                "(" | "[" if depth > 0 => depth -= 1,
                "," if depth == 0 => commas += 1,
                "(" if index > 0 && self.before[index - 1].starts_with(is_in_word) => {
                    return Some((self.before[index - 1], index - 1, commas));
                }
                "(" | "[" => commas = 0,
                _ => {}
            }
        }
        None
    }
}

/// If some tokens end in a dot, the path before it; that is empty if it is too involved to follow.
pub fn receiver<'a>(tokens: &[&'a str]) -> Option<Vec<Step<'a>>> {
    let mut rest = tokens.strip_suffix(&["."])?;
    let mut steps = Vec::new();
    while let Some((&last, before)) = rest.split_last() {
        if let ")" | "]" = last {
            steps.push(if last == ")" { Step::Call } else { Step::Index });
            rest = &rest[..opening_bracket(rest).unwrap_or(0)];
        } else if last.starts_with(is_in_word) {
            steps.push(Step::Name(last));
            let Some(further) = before.strip_suffix(&["."]) else { return Some(steps.into_iter().rev().collect()) };
            rest = further;
        } else {
            break;
        }
    }
    Some(Vec::new())
}

/// The index of the bracket that the last token closes.
fn opening_bracket(tokens: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().rposition(|&token| {
        depth += i32::from(matches!(token, ")" | "]")) - i32::from(matches!(token, "(" | "["));
        depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skimming_agrees_with_reading_every_token() {
        let text = "Tags { \"CGPROGRAM {\" } // CGPROGRAM\n/* { HLSLINCLUDE\n*/ xCGPROGRAM hl é\r{ cgprogram\n\
                    ENDCGs { a } \"open\n}ENDCG/\nHLSLPROGRAM\n{ 1ENDHLSL\nendhlsl\n";
        let mut was_in_program = false;
        for (start, token) in tokens(text).filter(|(_, token)| !is_comment(token)) {
            let (from, mut in_program) = skim(text, start, false);
            let read = || tokens(text).filter(|(at, token)| (from..start).contains(at) && !is_comment(token));
            read().for_each(|(_, token)| in_program = is_in_program_after(token, in_program));
            assert_eq!(in_program, was_in_program, "{token} at {start}");
            assert!(from == 0 || read().filter(|(_, token)| matches!(*token, "{" | "}")).count() >= 2);
            was_in_program = is_in_program_after(token, was_in_program);
        }
    }
}
