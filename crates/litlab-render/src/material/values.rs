//! Looks a name up in a material, then among its shader's defaults, then among the globals.

use glam::{Vec2, Vec4};
use litlab_compiler::{DefaultValue, Property};
use litlab_frame::Dimension;
use litlab_scene::{BuiltInPicture, Scene, Texture, Value};

use super::property::{Numbers, edited, property_numbers};
use super::resolved::Resolved;
use super::samples::sample_for;
use crate::source::Source;

#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub material: &'a Resolved,
    pub scene: &'a Scene,
}

pub struct TextureValue<'a> {
    pub texture: Option<&'a Texture>,
    /// The stock texture that stands in for a missing one.
    pub default: &'a str,
    /// `name_ST`.
    pub scale_offset: Vec4,
    pub source: Source,
}

impl<'a> Values<'a> {
    pub fn numbers(&self, name: &str) -> Option<(Numbers<'a>, Source)> {
        if let Some(property) = self.property(name) {
            return property_numbers(&self.material.material, property, self.scene.color_space);
        }
        match self.undeclared(name)? {
            (Value::Numbers(numbers), source) => Some((Numbers::Flat(numbers[..].into()), source)),
            (Value::Rows(rows), source) => Some((Numbers::Rows(rows), source)),
            (Value::Texture { .. }, _) => None,
        }
    }

    pub fn texture(&self, name: &str) -> Option<TextureValue<'a>> {
        let (value, source, default) = match self.property(name).map(|property| &property.default) {
            Some(DefaultValue::Texture(default)) => {
                (self.material.material.properties.get(name), Source::Material, default.as_str())
            }
            Some(_) => return None,
            None => {
                let (value, source) =
                    self.undeclared(name).filter(|(value, _)| matches!(value, Value::Texture { .. }))?;
                (Some(value), source, "")
            }
        };
        let (texture, tiling, offset) = match value {
            Some(Value::Texture { texture, tiling, offset }) => (texture.as_ref(), *tiling, *offset),
            _ => (None, Vec2::ONE, Vec2::ZERO),
        };
        let source = if texture.is_some() { source } else { Source::Default };
        let texture = texture.or_else(|| self.material.material.default_textures.get(name));
        Some(TextureValue { texture, default, scale_offset: Vec4::from((tiling, offset)), source })
    }

    /// What stands in for a missing texture, if the scene asks for samples.
    pub fn sample(&self, name: &str, dimension: Dimension) -> Option<BuiltInPicture> {
        self.scene.sample_textures.then(|| sample_for(self.material.shader(), name, dimension))?
    }

    fn property(&self, name: &str) -> Option<&'a Property> {
        self.material.shader()?.property(name)
    }

    /// A script can set any name on a material. A saved material's undeclared entries are left over from its earlier
    /// shaders, and Unity does not load them.
    fn undeclared(&self, name: &str) -> Option<(&'a Value, Source)> {
        let material = &self.material.material;
        let own = edited(material, name);
        own.map(|value| (value, Source::Material)).or_else(|| Some((self.scene.globals.get(name)?, Source::Global)))
    }
}
