//! A shader's text to a picture, with its warnings and notes.

#![no_main]

use std::sync::{Arc, LazyLock, Mutex};

use litlab::files::Memory;
use litlab::{Code, Host, LoadOptions, Renderer, Workers};
use litlab_debug::Debugger;

static FILES: LazyLock<Arc<Memory>> = LazyLock::new(Arc::default);
static HOST: LazyLock<Host> = LazyLock::new(|| Host::new(FILES.clone(), Workers::start(Some(1)).unwrap()));
static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Mutex::new(HOST.renderer(Default::default()).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    FILES.insert("input.shader", bytes);
    let mut options = LoadOptions::default();
    (options.size, options.mesh) = (Some([8, 8]), Some("cube".into()));
    let scene = HOST.load("input.shader", &options).unwrap();
    if let Ok(rendering) = Debugger::new(&mut RENDERER.lock().unwrap()).render(&scene) {
        assert!(rendering.diagnostics.iter().all(|found| found.code != Code::Internal), "{:?}", rendering.diagnostics);
    }
});
