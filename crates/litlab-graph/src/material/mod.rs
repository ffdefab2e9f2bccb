//! What a material sets: the `Properties` block, the uniforms behind it, and the keywords.

mod keyword;
mod property;
mod texture;

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::keyword::Keyword;
use crate::DefaultTexture;
use crate::text::{Names, Text};

#[derive(Default)]
pub struct Material {
    /// The lines of `Properties`.
    pub listed: Text,
    pub pragmas: Text,
    /// The uniforms of `UnityPerMaterial`, and all others.
    buffer: Text,
    globals: Text,
    pub default_textures: Vec<DefaultTexture>,
    declared: FxHashSet<String>,
    keywords: FxHashSet<String>,
    /// The name of each texture that a node chooses, by its file and the node's variable.
    fixed_textures: FxHashMap<(PathBuf, String), String>,
    texture_names: Names,
}

impl Material {
    pub fn uniforms(&self) -> Text {
        let mut text = Text::default();
        if !self.buffer.is_empty() {
            text.append(self.buffer.clone().between("CBUFFER_START(UnityPerMaterial)", "CBUFFER_END"));
        }
        text.append(self.globals.clone());
        text
    }

    /// One for the render state, unless the graph has its own of that name.
    pub fn state_property(&mut self, attribute: &str, name: &str, title: &str, value: i64) {
        if self.declared.insert(name.into()) {
            self.listed.add(format!("[{attribute}] {name} (\"{title}\", Float) = {value}"));
        }
    }
}
