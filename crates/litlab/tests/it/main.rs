//! Text in, pixels or diagnostics out.

mod harness;
mod input;
