//! The window's contents, driven as a user drives them, with no display and on the CPU engine.

mod chinese;
mod console;
mod debugging;
mod inspector;
mod navigation;
mod pasting;
mod reloading;
mod saving;
mod side_by_side;
mod urp;
mod window;
