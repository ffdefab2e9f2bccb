//! A file's outline: its properties and passes, and what its programs declare.

use std::collections::BTreeMap;

use litlab_source::Location;
use lsp_types::{CompletionItemKind, DocumentSymbol, DocumentSymbolResponse, SymbolKind};

use crate::program::Program;
use crate::protocol::range_of;
use crate::workspace::{Document, Workspace};

/// By where they start, since passes share code.
#[derive(Default)]
struct Outline(BTreeMap<(usize, String), DocumentSymbol>);

pub fn symbols(workspace: &Workspace, document: &Document) -> Option<DocumentSymbolResponse> {
    let (path, mut outline) = (document.file.path(), Outline::default());
    if document.is_shader() {
        let shader = workspace.draft(document).ok()?.shader().clone();
        for property in &shader.properties {
            outline.add(&property.name, SymbolKind::PROPERTY, Some(&property.label), &property.location);
        }
        for sub_shader in &shader.sub_shaders {
            outline.add("SubShader", SymbolKind::NAMESPACE, None, &sub_shader.location);
        }
        for pass in shader.all_passes() {
            let name = pass.name.as_deref().or(pass.light_mode_tag()).unwrap_or_default();
            outline.add(format!("Pass {name}").trim_end(), SymbolKind::MODULE, None, &pass.location);
            Program::of_pass(&shader, pass, path).inspect(|program| outline.add_declarations(program));
        }
    } else {
        outline.add_declarations(&Program::around(workspace, document, 0)?);
    }
    Some(DocumentSymbolResponse::Nested(outline.0.into_values().collect()))
}

impl Outline {
    fn add_declarations(&mut self, program: &Program) {
        for item in program.globals() {
            let Some(place) = item.place.as_ref().filter(|place| program.is_home(place.file.path())) else { continue };
            let kind = match item.kind {
                CompletionItemKind::FUNCTION => SymbolKind::FUNCTION,
                CompletionItemKind::STRUCT => SymbolKind::STRUCT,
                CompletionItemKind::CONSTANT => SymbolKind::CONSTANT,
                _ => SymbolKind::VARIABLE,
            };
            self.add(&item.name, kind, item.declarations.first().and_then(|text| text.lines().next()), place);
        }
    }

    #[expect(deprecated, reason = "the protocol's struct has a deprecated field, and no constructor")]
    fn add(&mut self, name: &str, kind: SymbolKind, detail: Option<&str>, place: &Location) {
        let (name, detail, range) = (name.to_owned(), detail.map(String::from), range_of(place));
        let key = (place.range.start, name.clone());
        let (tags, deprecated, children) = (None, None, None);
        self.0.insert(
            key,
            DocumentSymbol { name, detail, kind, range, selection_range: range, tags, deprecated, children },
        );
    }
}
