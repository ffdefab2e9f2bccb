//! Scenes, meshes, textures and materials, and their files. Units, axes and colours are Unity's, as its Inspector
//! shows them. Nothing here reads shader code.
//!
//! A [`Loader`] turns a scene file into a [`Scene`] and applies overrides to one. It reads models and pictures through
//! [`Assets`], which keeps them between loads.

mod assets;
mod baked;
mod defaults;
mod edit;
mod error;
mod file;
pub mod limits;
mod material;
mod mesh;
mod mipmaps;
mod model;
mod paths;
mod picture;
mod pose;
mod preview;
mod primitive;
mod probe;
mod scene;
mod skin;
mod text;
mod texture;
mod topology;
mod urp;

pub use assets::{Assets, about};
pub use baked::*;
pub use error::{Result, invalid_asset};
pub use file::document::{self, SceneFile};
pub use file::{Loader, NoUnityFiles, UnityFiles};
pub use limits::check_picture_size;
pub use material::*;
pub use mesh::{Bounds, Mesh, MeshSource};
pub use model::{Model, ModelMaterial, ModelNode, ModelPicture, ModelSettings, NormalWeights, VectorSource};
pub use paths::{extension, folder_of, relative, stem};
pub use picture::built_in::*;
pub use picture::settings::*;
pub use picture::{decode_exr, decode_png, glossy_cubemap};
pub use pose::{euler_angles, euler_rotation, look_rotation, rotation_and_scale};
pub use preview::Rig;
pub use primitive::Primitive;
pub use probe::*;
pub use scene::*;
pub use skin::{Bone, Influence, Skin};
pub use text::TextFile;
pub use texture::{Texture, TextureSource};
pub use urp::*;
