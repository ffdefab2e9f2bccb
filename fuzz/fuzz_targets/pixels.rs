//! A shader's text to a picture, with its warnings and notes.

#![no_main]

use std::sync::{LazyLock, Mutex};

use litlab::{EngineOptions, LoadOptions, Renderer};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| {
    let mut options = EngineOptions::default();
    options.threads = Some(1);
    Mutex::new(Renderer::new(options).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("input.shader");
    std::fs::write(&path, bytes).unwrap();
    let mut options = LoadOptions::default();
    (options.size, options.mesh) = (Some([8, 8]), Some("cube".into()));
    let scene = litlab::load(&path, &options).unwrap();
    if let Ok(rendering) = RENDERER.lock().unwrap().render_with_notes(&scene) {
        assert!(rendering.diagnostics.iter().all(|found| found.code != "internal"), "{:?}", rendering.diagnostics);
    }
});
