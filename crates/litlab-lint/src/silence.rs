//! Comments that silence warnings and notes: `// litlab: allow(code)` and `// litlab: allow-file(code)`.

use std::path::PathBuf;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, Origin, Severity, SourceFile};
use rustc_hash::{FxHashMap, FxHashSet};

const MARK: &str = "litlab:";

/// Reads the comments of each file once.
#[derive(Default)]
pub struct Silencer {
    /// A code with its line, or with none for the whole file.
    allowed: FxHashMap<PathBuf, FxHashSet<(Code, Option<usize>)>>,
    faults: Vec<Diagnostic>,
}

impl Silencer {
    /// Whether a comment silences it. Errors are never silenced.
    pub fn silences(&mut self, diagnostic: &Diagnostic) -> bool {
        let labels = diagnostic.labels.iter().map(|label| &label.location);
        !diagnostic.is_error()
            && diagnostic.location.iter().chain(labels).any(|location| {
                let allowed = self.read(&location.file);
                [None, Some(location.line_and_column().0)]
                    .iter()
                    .any(|&line| allowed.contains(&(diagnostic.code, line)))
            })
    }

    /// Warnings for the comments that name no code, in this file and in those that have been asked about.
    pub fn into_faults(mut self, file: &Arc<SourceFile>) -> Vec<Diagnostic> {
        self.read(file);
        self.faults
    }

    fn read(&mut self, file: &Arc<SourceFile>) -> &FxHashSet<(Code, Option<usize>)> {
        self.allowed.entry(file.path().to_owned()).or_insert_with(|| {
            let text = if file.origin() == Origin::User { file.text() } else { "" };
            let mut allowed = FxHashSet::default();
            for (location, line) in text.match_indices(MARK).flat_map(|(at, _)| names(file, at).unwrap_or_default()) {
                match crate::find_page(location.text()) {
                    Ok(page) => drop(allowed.insert((page.code, line))),
                    Err(error) => self.faults.push(Diagnostic { severity: Severity::Warning, ..error.at(location) }),
                }
            }
            allowed
        })
    }
}

/// The names in the comment whose mark stands at this offset, each with the line that it is for.
fn names(file: &Arc<SourceFile>, at: usize) -> Option<Vec<(Location, Option<usize>)>> {
    let text = file.text();
    let before = text[..at].trim_end_matches([' ', '\t']);
    let code = before.strip_suffix("//").or_else(|| before.strip_suffix("/*"))?.trim_end_matches([' ', '\t']);
    let rest = text[at + MARK.len()..].trim_start_matches(' ').strip_prefix("allow")?;
    let (list, line) = match rest.strip_prefix("-file(") {
        Some(list) => (list, None),
        None => {
            let stands_alone = code.is_empty() || code.ends_with(['\r', '\n']);
            (rest.strip_prefix('(')?, Some(file.line_and_column(at).0 + usize::from(stands_alone)))
        }
    };
    let mut start = text.len() - list.len();
    let located = list.split([')', '\r', '\n', ':']).next()?.split(',').map(|name| {
        let first = start + name.len() - name.trim_start().len();
        start += name.len() + 1;
        (Location::new(file, first..first + name.trim().len()), line)
    });
    Some(located.collect())
}
