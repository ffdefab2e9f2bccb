//! The content of a scene that litlab passes over, gathered so that each kind is listed once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use litlab_source::{Code, Diagnostic};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct Skipped(BTreeMap<String, BTreeSet<String>>);

impl Skipped {
    /// `lack` completes "litlab does not".
    pub fn add(&mut self, lack: &str, name: &str) {
        self.0.entry(lack.to_owned()).or_default().insert(name.to_owned());
    }

    /// Each of the lacks that applies.
    pub fn add_if<const N: usize>(&mut self, lacks: [(bool, &str); N], name: &str) {
        lacks.into_iter().filter(|(applies, _)| *applies).for_each(|(_, lack)| self.add(lack, name));
    }

    /// Fields of an asset's `.meta` file.
    pub fn add_settings<'a>(&mut self, fields: impl IntoIterator<Item = &'a str>, asset: &Path) {
        let name = asset.file_name().unwrap_or_default().to_string_lossy();
        fields.into_iter().for_each(|field| self.add(&format!("apply the import setting `{field}` of"), &name));
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().map(|(lack, names)| {
            let named: Vec<String> = names.iter().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
            let more = match names.len() - named.len() {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            Diagnostic::warning(Code::Unsupported, format!("litlab does not {lack}: {}{more}", named.join(", ")))
        })
    }
}
