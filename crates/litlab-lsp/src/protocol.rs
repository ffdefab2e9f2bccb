//! Between our paths and byte offsets, and the protocol's URIs and UTF-16 positions.

use std::path::{Path, PathBuf};

use litlab_source::{Location, SourceFile};
use lsp_types::{MarkupContent, MarkupKind, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'_').remove(b'.');

/// A buffer that is no file, such as `untitled:1`, gets a path at which nothing is.
pub fn path_of(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.as_str().strip_prefix("file://") else {
        return std::env::temp_dir().join(utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC).to_string());
    };
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    match decoded.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => decoded.as_ref().into(),
        None => format!("//{decoded}").into(),
    }
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let text = path.to_str()?.trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(text.trim_start_matches('/'), ESCAPED)).parse().ok()
}

/// A position past the end of its line, or of the text, means that end.
pub fn offset_of(file: &SourceFile, position: Position) -> usize {
    let Some(line) = file.line_range(position.line as usize + 1) else { return file.text().len() };
    let mut units = 0;
    let past = file.text()[line.clone()].char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    past.map_or(line.end, |(index, _)| line.start + index)
}

pub fn range_of(location: &Location) -> Range {
    let position = |offset: usize| {
        let (line, _) = location.file.line_and_column(offset);
        let start = location.file.line_range(line).map_or(offset, |range| range.start);
        Position::new(line as u32 - 1, location.file.text()[start..offset].encode_utf16().count() as u32)
    };
    Range::new(position(location.range.start), position(location.range.end))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
