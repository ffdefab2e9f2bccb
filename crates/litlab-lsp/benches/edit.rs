//! The times from an edit to its diagnostics, and of a hover: `cargo bench -p litlab-lsp [-- FILE [WORD]]`.
//!
//! The file is opened where it is, so that it finds its includes. It is never written. Each edit adds a space to a line
//! with the word, which is also what is hovered over; the lines are spread over the whole text.

#[path = "../tests/it/editor.rs"]
mod editor;

use std::time::{Duration, Instant};

use serde_json::json;

const EDITS: usize = 21;
/// Long enough for the check of the other variants to be under way.
const PAUSE: Duration = Duration::from_millis(50);

fn main() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/base-and-add.shader");
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let path = std::fs::canonicalize(arguments.next().unwrap_or(example.into())).expect("a file");
    let (word, text) = (arguments.next().unwrap_or("normalize".into()), std::fs::read_to_string(&path).expect("UTF-8"));
    let escaped: String = path.to_string_lossy().bytes().map(|byte| format!("%{byte:02X}")).collect();
    let uri = format!("file:///{}", escaped.replace("%2F", "/").trim_start_matches('/'));
    let place = |(number, line): (usize, &str)| {
        let before = line.split_once(&format!(" {word}")).filter(|(before, _)| !before.contains("//"))?.0;
        Some([0, before.encode_utf16().count() + 1].map(|character| json!({ "line": number, "character": character })))
    };
    let places: Vec<_> = text.lines().enumerate().filter_map(place).collect();
    assert!(!places.is_empty(), "the code has no `{word}` after a space; name another word");

    let mut editor = editor::Editor::start();
    editor.open(&uri, &text);
    editor.diagnostics();
    let mut times = [const { Vec::new() }; 3];
    for count in 0..EDITS {
        let [line, word] = &places[count * places.len() / EDITS];
        let [add, remove] = [(0, " "), (1, "")].map(|(end, text)| {
            json!({ "range": { "start": line, "end": { "line": line["line"], "character": end } }, "text": text })
        });
        let hover = json!({ "textDocument": { "uri": uri }, "position": word });
        let start = Instant::now();
        editor.change(&uri, add);
        editor.diagnostics();
        times[0].push(start.elapsed());

        let start = Instant::now();
        editor.change(&uri, remove);
        editor.request("textDocument/hover", hover.clone()).expect("an answer");
        times[1].push(start.elapsed());

        editor.diagnostics();
        std::thread::sleep(PAUSE);
        let start = Instant::now();
        editor.request("textDocument/hover", hover).expect("an answer");
        times[2].push(start.elapsed());
    }
    println!("{}, {EDITS} times each:", path.display());
    let labels =
        ["from an edit to its diagnostics", "from an edit to a hover", "a hover while other variants are checked"];
    for (label, mut times) in labels.into_iter().zip(times) {
        times.sort();
        println!("  {label}: median {:.1?}, slowest {:.1?}", times[EDITS / 2], times[EDITS - 1]);
    }
}
