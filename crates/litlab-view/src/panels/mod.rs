//! The parts of the window. Each reads the answers and changes the choices.

mod bars;
mod console;
mod frame_debugger;
mod hierarchy;
mod inspector;
mod pixel;
mod source;
mod viewport;

pub use self::bars::{status_bar, tabs, toolbar};
pub use self::console::console;
pub use self::frame_debugger::frame_debugger;
pub use self::hierarchy::hierarchy;
pub use self::inspector::Inspector;
pub use self::pixel::PixelPanel;
pub use self::viewport::viewport;
