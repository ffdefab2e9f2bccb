//! The answers to requests. Each is `None` where there is nothing to say.

mod completion;
mod navigation;
mod quick_fix;
mod signature;
mod symbols;

use lsp_types::TextDocumentPositionParams;

pub use self::completion::completion;
pub use self::navigation::{definition, hover};
pub use self::quick_fix::quick_fixes;
pub use self::signature::signature_help;
pub use self::symbols::symbols;
use crate::cursor::Cursor;
use crate::protocol::offset_of;
use crate::workspace::Workspace;

fn cursor_at<'a>(workspace: &'a Workspace, place: &TextDocumentPositionParams) -> Option<Cursor<'a>> {
    let document = workspace.document(&Workspace::key(&place.text_document.uri))?;
    Cursor::new(document, offset_of(&document.file, place.position))
}
