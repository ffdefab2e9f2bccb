//! Faults that any text file can have, each pointing at its line.

use std::path::Path;

use litlab_source::{Diagnostic, Location, Origin, Severity, SourceFile};

use crate::{Result, invalid_asset};

#[derive(Clone, Copy)]
pub struct TextFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl TextFile<'_> {
    /// Any of the marker lines will do, since the others may have been deleted.
    pub fn refuse_merge_conflict(self) -> Result<()> {
        let is_marker = |line: &str| {
            line == "=======" || ["<<<<<<< ", "||||||| ", ">>>>>>> "].iter().any(|marker| line.starts_with(marker))
        };
        match self.text.lines().position(is_marker) {
            Some(line) => Err(self.damaged(line, "it has an unresolved merge conflict")),
            None => Ok(()),
        }
    }

    pub fn json(self) -> Result<serde_json::Value> {
        self.refuse_merge_conflict()?;
        serde_json::from_str(self.text).map_err(|error| {
            if error.is_eof() {
                return self.damaged(self.last_line(), "it is cut short");
            }
            self.damaged(error.line().saturating_sub(1), &format!("it is not valid JSON ({error})"))
        })
    }

    /// `line` counts from zero.
    pub fn damaged(self, line: usize, reason: &str) -> Diagnostic {
        self.at(line, format!("`{}` is damaged: {reason}", self.path.display()))
    }

    /// A warning at the last line, for a file that can be read all the same.
    pub fn cut_short(self, evidence: &str) -> Diagnostic {
        let message = format!("`{}` seems to be cut short: {evidence}", self.path.display());
        Diagnostic { severity: Severity::Warning, ..self.at(self.last_line(), message) }
    }

    pub fn last_line(self) -> usize {
        self.text.trim_end().lines().count().saturating_sub(1)
    }

    /// The last line, if nothing ends it.
    pub fn open_line(&self) -> Option<&str> {
        self.text.rsplit('\n').next().filter(|line| !line.is_empty())
    }

    fn at(self, line: usize, message: String) -> Diagnostic {
        let file = SourceFile::new(self.path, Origin::User, self.text);
        invalid_asset(message).at(Location::new(&file, file.line_range(line + 1).unwrap_or_default()))
    }
}
