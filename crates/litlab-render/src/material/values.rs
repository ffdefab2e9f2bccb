//! Looks a name up in a material, then among its shader's defaults, then among the globals.

use std::borrow::Cow;

use glam::{Vec2, Vec4};
use litlab_compiler::{DefaultValue, Property, PropertyKind};
use litlab_ir::Uniform;
use litlab_scene::{ColorSpace, Material, Scene, Texture, Value};

use super::{Resolved, is_edited};
use crate::Source;
use crate::color::linear;

#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub material: &'a Resolved,
    pub scene: &'a Scene,
}

pub enum Numbers<'a> {
    /// Fills a uniform word by word.
    Flat(Cow<'a, [f64]>),
    /// Fills it row by row.
    Rows(&'a [Vec<f64>]),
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
            (Value::Numbers(numbers), source) => Some((Numbers::Flat(numbers.into()), source)),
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

    fn property(&self, name: &str) -> Option<&'a Property> {
        self.material.shader()?.property(name)
    }

    /// A script can set any name on a material. A saved material's undeclared entries are left over from its earlier
    /// shaders, and Unity does not load them.
    fn undeclared(&self, name: &str) -> Option<(&'a Value, Source)> {
        let material = &self.material.material;
        let own = material.properties.get(name).filter(|_| is_edited(material, name));
        own.map(|value| (value, Source::Material)).or_else(|| Some((self.scene.globals.get(name)?, Source::Global)))
    }
}

pub fn property_numbers<'a>(
    material: &Material,
    property: &Property,
    space: ColorSpace,
) -> Option<(Numbers<'a>, Source)> {
    let (mut numbers, source) = match (material.properties.get(&property.name), &property.default) {
        (_, DefaultValue::Texture(_)) => return None,
        (Some(Value::Numbers(numbers)), _) => (numbers.clone(), Source::Material),
        (_, DefaultValue::Number(number)) => (vec![f64::from(*number)], Source::Default),
        (_, DefaultValue::Vector(vector)) => (vector.map(f64::from).to_vec(), Source::Default),
    };
    let is_color = property.kind == PropertyKind::Color;
    if is_color && numbers.len() < 4 {
        numbers.resize(3, if let [gray] = numbers[..] { gray } else { 0.0 });
        numbers.push(1.0);
    }
    let is_gamma = || property.attribute("Gamma").is_some() || (is_color && property.attribute("HDR").is_none());
    if space == ColorSpace::Linear && is_gamma() {
        numbers.iter_mut().take(3).for_each(|number| *number = linear(*number as f32).into());
    }
    Some((Numbers::Flat(numbers.into()), source))
}

impl Numbers<'_> {
    pub fn first(&self) -> f32 {
        let first = match self {
            Self::Flat(numbers) => numbers.first(),
            Self::Rows(rows) => rows.first().and_then(|row| row.first()),
        };
        first.map_or(0.0, |&number| number as f32)
    }

    /// What goes into one word of a uniform; zero where nothing was given.
    pub fn at(&self, uniform: &Uniform, word: usize) -> f64 {
        let number = match self {
            Self::Flat(numbers) => numbers.get(word),
            Self::Rows(given) => {
                let (rows, columns) = (usize::from(uniform.rows), usize::from(uniform.columns));
                // A smaller matrix takes the upper left of each 4x4 one.
                let stride = if rows > 1 && given.len() % 4 == 0 && given.first().is_some_and(|row| row.len() == 4) {
                    4
                } else {
                    rows
                };
                let row = word / columns;
                given.get(row / rows * stride + row % rows).and_then(|row| row.get(word % columns))
            }
        };
        number.copied().unwrap_or(0.0)
    }
}
