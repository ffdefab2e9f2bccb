//! Hover and go to definition: what the word at the cursor is, and where it comes from.

use litlab_compiler::library;
use litlab_source::Location;
use lsp_types::{CompletionItemKind, Hover, HoverContents};
use serde_json::Value;

use crate::cursor::Cursor;
use crate::item::Item;
use crate::program::Program;
use crate::protocol::{markdown, range_of};
use crate::vocabulary;
use crate::workspace::Workspace;

pub fn hover(workspace: &Workspace, cursor: &Cursor) -> Option<Hover> {
    if cursor.in_string {
        return None;
    }
    let Item { declarations, documentation, .. } = item_at(workspace, cursor)?;
    let code = declarations.join("\n").replace("```", "'''");
    let text = if code.is_empty() { documentation } else { format!("```hlsl\n{code}\n```\n{documentation}") };
    Some(Hover { contents: HoverContents::Markup(markdown(text)), range: Some(range_of(&cursor.word)) })
}

pub fn definition(workspace: &Workspace, cursor: &Cursor) -> Option<Value> {
    let target = if cursor.in_string { named_file(workspace, cursor) } else { item_at(workspace, cursor)?.place };
    workspace.link(&target?)
}

fn item_at(workspace: &Workspace, cursor: &Cursor) -> Option<Item> {
    let word = cursor.word.text();
    if cursor.in_program {
        return Program::around(workspace, cursor.document, cursor.offset)?.item_at(cursor);
    }
    let property = || {
        let place = workspace.draft(cursor.document).ok()?.shader().property(word)?.location.clone();
        let line = place.file.text()[place.file.line_range(place.line_and_column().0)?].trim().into();
        Some(Item {
            declarations: vec![line],
            place: Some(place),
            ..Item::word(word, CompletionItemKind::PROPERTY, "")
        })
    };
    vocabulary::commands().into_iter().find(|command| command.name.eq_ignore_ascii_case(word)).or_else(property)
}

/// The start of an included file, or of a built-in shader.
fn named_file(workspace: &Workspace, cursor: &Cursor) -> Option<Location> {
    let name = cursor.word.text();
    let included = || {
        let program = Program::around(workspace, cursor.document, cursor.offset)?;
        let ending = format!("/{}", name.replace('\\', "/").rsplit("./").next()?).to_lowercase();
        let mut files = program.map().files().iter();
        files.find(|file| file.path().to_string_lossy().replace('\\', "/").to_lowercase().ends_with(&ending)).cloned()
    };
    let file = if cursor.in_program { included() } else { library::shader(name) };
    Some(Location::new(&file?, 0..0))
}
