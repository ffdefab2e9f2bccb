//! The property attributes that set keywords: `[Toggle]`, `[KeywordEnum]` and their like.

use litlab_compiler::Shader;
use litlab_scene::{ColorSpace, Material};

use super::set_keyword;
use crate::material::property::{is_edited, property_numbers};

/// A property left at its default gives way to a keyword given by name.
pub fn apply(material: &Material, shader: &Shader, inspected: &mut Material) {
    for property in shader.properties.iter().filter(|it| !it.attributes.is_empty() && is_edited(material, &it.name)) {
        let value = property_numbers(material, property, ColorSpace::Gamma).map_or(0.0, |(numbers, _)| numbers.first());
        let controlled = property.keywords(value);
        let is_named = controlled.iter().any(|(keyword, _)| material.keywords.contains(keyword));
        if !is_named || material.properties.contains_key(&property.name) {
            controlled.iter().for_each(|(keyword, on)| set_keyword(inspected, keyword, *on));
        }
    }
}
