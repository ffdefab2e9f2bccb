//! The pages against the code and the docs. The rules are tested through `litlab::check`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The text of each Rust file under a folder, without its unit tests.
fn sources(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(extension) if extension == "rs" => {
            fs::read_to_string(&path).unwrap().split("#[cfg(test)]").take(1).map(str::to_owned).collect()
        }
        Some(_) => Vec::new(),
    };
    paths.flat_map(read).collect()
}

/// The words that are passed to a diagnostic's constructor, or are constants named after their own text.
fn codes_in(source: &str) -> Vec<String> {
    let pieces: Vec<&str> = source.split('"').collect();
    let is_code = |before: &str, word: &str| {
        let before = before.trim_end();
        let constructors = ["Diagnostic::error(", "Diagnostic::warning(", "Diagnostic::note(", "diagnostic(", " code:"];
        let constant = format!("pub const {}: &str =", word.to_uppercase().replace('-', "_"));
        let has_severity = before
            .rsplit_once("Diagnostic::new(")
            .is_some_and(|(_, rest)| !rest.contains(['(', ';', ')']) && rest.matches(',').count() == 1);
        word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
            && (constructors.iter().any(|call| before.ends_with(call)) || before.ends_with(&constant) || has_severity)
    };
    pieces
        .windows(2)
        .filter(|pair| !pair[1].is_empty() && is_code(pair[0], pair[1]))
        .map(|pair| pair[1].to_owned())
        .collect()
}

#[test]
fn the_codes_in_the_source_are_those_that_have_a_page() {
    let crates = fs::read_dir(repository().join("crates")).unwrap();
    let texts = crates.flat_map(|entry| sources(&entry.unwrap().path().join("src")));
    let emitted: BTreeSet<String> = texts.flat_map(|text| codes_in(&text)).collect();
    let explained: BTreeSet<String> = litlab_lint::pages().iter().map(|page| page.code.to_owned()).collect();
    assert_eq!(explained.len(), litlab_lint::pages().len(), "a code has two pages");
    let (unexplained, unused): (Vec<_>, Vec<_>) =
        emitted.symmetric_difference(&explained).partition(|code| emitted.contains(*code));
    assert!(unexplained.is_empty(), "add a page to crates/litlab-lint/src/codes.md for {unexplained:?}");
    assert!(unused.is_empty(), "nothing reports {unused:?}");
}

#[test]
fn each_page_starts_with_one_short_sentence() {
    for page in litlab_lint::pages() {
        let summary = page.summary();
        assert!(summary.ends_with('.') && summary.len() <= 120 && !summary.contains('|'), "{}: {summary}", page.code);
    }
}

#[test]
fn the_reference_is_current() {
    let path = repository().join("docs/diagnostics.md");
    if std::env::var_os("LITLAB_BLESS").is_some() {
        fs::write(&path, litlab_lint::reference()).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap();
    assert!(stored.lines().eq(litlab_lint::reference().lines()), "run this test with LITLAB_BLESS=1");
}
