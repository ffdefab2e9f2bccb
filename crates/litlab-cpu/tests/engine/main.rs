//! Frames in, pixels out. Every frame is drawn with each instruction set and several thread counts, which must agree.

mod interpreter;
mod output;
mod raster;
#[path = "../../../litlab-ir/tests/it/reference.rs"]
mod reference;
mod stacks;
mod support;
mod textures;
mod threads;
mod trace;
