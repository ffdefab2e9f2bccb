//! Why a job could not be done at all.

use std::fmt;
use std::io;
use std::path::Path;

use litlab_frame::EngineError;
use litlab_source::{Code, Diagnostic};

/// A failure that leaves no result. A broken shader is not one: it is drawn magenta, and reported with the picture.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    diagnostics: Vec<Diagnostic>,
}

/// Where the cause of an [`Error`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// In the contents of the input.
    Input,
    /// In the request: a wrong option, or a path that cannot be read or written.
    Usage,
    /// In the engine's device.
    Device,
}

impl Error {
    /// A fault in the request, such as an option that makes no sense for the input.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, vec![Diagnostic::error(Code::Usage, message)])
    }

    /// A file that could not be read or written. `action` is a verb.
    pub fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let message = format!("cannot {action} `{}`: {cause}", path.display());
        Self::new(ErrorKind::Usage, vec![Diagnostic::error(Code::Io, message).in_file(path)])
    }

    /// Faults in the contents of the input, of which at least one is an error.
    pub fn input(diagnostics: Vec<Diagnostic>) -> Self {
        Self::new(ErrorKind::Input, diagnostics)
    }

    pub(crate) fn sub_graph(path: &Path) -> Self {
        Self::usage(format!("`{}` is a sub graph, which is no shader; name a graph that uses it", path.display()))
    }

    pub(crate) fn new(kind: ErrorKind, diagnostics: Vec<Diagnostic>) -> Self {
        Self { kind, diagnostics }
    }

    pub(crate) fn with_help(mut self, help: &str) -> Self {
        self.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.help.push(help.into()));
        self
    }

    /// Where the cause lies.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong; at least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        let diagnostic = |code| Diagnostic::error(code, error.to_string());
        match &error {
            EngineError::LoopBudget { location, .. } => {
                let found = Diagnostic { location: location.clone(), ..diagnostic(Code::Limit) };
                Self::input(vec![found.with_help("check that the loop's condition can become false")])
            }
            EngineError::Limit(_) => Self::input(vec![diagnostic(Code::Limit)]),
            EngineError::Device(_) => Self::new(ErrorKind::Device, vec![diagnostic(Code::Device)]),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.diagnostics.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
