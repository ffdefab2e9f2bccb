//! Each engine against one expectation. Most tests write their frames by hand, to reach what no scene asks for.

mod batches;
mod conventions;
mod loops;
mod msaa;
mod operations;
mod programs;
#[path = "../../../../litlab-ir/tests/it/reference.rs"]
mod reference;
mod sketch;
mod state;
mod targets;
mod textures;
