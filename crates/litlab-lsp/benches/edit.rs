//! The time from an edit to its diagnostics: `cargo bench -p litlab-lsp [-- SHADER]`.

#[path = "../tests/it/editor.rs"]
mod editor;

use std::time::Instant;

const EDITS: usize = 41;

fn main() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/base-and-add.shader");
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or(example.into());
    let text = std::fs::read_to_string(&path).expect("a shader in UTF-8");
    let mut editor = editor::Editor::start();
    editor.open("edited.shader", &text);
    editor.diagnostics();
    let edit = |count: usize| {
        let start = Instant::now();
        editor.change("edited.shader", serde_json::json!({ "text": format!("// {count}\n{text}") }));
        editor.diagnostics();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..EDITS).map(edit).collect();
    times.sort();
    println!("{path}: median {:.1?}, slowest {:.1?} of {EDITS} edits", times[EDITS / 2], times[EDITS - 1]);
}
