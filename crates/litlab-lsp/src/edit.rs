//! What an edit has changed, and where the places of the old text have gone.

use std::ops::Range;
use std::sync::Arc;

use litlab::files::Disk;
use litlab_compiler::read_source;
use litlab_source::{Location, SourceFile};

/// The shortest stretch that differs.
pub struct Replacement {
    pub new: Location,
    old_end: usize,
}

impl Replacement {
    /// From an earlier text, or else from the saved one. `None` if they are the same.
    pub fn leading_to(now: &Arc<SourceFile>, before: Option<Arc<SourceFile>>) -> Option<Self> {
        let before = before.or_else(|| read_source(&Disk, now.path()).ok()).filter(|it| it.text() != now.text())?;
        let (old, new) = (before.text().as_bytes(), now.text().as_bytes());
        let start = shared_length(old.len().min(new.len()), |part| old[part.clone()] == new[part]);
        let kept = shared_length(old.len().min(new.len()) - start, |Range { start, end }| {
            old[old.len() - end..old.len() - start] == new[new.len() - end..new.len() - start]
        });
        // It may lie inside a character, which no place does.
        Some(Self { new: Location { file: now.clone(), range: start..new.len() - kept }, old_end: old.len() - kept })
    }

    /// An offset in its first line, and one in its last if that is another.
    pub fn outer_lines(&self) -> Vec<usize> {
        let (start, text) = (self.new.range.start, self.new.text().trim_end());
        [start].into_iter().chain(text.contains(['\r', '\n']).then_some(start + text.len())).collect()
    }

    /// `None` if the edit has replaced one of its ends.
    pub fn moved(&self, Range { start, end }: &Range<usize>) -> Option<Location> {
        let moved = |offset: usize| match offset.checked_sub(self.old_end) {
            _ if offset <= self.new.range.start => Some(offset),
            after => Some(self.new.range.end + after?),
        };
        Some(Location::new(&self.new.file, moved(*start)?..moved(*end)?))
    }

    /// Whether a place in the new text has a line in common with the edit.
    pub fn touches(&self, place: &Location) -> bool {
        let lines = |range: &Range<usize>| [range.start, range.end].map(|at| self.new.file.line_and_column(at).0);
        let ([first, last], [own_first, own_last]) = (lines(&place.range), lines(&self.new.range));
        let ends_line = self.new.text().ends_with('\n') && self.new.file.line_and_column(self.new.range.end).1 == 1;
        first <= own_last - usize::from(ends_line) && own_first <= last
    }
}

/// How far two texts agree, up to `most`. Whole stretches are compared, which is many times quicker than their bytes.
fn shared_length(most: usize, agree: impl Fn(Range<usize>) -> bool) -> usize {
    [4096, 64, 1].into_iter().fold(0, |mut length, step| {
        while length + step <= most && agree(length..length + step) {
            length += step;
        }
        length
    })
}
