//! The stages of a frame.

pub mod camera;
pub mod depth;
pub mod shadow_maps;
