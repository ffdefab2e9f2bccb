//! The live window of litlab: a thin shell on [`litlab_live`] and [`litlab_debug`].
//!
//! The `panels` change the `state`, which makes a request. The `worker` draws the latest one on a thread of its own,
//! and again whenever `watch` sees a file change.

mod panels;
mod state;
mod viewer;
mod watch;
mod widgets;
mod worker;

use eframe::egui::ViewportBuilder;
use litlab::Error;
use litlab_live::{EngineChoice, Session, View};

pub use crate::viewer::Viewer;

const WINDOW_SIZE: [f32; 2] = [1400.0, 860.0];
const SMALLEST_WINDOW: [f32; 2] = [900.0, 520.0];

/// How a window starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub engine: EngineChoice,
    pub view: View,
}

/// Opens a window and returns when it is closed. It must be called on the main thread.
pub fn run(session: Session, options: Options) -> Result<(), Error> {
    let name = session.input().file_name().unwrap_or_default().to_string_lossy().into_owned();
    let viewport = ViewportBuilder::default()
        .with_title(format!("{name} - litlab"))
        .with_app_id("litlab")
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size(SMALLEST_WINDOW);
    // Dithering would change the pixels that the user inspects.
    let native = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|window| Ok(Box::new(Viewer::new(&window.egui_ctx, session, options))));
    eframe::run_native("litlab", native, create).map_err(|error| {
        let cause: String = match error {
            // Its own text is mostly a path into winit's source.
            eframe::Error::WinitEventLoop(_) => "there is no display to open it on (DISPLAY or WAYLAND_DISPLAY)".into(),
            eframe::Error::Wgpu(error) => format!("it needs a Vulkan, Metal or Direct3D 12 driver ({error})"),
            other => other.to_string(),
        };
        Error::usage(format!("cannot open a window: {cause}; `litlab render` writes a picture without one"))
    })
}
