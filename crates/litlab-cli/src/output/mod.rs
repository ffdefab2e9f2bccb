//! Everything that the command prints. Results go to standard output; in text form, diagnostics go to standard error.

pub mod github;
pub mod json;
pub mod terminal;

use std::io::Write;

use litlab::Diagnostic;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

// Failures to print are ignored throughout: a closed pipe means that nobody is reading.

/// Prints one line of a result, which may hold users' text.
pub fn line(text: &str) {
    let _ = writeln!(std::io::stdout(), "{}", terminal::printable(text));
}

/// Prints one line about the run itself.
pub fn status(text: &str) {
    let _ = writeln!(std::io::stderr(), "{}", terminal::printable(text));
}

pub fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut stream = anstream::stderr().lock();
    for diagnostic in diagnostics {
        let _ = writeln!(stream, "{}\n", terminal::render(diagnostic));
    }
}

pub fn json(value: &impl Serialize) {
    let mut stream = std::io::BufWriter::new(std::io::stdout().lock());
    let _ = serde_json::to_writer(&mut stream, value);
    let _ = writeln!(stream);
}

/// Prints litlab's own text as it is.
pub fn verbatim(bytes: &[u8]) {
    let _ = std::io::stdout().write_all(bytes);
}

/// A bar that shows only on a terminal, and only for several steps.
pub fn progress(steps: usize) -> indicatif::ProgressBar {
    if steps > 1 { indicatif::ProgressBar::new(steps as u64) } else { indicatif::ProgressBar::hidden() }
}

/// Prints a result with its diagnostics: as JSON with a `diagnostics` key added, or else through `text`.
pub fn report(format: Format, result: &impl Serialize, found: &[Diagnostic], text: impl FnOnce()) {
    #[derive(Serialize)]
    struct Report<'a, T> {
        #[serde(flatten)]
        result: T,
        diagnostics: Vec<json::JsonDiagnostic<'a>>,
    }
    match format {
        Format::Json => json(&Report { result, diagnostics: json::diagnostics(found) }),
        Format::Text => {
            diagnostics(found);
            text();
        }
    }
}
