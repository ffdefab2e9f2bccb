//! Textures with their import settings applied.

use std::sync::Arc;

use litlab_frame::Sampler;

#[derive(Clone, Debug)]
pub struct Texture {
    pub name: String,
    /// Row 0 is the bottom of the picture; cube faces are as Direct3D stores them.
    pub data: Arc<litlab_frame::Texture>,
    pub sampler: Sampler,
    /// Whether a Linear project decodes it.
    pub srgb: bool,
}
