//! The GPU engine of litlab, on wgpu.
