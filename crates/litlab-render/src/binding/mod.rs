//! Gives each uniform and texture of a program its value. Names are looked up once for a program and a material; what
//! is left for each draw is a block to copy and a short list of built-ins to write into it.

pub mod baked;
pub mod common;
pub mod inputs;
pub mod layout;
pub mod resolver;
pub mod rows;
mod samplers;
pub mod table;
