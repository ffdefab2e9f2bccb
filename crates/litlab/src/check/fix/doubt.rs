//! A repair is certain only where the code around it can be read.

use std::path::PathBuf;

use litlab_source::{Code, Diagnostic, Location};
use rustc_hash::FxHashSet;

const SYNTAX_CODES: [Code; 3] = [Code::Syntax, Code::StrayCharacter, Code::ShaderlabSyntax];

fn has_safe_fix(found: &Diagnostic) -> bool {
    found.fix.as_ref().is_some_and(|fix| fix.safe)
}

fn line_of(place: &Location) -> (PathBuf, usize) {
    (place.file.path().to_owned(), place.line_and_column().0)
}

/// Makes mere suggestions of the repairs that stand beside an error which nothing mends. A missing `;` may then be a
/// missing `,`, and full-width punctuation a part of a remark.
pub(in crate::check) fn mark_doubtful(all: &mut [Diagnostic]) {
    let lasting = || all.iter().filter(|found| found.is_error() && !has_safe_fix(found));
    let with_errors: FxHashSet<_> = lasting().flat_map(|found| &found.location).map(line_of).collect();
    let syntax_errors = lasting().filter(|found| SYNTAX_CODES.contains(&found.code));
    let unreadable: FxHashSet<_> = syntax_errors.flat_map(|found| &found.location).map(line_of).collect();
    for found in all.iter_mut().filter(|found| found.is_error()) {
        let (Some(place), Some(fix)) = (&found.location, &mut found.fix) else { continue };
        let (file, line) = line_of(place);
        fix.safe &= match found.code {
            Code::Syntax => {
                ![line, next_line_of_code(place)].iter().any(|&at| with_errors.contains(&(file.clone(), at)))
            }
            _ => !unreadable.contains(&(file, line)),
        };
    }
}

fn next_line_of_code(after: &Location) -> usize {
    let file = &after.file;
    let is_blank = |line: &usize| {
        let text = file.line_range(*line).map(|range| file.text()[range].trim_start());
        text.is_some_and(|text| text.is_empty() || text.starts_with("//"))
    };
    (file.line_and_column(after.range.end).0 + 1..).find(|line| !is_blank(line)).unwrap_or_default()
}
