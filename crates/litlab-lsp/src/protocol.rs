//! Between our byte offsets and the protocol's UTF-16 positions.

use litlab_source::{Location, SourceFile};
use lsp_types::{MarkupContent, MarkupKind, Position, Range};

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
        let offset = location.file.text().floor_char_boundary(offset);
        let (line, _) = location.file.line_and_column(offset);
        let start = location.file.line_range(line).map_or(offset, |range| range.start);
        Position::new(line as u32 - 1, location.file.text()[start..offset].encode_utf16().count() as u32)
    };
    Range::new(position(location.range.start), position(location.range.end))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
