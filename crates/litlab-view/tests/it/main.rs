//! The window's contents, driven as a user drives them, with no display and on the CPU engine.

mod console;
mod debugging;
mod inspector;
mod navigation;
mod reloading;
mod saving;
mod window;
