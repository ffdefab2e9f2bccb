//! Checks the open files after each change, off the thread that answers requests, and publishes what it finds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;

use litlab::{Coverage, Draft, Error, real_path};
use litlab_source::{Diagnostic, Origin, Severity};
use lsp_server::{Message, Notification};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams};

use crate::program::Program;
use crate::protocol::range_of;
use crate::workspace::Workspace;

/// By the real path of the file that they are in.
type Findings = BTreeMap<PathBuf, Vec<Diagnostic>>;

pub enum Change {
    Edited(PathBuf),
    /// Something was saved, so any file may have changed.
    Disk,
}

pub struct Checker {
    changes: mpsc::Sender<(Workspace, Change)>,
    published: Arc<Mutex<Findings>>,
    thread: JoinHandle<()>,
}

impl Checker {
    pub fn start(send: impl Fn(Message) + Send + 'static) -> Result<Self, Error> {
        let (changes, queue) = mpsc::channel();
        let published = Arc::<Mutex<Findings>>::default();
        let shared = published.clone();
        let thread = crate::spawn(move || {
            let mut results = Results::default();
            while let Ok(first) = queue.recv() {
                // Keystrokes that came during the last check are taken together.
                let (mut snapshots, changes): (Vec<Workspace>, Vec<Change>) =
                    [first].into_iter().chain(queue.try_iter()).unzip();
                let Some(workspace) = snapshots.pop() else { continue };
                changes.iter().for_each(|change| results.forget(change));
                let Some(now) = crate::survive(|| results.complete(&workspace)) else { continue };
                let before =
                    std::mem::replace(&mut *shared.lock().unwrap_or_else(PoisonError::into_inner), now.clone());
                for path in before.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
                    let was_edited = changes.iter().any(|it| matches!(it, Change::Edited(edited) if edited == path));
                    if was_edited
                        || before.get(path) != now.get(path)
                        || before.get(path).is_some_and(|it| !it.is_empty())
                    {
                        notification(&workspace, path, now.get(path).map_or(&[], Vec::as_slice))
                            .into_iter()
                            .for_each(&send);
                    }
                }
            }
        })?;
        Ok(Self { changes, published, thread })
    }

    pub fn notice(&self, workspace: &Workspace, change: Change) {
        _ = self.changes.send((workspace.clone(), change));
    }

    /// What the editor was last told about a file.
    pub fn published(&self, path: &Path) -> Vec<Diagnostic> {
        self.published.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned().unwrap_or_default()
    }

    /// Waits for the check that is under way.
    pub fn stop(self) {
        drop(self.changes);
        _ = self.thread.join();
    }
}

/// For each open file, the outcome of checking it.
#[derive(Default)]
struct Results(BTreeMap<PathBuf, Outcome>);

#[derive(Default)]
struct Outcome {
    /// The real paths of all that was read.
    files: BTreeSet<PathBuf>,
    diagnostics: Vec<Diagnostic>,
}

impl Results {
    fn forget(&mut self, change: &Change) {
        self.0.retain(
            |own, outcome| matches!(change, Change::Edited(path) if own != path && !outcome.files.contains(path)),
        );
    }

    /// Checks what has no outcome, and gathers all outcomes.
    fn complete(&mut self, workspace: &Workspace) -> Findings {
        let (shaders, includes): (Vec<_>, Vec<_>) = workspace.own_documents().partition(|it| it.is_shader());
        let mut findings: Findings =
            workspace.own_documents().map(|document| (document.file.path().to_owned(), Vec::new())).collect();
        for path in shaders.iter().map(|document| document.file.path()) {
            self.0.entry(path.to_owned()).or_insert_with(|| Outcome::of(workspace.draft(path)));
        }
        for path in includes.iter().map(|document| document.file.path()) {
            if shaders.iter().any(|shader| self.0[shader.file.path()].files.contains(path)) {
                self.0.remove(path);
            } else {
                self.0.entry(path.to_owned()).or_insert_with(|| Outcome::of_include(workspace, path));
            }
        }
        for (own, outcome) in &self.0 {
            for found in &outcome.diagnostics {
                let in_library = found.location.as_ref().is_some_and(|it| it.file.origin() != Origin::User);
                let file = found.file().filter(|_| !in_library).map_or_else(|| own.clone(), real_path);
                let location = found.location.clone().filter(|_| !in_library);
                let (list, found) = (findings.entry(file).or_default(), Diagnostic { location, ..found.clone() });
                list.extend((!list.contains(&found)).then_some(found));
            }
        }
        findings
    }
}

impl Outcome {
    fn of(draft: Result<Draft, Error>) -> Self {
        let checked = draft.and_then(|draft| Ok((draft.check(Coverage::EachKeyword)?, draft.files())));
        match checked {
            Ok((diagnostics, files)) => Self { files: files.iter().map(|file| real_path(file)).collect(), diagnostics },
            Err(error) => Self { diagnostics: error.diagnostics().to_vec(), ..Self::default() },
        }
    }

    /// An include file may count on what its user declares, so with no user only its syntax can be judged.
    fn of_include(workspace: &Workspace, path: &Path) -> Self {
        let host = Program::in_host(workspace, path).map(|program| workspace.draft(program.shader.file.path()));
        let has_host = host.is_some();
        let mut outcome = Self::of(host.unwrap_or_else(|| workspace.stand_in_for(path)));
        outcome.diagnostics.retain(|found| {
            (has_host || found.code == "syntax") && found.file().is_some_and(|file| real_path(file) == path)
        });
        outcome
    }
}

fn notification(workspace: &Workspace, path: &Path, found: &[Diagnostic]) -> Option<Message> {
    let parameters = PublishDiagnosticsParams {
        uri: workspace.uri(path)?,
        diagnostics: found.iter().map(|diagnostic| for_editor(workspace, diagnostic)).collect(),
        version: workspace.document(path).map(|document| document.version),
    };
    Some(Notification::new(PublishDiagnostics::METHOD.into(), parameters).into())
}

pub fn for_editor(workspace: &Workspace, found: &Diagnostic) -> lsp_types::Diagnostic {
    let related = found.labels.iter().filter_map(|label| {
        Some(DiagnosticRelatedInformation {
            location: workspace.link(&label.location)?,
            message: label.message.clone(),
        })
    });
    lsp_types::Diagnostic {
        range: found.location.as_ref().map(range_of).unwrap_or_default(),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(found.code.into())),
        source: Some("litlab".into()),
        message: found.help.iter().fold(found.message.clone(), |text, help| format!("{text}\nhelp: {help}")),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}
