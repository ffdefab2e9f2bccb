//! What a material holds for one property.

use litlab_compiler::{DefaultValue, Property, PropertyKind};
use litlab_ir::Uniform;
use litlab_scene::{ColorSpace, Material, Value};
use smallvec::SmallVec;

use crate::color::linear;
use crate::source::Source;

pub enum Numbers<'a> {
    /// Fills a uniform word by word.
    Flat(SmallVec<[f64; 4]>),
    /// Fills it row by row.
    Rows(&'a [Vec<f64>]),
}

/// Whether a property is someone's own setting, rather than part of a material as Unity saved it.
pub fn is_edited(material: &Material, name: &str) -> bool {
    !material.keywords_are_final || material.edited_properties.contains(name)
}

pub fn edited<'a>(material: &'a Material, name: &str) -> Option<&'a Value> {
    if is_edited(material, name) { material.properties.get(name) } else { None }
}

pub fn property_numbers<'a>(
    material: &Material,
    property: &Property,
    space: ColorSpace,
) -> Option<(Numbers<'a>, Source)> {
    let (mut numbers, source) = match (material.properties.get(&property.name), &property.default) {
        (_, DefaultValue::Texture(_)) => return None,
        (Some(Value::Numbers(numbers)), _) => (SmallVec::from_slice(numbers), Source::Material),
        (_, DefaultValue::Number(number)) => (SmallVec::from_elem(f64::from(*number), 1), Source::Default),
        (_, DefaultValue::Vector(vector)) => (vector.map(f64::from).into(), Source::Default),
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
    Some((Numbers::Flat(numbers), source))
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
