//! Text in, pixels or diagnostics out.

mod engines;
mod generated;
mod harness;
mod input;
mod library;
mod pipeline;
