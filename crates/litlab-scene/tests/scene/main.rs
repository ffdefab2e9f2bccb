//! Files in, scenes out.

mod assets;
mod baked;
mod errors;
mod gltf;
mod models;
mod obj;
mod overrides;
mod picture_files;
mod polygons;
mod preview;
mod primitives;
mod saving;
mod scene_file;
mod support;
mod text_damage;
mod textures;
mod urp;
