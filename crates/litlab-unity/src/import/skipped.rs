//! The content of a scene that litlab passes over, gathered so that each kind is listed once.

use std::collections::{BTreeMap, BTreeSet};

use litlab_source::{Diagnostic, UNSUPPORTED};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct Skipped(BTreeMap<&'static str, BTreeSet<String>>);

impl Skipped {
    /// `lack` completes "litlab does not".
    pub fn add(&mut self, lack: &'static str, name: &str) {
        self.0.entry(lack).or_default().insert(name.to_owned());
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(lack, names)| {
            let named: Vec<String> = names.iter().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
            let more = match names.len() - named.len() {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            Diagnostic::warning(UNSUPPORTED, format!("litlab does not {lack}: {}{more}", named.join(", ")))
        })
    }
}
