//! What litlab has to say about its input.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{Code, Location};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One finding, complete in itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The name that it is about, such as one that is not declared; for a field or a method, `type.name`. Code reads
    /// this, never the message.
    pub subject: Option<String>,
    pub location: Option<Location>,
    /// The file concerned, where there is no text to point into.
    pub path: Option<PathBuf>,
    /// Other places that explain it.
    pub labels: Vec<Label>,
    /// Advice, a sentence each.
    pub help: Vec<String>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub location: Location,
    pub message: String,
}

/// A change to the source that answers a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// Whether it may be applied unseen.
    pub safe: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub location: Location,
    pub replacement: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity,
            code,
            message,
            subject: None,
            location: None,
            path: None,
            labels: Vec::new(),
            help: Vec::new(),
            fix: None,
        }
    }

    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    #[must_use]
    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    #[must_use]
    pub fn at(self, location: Location) -> Self {
        if let Some(maker) = location.maker() {
            return maker.blame(self).with_label(location, "in the code that it becomes");
        }
        match location.stand_in() {
            Some(near) => Self { location: Some(near), ..self }.with_label(location, "in code that litlab supplied"),
            None => Self { location: Some(location.shown()), ..self },
        }
    }

    #[must_use]
    pub fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    #[must_use]
    pub fn with_label(mut self, location: Location, message: impl Into<String>) -> Self {
        self.labels.push(Label { location: location.shown(), message: message.into() });
        self
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    #[must_use]
    pub fn with_fix(self, mut fix: Fix) -> Self {
        for edit in fix.edits.iter_mut().filter(|edit| edit.location.is_stitched()) {
            if edit.location.stand_in().is_some() {
                return self;
            }
            // One pasted line may stand in several passes or shaders, so pasted text is never rewritten.
            (edit.location, fix.safe) = (edit.location.shown(), false);
        }
        Self { fix: Some(fix), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The file concerned, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.location.as_ref().map(|location| location.file.path()).or(self.path.as_deref())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.location, &self.path) {
            (Some(location), _) => write!(f, "{location}: ")?,
            (None, Some(path)) => write!(f, "{}: ", path.display())?,
            (None, None) => {}
        }
        write!(f, "{}[{}]: {}", self.severity.name(), self.code, self.message)
    }
}

impl std::error::Error for Diagnostic {}
