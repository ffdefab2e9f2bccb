//! The GPU engine: draws a [`litlab_frame::Frame`] with wgpu, on Vulkan, Metal or Direct3D 12.
//!
//! `submissions` cuts a frame into pieces. In each, `batch` groups like draws and packs their uniforms into one buffer,
//! and `record` turns the batches into a command buffer, taking pipelines, meshes, textures and targets from caches.
//! `shader` lowers programs to naga on the way. Then `engine` waits, and asks `budget` whether a loop ran away.

mod batch;
mod budget;
mod cache;
mod device;
mod engine;
mod meshes;
mod pipelines;
mod record;
mod shader;
mod state;
mod submissions;
mod targets;
mod textures;
mod uniforms;

pub use engine::GpuEngine;
