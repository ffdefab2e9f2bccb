//! Scenes, meshes, textures and materials, and their files. Units, axes and colours are Unity's, as its Inspector
//! shows them. Nothing here reads shader code.

mod material;
mod mesh;
mod scene;
mod texture;

pub use material::*;
pub use mesh::{Bounds, Mesh};
pub use scene::*;
pub use texture::Texture;
