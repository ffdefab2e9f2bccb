//! The command as a user runs it.

mod render;
mod shell;
