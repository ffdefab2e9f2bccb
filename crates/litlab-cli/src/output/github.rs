//! Diagnostics as workflow commands, which GitHub Actions shows beside the code.

use litlab::{Diagnostic, Severity};

/// One line, whatever the user's text holds.
pub fn annotation(diagnostic: &Diagnostic) -> String {
    let command = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let mut properties = Vec::new();
    if let Some(file) = diagnostic.file() {
        // GitHub matches the name against the repository's own.
        let here = std::env::current_dir().unwrap_or_default();
        let name = file.strip_prefix(".").or_else(|_| file.strip_prefix(here)).unwrap_or(file).to_string_lossy();
        properties.push(format!("file={}", property(&name.replace(std::path::MAIN_SEPARATOR, "/"))));
    }
    if let Some(location) = &diagnostic.location {
        let (line, column) = location.line_and_column();
        let (end_line, end_column) = location.file.line_and_column(location.range.end);
        // Columns may be given only within one line.
        properties.push(match end_line == line {
            true => format!("line={line},col={column},endColumn={end_column}"),
            false => format!("line={line},endLine={end_line}"),
        });
    }
    properties.push(format!("title={}", diagnostic.code));
    let labels = diagnostic.labels.iter().map(|label| format!("{}: {}", label.location, label.message));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    let lines: Vec<_> = [diagnostic.message.clone()].into_iter().chain(labels).chain(help).collect();
    format!("::{command} {}::{}", properties.join(","), data(&lines.join("\n")))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
