//! The fixes of the diagnostics on some lines.

use std::collections::HashMap;

use litlab_source::{Diagnostic, Origin};
use lsp_types::{CodeAction, CodeActionKind, CodeActionResponse, Range, TextEdit, WorkspaceEdit};

use crate::checker::for_editor;
use crate::protocol::range_of;
use crate::workspace::Workspace;

pub fn quick_fixes(workspace: &Workspace, published: &[Diagnostic], asked: Range) -> CodeActionResponse {
    let is_asked_for = |found: &&Diagnostic| {
        let range = found.location.as_ref().map(range_of).unwrap_or_default();
        range.start.line <= asked.end.line && asked.start.line <= range.end.line
    };
    published.iter().filter(is_asked_for).filter_map(|found| action(workspace, found)).map(Into::into).collect()
}

/// `None` also if the text has changed since it was checked: the edit would land in the wrong place.
#[allow(clippy::mutable_key_type, reason = "the protocol's map is keyed by URI")]
fn action(workspace: &Workspace, found: &Diagnostic) -> Option<CodeAction> {
    let fix = found.fix.as_ref()?;
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for edit in &fix.edits {
        let file = &edit.location.file;
        let is_stale = workspace.document(file.path()).is_some_and(|open| open.file.text() != file.text());
        let uri = workspace.uri(file.path()).filter(|_| file.origin() == Origin::User && !is_stale)?;
        changes.entry(uri).or_default().push(TextEdit::new(range_of(&edit.location), edit.replacement.clone()));
    }
    Some(CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![for_editor(workspace, found)]),
        edit: Some(WorkspaceEdit::new(changes)),
        is_preferred: Some(fix.safe),
        ..Default::default()
    })
}
