//! JSON as Unity writes it: values one after another, with numbers that JSON lacks, and fields that may be absent.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use litlab_source::SourceFile;
pub use serde_json::Value as Json;

use super::damaged;
use crate::Result;

/// Unity's words for what is no finite number, each with JSON of the same length that reads back as it.
const ODD_NUMBERS: [(&str, &str); 2] = [("Infinity", "1.000e99"), ("NaN", NAN)];
const NAN: &str = "\"?\"";

/// Each with its place in the file.
pub fn values(file: &Arc<SourceFile>) -> Result<Vec<(Json, Range<usize>)>> {
    let text = with_plain_numbers(file.text());
    let (mut stream, mut values) = (serde_json::Deserializer::from_str(&text).into_iter(), Vec::new());
    loop {
        let start = stream.byte_offset();
        match stream.next() {
            None => return Ok(values),
            Some(Ok(value)) => values.push((value, start..stream.byte_offset())),
            Some(Err(cause)) => {
                let before: usize = text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
                let at = before + cause.column().saturating_sub(1);
                let why = format!("{}{}", why_not(&text[before..], &cause), broken_object(&text, start, at));
                return Err(damaged(file, at..at + 1, &why));
            }
        }
    }
}

fn why_not(line: &str, cause: &serde_json::Error) -> String {
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) {
        "a merge conflict was left in it".into()
    } else if line.starts_with("version https://git-lfs") {
        "it is only a pointer of Git LFS; `git lfs pull` gets the file".into()
    } else if line.lines().next().is_some_and(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        "it was saved in another encoding than UTF-8, such as GBK".into()
    } else if cause.is_eof() {
        "it is cut short".into()
    } else {
        format!("its JSON has a fault: {}", cause.to_string().split(" at line").next().unwrap_or_default())
    }
}

/// Names the object that starts at `start`, from what came of it before the fault.
fn broken_object(text: &str, start: usize, fault: usize) -> String {
    let read = text.get(start..text.floor_char_boundary(fault)).unwrap_or_default();
    let field = |name: &str| read.split_once(name)?.1.split('"').nth(1);
    match (field("\"m_Type\""), field("\"m_Name\"")) {
        (Some(class), Some(name)) if class.ends_with("Node") => {
            format!(" (in the node `{}`)", crate::text::quotable(name))
        }
        _ => String::new(),
    }
}

/// The first value of a text; null if there is none.
pub fn first(text: &str) -> Json {
    let text = with_plain_numbers(text);
    serde_json::Deserializer::from_str(&text).into_iter().next().and_then(|value| value.ok()).unwrap_or_default()
}

fn with_plain_numbers(text: &str) -> Cow<'_, str> {
    if !ODD_NUMBERS.iter().any(|(word, _)| text.contains(word)) {
        return text.into();
    }
    let (mut plain, mut rest, mut is_quoted) = (String::new(), text, false);
    while let Some(next) = rest.chars().next() {
        let odd = ODD_NUMBERS.iter().find(|(word, _)| !is_quoted && rest.starts_with(word));
        let escape = if next == '\\' { rest[1..].chars().next().map_or(0, char::len_utf8) } else { 0 };
        let piece = odd.map_or(&rest[..next.len_utf8() + escape], |(_, json)| json);
        is_quoted ^= next == '"';
        plain.push_str(piece);
        rest = &rest[piece.len()..];
    }
    plain.into()
}

/// Reads the fields of an object. A name may be a path, as in `m_Value.x`.
pub trait Fields {
    fn at(&self, path: &str) -> &Json;

    /// A Boolean counts as 0 or 1.
    fn number(&self, path: &str) -> Option<f64> {
        match self.at(path) {
            Json::Bool(flag) => Some((*flag).into()),
            Json::String(text) if text == NAN.trim_matches('"') => Some(f64::NAN),
            value => value.as_f64(),
        }
    }

    fn float(&self, path: &str) -> f32 {
        self.number(path).unwrap_or(0.0) as f32
    }

    fn whole(&self, path: &str, default: i64) -> i64 {
        self.number(path).map_or(default, |number| number as i64)
    }

    fn flag(&self, path: &str, default: bool) -> bool {
        self.number(path).map_or(default, |number| number != 0.0)
    }

    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    fn list(&self, path: &str) -> &[Json] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    /// A string that holds JSON of its own.
    fn inner(&self, path: &str) -> Json {
        first(self.text(path))
    }

    /// Those of a number, a vector, a colour, or a matrix's first row.
    fn components(&self, path: &str) -> Vec<f32> {
        const SPELLINGS: [[&str; 4]; 3] = [["x", "y", "z", "w"], ["r", "g", "b", "a"], ["e00", "e01", "e02", "e03"]];
        let value = self.at(path);
        let of_parts = SPELLINGS.iter().flat_map(|names| names.iter().map_while(|name| value.number(name)));
        self.number(path).into_iter().chain(of_parts).take(4).map(|number| number as f32).collect()
    }
}

impl Fields for Json {
    fn at(&self, path: &str) -> &Json {
        path.split('.').filter(|name| !name.is_empty()).fold(self, |value, name| &value[name])
    }
}
