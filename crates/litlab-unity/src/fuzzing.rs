//! A way into the readers that needs no files.

use std::path::Path;

use litlab_scene::Result;

use crate::import::{mesh_asset, meta, model_settings, texture_asset, texture_settings};
use crate::scene::Hierarchy;
use crate::serialized::{self, class};

/// Reads `bytes` as a `.meta` file, and as a text or binary serialized file with its meshes, textures and hierarchy.
pub fn read_bytes(bytes: &[u8]) -> Result<()> {
    let path = Path::new("input");
    if let Ok(importer) = meta::parse(path, bytes) {
        std::hint::black_box((texture_settings::read(&importer), model_settings::read(&importer)));
    }
    let objects = serialized::parse(path, bytes)?;
    for object in &objects {
        if object.class == class::MESH {
            mesh_asset::read(&object.fields)?;
        } else if texture_asset::CLASSES.contains(&object.class) {
            texture_asset::read(object)?;
        }
    }
    Hierarchy::new(&objects, path).map(drop)
}
