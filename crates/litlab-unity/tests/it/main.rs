//! Small projects in, scenes and diagnostics out.

mod assets;
mod baked;
mod binary;
mod damage;
mod model_import;
mod pipeline_asset;
mod prefabs;
mod scenes;
mod support;
mod texture_import;
mod urp;
