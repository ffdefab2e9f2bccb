//! The JSON form of a diagnostic.

use litlab::{Diagnostic, Location};
use serde::Serialize;

#[derive(Serialize)]
pub struct JsonDiagnostic<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    #[serde(flatten)]
    place: Place,
    help: &'a [String],
    related: Vec<Related<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Fix<'a> {
    title: &'a str,
    safe: bool,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    #[serde(flatten)]
    place: Place,
    replacement: &'a str,
}

#[derive(Serialize)]
struct Related<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place,
}

/// A finding about a whole file stands at its first character, and one about no file has an empty name.
#[derive(Serialize)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl From<&Location> for Place {
    fn from(location: &Location) -> Self {
        let (line, column) = location.line_and_column();
        let (end_line, end_column) = location.file.line_and_column(location.range.end);
        Self { file: location.file.path().display().to_string(), line, column, end_line, end_column }
    }
}

pub fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<JsonDiagnostic<'a>> {
    let convert = |diagnostic: &'a Diagnostic| {
        let whole_file = || {
            let file = diagnostic.file().map(|path| path.display().to_string()).unwrap_or_default();
            Place { file, line: 1, column: 1, end_line: 1, end_column: 1 }
        };
        let labels = diagnostic.labels.iter();
        JsonDiagnostic {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name(),
            message: &diagnostic.message,
            place: diagnostic.location.as_ref().map_or_else(whole_file, Place::from),
            help: &diagnostic.help,
            related: labels.map(|label| Related { message: &label.message, place: (&label.location).into() }).collect(),
            fix: diagnostic.fix.as_ref().map(|fix| {
                let edits = fix
                    .edits
                    .iter()
                    .map(|edit| Edit { place: (&edit.location).into(), replacement: &edit.replacement });
                Fix { title: &fix.title, safe: fix.safe, edits: edits.collect() }
            }),
        }
    };
    diagnostics.into_iter().map(convert).collect()
}
