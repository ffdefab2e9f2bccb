//! The fixes of the diagnostics on some lines.

use std::collections::BTreeMap;

use litlab_source::{Diagnostic, Origin};
use lsp_types::{CodeActionKind, Range, TextEdit};
use serde_json::{Value, json};

use crate::checker::for_editor;
use crate::protocol::range_of;
use crate::workspace::Workspace;

pub fn quick_fixes(workspace: &Workspace, published: &[Diagnostic], asked: Range) -> Vec<Value> {
    let is_asked_for = |found: &&Diagnostic| {
        let range = found.location.as_ref().map(range_of).unwrap_or_default();
        range.start.line <= asked.end.line && asked.start.line <= range.end.line
    };
    published.iter().filter(is_asked_for).filter_map(|found| action(workspace, found)).collect()
}

/// `None` also if the text has changed since it was checked: the edit would land in the wrong place.
fn action(workspace: &Workspace, found: &Diagnostic) -> Option<Value> {
    let fix = found.fix.as_ref()?;
    let mut changes: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for edit in &fix.edits {
        let file = &edit.location.file;
        let is_stale = workspace.document_at(file.path()).is_some_and(|open| open.file.text() != file.text());
        if is_stale || file.origin() != Origin::User {
            return None;
        }
        let edits = changes.entry(workspace.uri(file.path()).to_string()).or_default();
        edits.push(TextEdit::new(range_of(&edit.location), edit.replacement.clone()));
    }
    Some(json!({
        "title": fix.title,
        "kind": CodeActionKind::QUICKFIX,
        "diagnostics": [for_editor(workspace, found)],
        "edit": { "changes": changes },
        "isPreferred": fix.safe,
    }))
}
