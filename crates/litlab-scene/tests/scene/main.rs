//! Files in, scenes out.

mod assets;
mod errors;
mod models;
mod overrides;
mod preview;
mod primitives;
mod saving;
mod scene_file;
mod support;
mod textures;
