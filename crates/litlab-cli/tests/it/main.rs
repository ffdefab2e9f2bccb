//! The command as a user runs it.

mod check;
mod debugging;
mod gpu;
mod new;
mod picture_tests;
mod render;
mod sheets;
mod shell;
#[cfg(feature = "view")]
mod view;
