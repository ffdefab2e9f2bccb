//! Text in, pixels or diagnostics out.

mod check;
mod debugger;
mod engines;
mod generated;
mod graph;
mod harness;
mod input;
mod library;
mod lost_device;
mod memory;
mod pipeline;
mod unity_files;
mod unity_project;
mod urp;
mod workspace;
