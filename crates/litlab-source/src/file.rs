//! Text with a name, and places in it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::{Diagnostic, Maker, Makers, Stitches};

/// Turns a file's bytes into text: UTF-8, or what a byte order mark says. Other bytes, such as GBK comments, become
/// U+FFFD; ASCII bytes always survive.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
    characters.chain(odd.first().map(|_| None)).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Who wrote a file. Diagnostics prefer to point at what the user wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    User,
    /// The include library or a built-in shader.
    Library,
    /// Code that litlab wrote for a surface shader or a fixed-function pass.
    Generated,
}

/// The decoded text of one file.
pub struct SourceFile {
    path: PathBuf,
    origin: Origin,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    making: Option<Making>,
}

/// How a file was put together from another.
struct Making {
    original: Arc<SourceFile>,
    stitches: Stitches,
    makers: Makers,
    /// The made text under a name of its own, in which to show what was supplied.
    twin: Arc<SourceFile>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, origin: Origin, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), origin, text: text.into(), line_starts: OnceLock::new(), making: None })
    }

    /// A text that was made of pieces of `original` and of others that were supplied. Diagnostics and the debugger
    /// show places in it as [`Location::shown`] does.
    pub fn stitched(path: impl Into<PathBuf>, text: String, original: &Arc<Self>, stitches: Stitches) -> Arc<Self> {
        Self::made(path.into(), text, original, stitches, Makers::default())
    }

    /// A text that stands for `original` and shares no piece with it. Diagnostics point at what each part was written for.
    pub fn translated(text: String, original: &Arc<Self>, makers: Makers) -> Arc<Self> {
        Self::made(original.path.clone(), text, original, Stitches::default(), makers)
    }

    fn made(path: PathBuf, text: String, original: &Arc<Self>, stitches: Stitches, makers: Makers) -> Arc<Self> {
        let twin = Self::new(format!("{} (completed)", path.display()), Origin::User, text.clone());
        let making = Some(Making { original: original.clone(), stitches, makers, twin });
        Arc::new(Self { path, origin: Origin::User, text, line_starts: OnceLock::new(), making })
    }

    /// The path as it should be shown. Only a user's file is sure to exist there.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// If it was [stitched](Self::stitched), where an offset of the original has gone.
    pub fn made_from(&self, offset: usize) -> Option<usize> {
        Some(self.text.floor_char_boundary(self.making.as_ref()?.stitches.made(offset)?))
    }

    /// If it was [translated](Self::translated), and an error lies in a file that it includes, names what asked for that.
    #[must_use]
    pub fn blame_includer(&self, fault: Diagnostic) -> Diagnostic {
        let includer = || self.making.as_ref()?.makers.of_include(fault.file()?).filter(|_| fault.is_error());
        match includer() {
            Some(Maker { name, place }) => {
                Diagnostic { message: format!("{} (in the file of {name})", fault.message), ..fault }
                    .with_label(place.clone(), "it is included for this")
            }
            None => fault,
        }
    }

    /// The line and the column, in characters, of a byte offset. Both start at 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line, self.text[starts[line - 1]..offset].chars().count() + 1)
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let start = *starts.get(line.checked_sub(1)?)?;
        let end = starts.get(line).copied().unwrap_or(self.text.len());
        Some(start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// Lines end in LF, CRLF or a lone CR.
    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at + 1)).collect()
        })
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())
    }
}

/// A run of bytes in a file's text. It keeps the file alive, so it can be shown at any time.
#[derive(Clone)]
pub struct Location {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Location {
    /// The range is trimmed to the text and to whole characters.
    pub fn new(file: &Arc<SourceFile>, range: Range<usize>) -> Self {
        let start = file.text.floor_char_boundary(range.start);
        Self { file: file.clone(), range: start..file.text.ceil_char_boundary(range.end).max(start) }
    }

    pub fn text(&self) -> &str {
        self.file.text.get(self.range.clone()).unwrap_or_default()
    }

    pub fn line_and_column(&self) -> (usize, usize) {
        self.file.line_and_column(self.range.start)
    }

    /// Itself, unless its file was [stitched](SourceFile::stitched): then the place in the original, or for supplied
    /// code the place in a copy of the file whose name says that it was completed.
    #[must_use]
    pub fn shown(&self) -> Self {
        let Some(making) = &self.file.making else { return self.clone() };
        match making.stitches.original(&self.range) {
            Some(range) => Self::new(&making.original, range),
            None => Self::new(&making.twin, self.range.clone()),
        }
    }

    /// In a [translated](SourceFile::translated) text, what this was written for.
    pub fn maker(&self) -> Option<&Maker> {
        self.file.making.as_ref()?.makers.at(self.range.start)
    }

    /// For supplied code, the nearest that the user wrote.
    pub(crate) fn stand_in(&self) -> Option<Self> {
        let making = self.file.making.as_ref().filter(|it| it.stitches.original(&self.range).is_none())?;
        Some(Self::new(&making.original, making.stitches.nearest(self.range.start).unwrap_or_default()))
    }

    pub(crate) fn is_stitched(&self) -> bool {
        self.file.making.is_some()
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.range == other.range && self.file.path == other.file.path
    }
}

impl Eq for Location {}

impl std::hash::Hash for Location {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.range, &self.file.path).hash(state);
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.shown();
        let (line, column) = shown.line_and_column();
        write!(f, "{}:{line}:{column}", shown.file.path.display())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_lines_with_any_ending_and_columns_in_characters() {
        let file = SourceFile::new("a", Origin::User, "a\r\nb\rc\n漫反射 d");
        assert_eq!(file.line_and_column(3), (2, 1));
        assert_eq!(file.line_and_column(5), (3, 1));
        assert_eq!(file.line_and_column(17), (4, 5));
        assert_eq!(file.line_range(1), Some(0..1));
        assert_eq!(file.line_range(5), None);
    }

    #[test]
    fn decodes_marked_text_and_keeps_the_code_around_gbk() {
        assert_eq!(decode(b"\xEF\xBB\xBFab"), "ab");
        assert_eq!(decode(b"\xFF\xFEa\0b\0"), "ab");
        assert!(decode(b"//\xB9\xE2\nx").ends_with("\nx"));
    }
}
