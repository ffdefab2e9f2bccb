//! Both engines against one expectation, or against each other. Most tests write their frames by hand, to reach what
//! no scene asks for.

mod batches;
mod conventions;
mod loops;
mod msaa;
mod operations;
mod programs;
mod sketch;
mod state;
mod targets;
mod textures;
