//! A material while URP's Inspector works on it.

use litlab_compiler::Shader;
use litlab_scene::{ColorSpace, Material, Value};

use crate::material::inspector::{has_map, set_keyword};
use crate::material::property::{Numbers, edited, property_numbers};

/// Each rule names the properties that it follows. On a saved material it runs only if one of them was edited. On a
/// new one it always runs, but defaults alone take away no keyword that was given by name.
pub struct Form<'a> {
    pub given: &'a Material,
    pub shader: &'a Shader,
    pub result: &'a mut Material,
}

impl Form<'_> {
    pub fn is_edited(&self, inputs: &[&str]) -> bool {
        inputs.iter().any(|name| edited(self.given, name).is_some())
    }

    pub fn is_due(&self, inputs: &[&str]) -> bool {
        !self.given.keywords_are_final || self.is_edited(inputs)
    }

    /// As the Inspector shows them; `None` if the shader has no such property.
    pub fn numbers(&self, name: &str) -> Option<Vec<f64>> {
        match property_numbers(self.result, self.shader.property(name)?, ColorSpace::Gamma)? {
            (Numbers::Flat(numbers), _) => Some(numbers.into_vec()),
            (Numbers::Rows(_), _) => None,
        }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers(name)?.first().copied()
    }

    /// The entry of a menu, counted from 0.
    pub fn choice(&self, name: &str) -> Option<i32> {
        self.number(name).map(|number| number as i32)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.number(name).is_some_and(|number| number > 0.0)
    }

    pub fn is_opaque(&self) -> bool {
        self.choice("_Surface").is_none_or(|surface| surface == 0)
    }

    pub fn has_map(&self, name: &str) -> bool {
        self.shader.property(name).is_some()
            && (has_map(self.given, name) || self.given.default_textures.contains_key(name))
    }

    pub fn keyword(&mut self, keyword: &str, inputs: &[&str], on: bool) {
        if self.is_edited(inputs) || (on && self.is_due(inputs)) {
            set_keyword(self.result, keyword, on);
        }
    }

    /// On while the slot has a texture.
    pub fn map_keyword(&mut self, keyword: &str, map: &str) {
        self.keyword(keyword, &[map], self.has_map(map));
    }

    /// On while the switch is off.
    pub fn off_keyword(&mut self, keyword: &str, switch: &str) {
        self.keyword(keyword, &[switch], self.number(switch) == Some(0.0));
    }

    /// Sets a hidden property, unless the shader lacks it or someone set it by name.
    pub fn derive(&mut self, name: &str, numbers: &[f64]) {
        if !self.given.edited_properties.contains(name) {
            self.overwrite(name, numbers);
        }
    }

    pub fn overwrite(&mut self, name: &str, numbers: &[f64]) {
        if self.shader.property(name).is_some() {
            self.result.properties.insert(name.into(), Value::Numbers(numbers.to_vec()));
        }
    }

    /// Gives an edited property's value to another of the same kind.
    pub fn mirror(&mut self, from: &str, to: &str) {
        let kind = |name| self.shader.property(name).map(|property| property.kind);
        if let Some(value) = edited(self.given, from)
            && kind(to).is_some()
            && kind(to) == kind(from)
            && !self.given.edited_properties.contains(to)
        {
            self.result.properties.insert(to.into(), value.clone());
        }
    }

    pub fn enable_pass(&mut self, light_mode: &str, on: bool) {
        self.result.disabled_passes.retain(|name| !name.eq_ignore_ascii_case(light_mode));
        if !on {
            self.result.disabled_passes.push(light_mode.into());
        }
    }
}
