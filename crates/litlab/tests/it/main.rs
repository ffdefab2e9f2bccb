//! Text in, pixels or diagnostics out.

mod generated;
mod harness;
mod input;
mod library;
