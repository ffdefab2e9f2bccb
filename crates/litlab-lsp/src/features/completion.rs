//! What may be typed at the cursor.

use std::collections::HashSet;

use litlab_source::Origin;
use lsp_types::{CompletionItem, CompletionResponse, CompletionTextEdit, Documentation, TextEdit};

use crate::cursor::Cursor;
use crate::item::Item;
use crate::program::Program;
use crate::protocol::{markdown, range_of};
use crate::vocabulary;
use crate::workspace::Workspace;

pub fn completion(workspace: &Workspace, cursor: &Cursor) -> Option<CompletionResponse> {
    let items = if cursor.in_program {
        vocabulary::in_program(cursor).unwrap_or_else(|| names(workspace, cursor))
    } else {
        vocabulary::in_shaderlab(cursor)
    };
    let mut seen = HashSet::new();
    let offered = items.into_iter().filter(|item| !item.name.ends_with("_INCLUDED") && seen.insert(item.name.clone()));
    Some(CompletionResponse::Array(offered.map(|item| for_editor(item, cursor)).collect()))
}

fn names(workspace: &Workspace, cursor: &Cursor) -> Vec<Item> {
    let program = Program::around(workspace, cursor.document, cursor.offset);
    let mut items = program.map(|program| program.candidates(&cursor.before, cursor.offset)).unwrap_or_default();
    if cursor.before.last() != Some(&".") {
        items.extend(vocabulary::keywords_and_types());
    }
    items
}

fn for_editor(item: Item, cursor: &Cursor) -> CompletionItem {
    let is_own = item.place.is_some_and(|place| place.file.origin() == Origin::User);
    // Left to itself, an editor would replace only what follows the last slash or dot of a name in quotes.
    let whole_string = || TextEdit::new(range_of(&cursor.word), item.name.clone());
    CompletionItem {
        kind: Some(item.kind),
        detail: item.declarations.first().and_then(|declaration| declaration.lines().next()).map(String::from),
        documentation: (!item.documentation.is_empty())
            .then(|| Documentation::MarkupContent(markdown(item.documentation))),
        sort_text: Some(format!("{}{}", u8::from(!is_own), item.name)),
        text_edit: cursor.in_string.then(whole_string).map(CompletionTextEdit::Edit),
        label: item.name,
        ..Default::default()
    }
}
