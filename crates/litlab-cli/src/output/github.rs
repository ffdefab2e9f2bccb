//! Diagnostics as workflow commands, which GitHub Actions shows beside the code.

use std::path::{Path, PathBuf};

use litlab::files::{Disk, Files};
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
        let name = in_repository(file).to_string_lossy().into_owned();
        properties.push(format!("file={}", property(&name.replace(std::path::MAIN_SEPARATOR, "/"))));
    }
    if let Some(location) = &diagnostic.location {
        let (line, column) = location.line_and_column();
        let (end_line, end_column) = location.file.line_and_column(location.range.end);
        // Columns may be given only within one line.
        properties.push(if end_line == line {
            format!("line={line},col={column},endColumn={end_column}")
        } else {
            format!("line={line},endLine={end_line}")
        });
    }
    properties.push(format!("title={}", diagnostic.code));
    let labels = diagnostic.labels.iter().map(|label| format!("{}: {}", label.location, label.message));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    let lines: Vec<_> = [diagnostic.message.clone()].into_iter().chain(labels).chain(help).collect();
    format!("::{command} {}::{}", properties.join(","), data(&lines.join("\n")))
}

/// GitHub matches a file's name against those in the repository. A checkout without Git's folder starts at the workspace.
fn in_repository(file: &Path) -> PathBuf {
    let real = Disk.real_path(file);
    // In a submodule and in a linked work tree, `.git` is a file.
    let has_git =
        |test: fn(&Path) -> bool| real.ancestors().find(|folder| test(&folder.join(".git"))).map(Path::to_owned);
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(|folder| Disk.real_path(Path::new(&folder)));
    let roots = [has_git(Path::is_dir), has_git(Path::is_file), workspace, Some(Disk.real_path(Path::new(".")))];
    let below = roots.iter().flatten().find_map(|root| real.strip_prefix(root).ok());
    if Disk.exists(&real) { below.unwrap_or(file) } else { file }.to_owned()
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
