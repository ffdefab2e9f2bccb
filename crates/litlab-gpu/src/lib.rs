//! The GPU engine: draws a [`litlab_frame::Frame`] with wgpu, on Vulkan, Metal or Direct3D 12.
//!
//! A frame goes through four steps. `order` brings like draws together; `batch` groups them and packs their uniforms
//! into one buffer; `record` turns the batches into one command buffer, taking pipelines, meshes, textures and targets
//! from caches; `engine` submits it, waits, and asks `budget` whether a loop ran away. `shader` lowers programs to naga
//! on the way.

mod batch;
mod budget;
mod cache;
mod device;
mod engine;
mod meshes;
mod order;
mod pipelines;
mod record;
mod shader;
mod state;
mod targets;
mod textures;
mod uniforms;

pub use engine::GpuEngine;
