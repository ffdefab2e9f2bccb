//! Makes the usual kinds of field.

use glam::{Quat, Vec3};
use litlab_scene::{Color, MeshSource, Object, Primitive, euler_angles};
use serde::Serialize;

use super::rounded;
use crate::edits::{Owner, Setting};
use crate::field::{Control, Field, MODEL_EXTENSIONS, Section};
use crate::words::Words;

/// Collects one owner's fields. It is given their labels in English.
pub struct Form<'a> {
    pub owner: &'a Owner,
    pub words: Words,
    pub fields: Vec<Field>,
}

impl<'a> Form<'a> {
    pub fn new(owner: &'a Owner, words: Words) -> Self {
        Self { owner, words, fields: Vec::new() }
    }

    /// Takes the fields so far.
    pub fn section(&mut self, title: &str) -> Section {
        Section { title: self.words.say(title).into(), fields: std::mem::take(&mut self.fields) }
    }

    /// A label's leading spaces indent it.
    pub fn push(&mut self, path: &str, label: &str, control: Control, value: Setting) {
        let (indent, english) = label.split_at(label.len() - label.trim_start().len());
        let label = format!("{indent}{}", self.words.say(english));
        self.fields.push(Field::new(self.owner, path, &label, control, value));
    }

    pub fn mesh(&mut self, object: &Object) {
        let stock = Primitive::ALL.map(Primitive::name).into();
        let mesh = Setting::Word(match &object.mesh.source {
            Some(MeshSource::Primitive(primitive)) => primitive.name().into(),
            Some(MeshSource::File(path)) => path.to_string_lossy().into(),
            None => object.mesh.name.clone(),
        });
        self.push("mesh", "Mesh", Control::File { stock, extensions: MODEL_EXTENSIONS, thumbnail: None }, mesh);
    }

    pub fn add(&mut self, path: &str, label: &str, control: Control, numbers: &[f32]) {
        self.push(path, label, control, Setting::floats(numbers));
    }

    pub fn pose(&mut self, position: Vec3, rotation: Quat) {
        self.add("position", "Position", Control::any_numbers(0.02), &position.to_array());
        self.add("rotation", "Rotation", Control::any_numbers(0.5), &rounded(euler_angles(rotation)).to_array());
    }

    pub fn slider(&mut self, path: &str, label: &str, [min, max]: [f64; 2], value: f32) {
        self.add(path, label, Control::slider(min, max), &[value]);
    }

    pub fn count(&mut self, path: &str, label: &str, [min, max]: [f64; 2], value: u32) {
        self.add(path, label, Control::Slider { range: min..=max, whole: true, logarithmic: false }, &[value as f32]);
    }

    pub fn positive(&mut self, path: &str, label: &str, value: f32) {
        self.add(path, label, Control::Numbers { range: 0.001..=f32::MAX.into(), step: 0.02, whole: false }, &[value]);
    }

    pub fn color(&mut self, path: &str, label: &str, color: Color) {
        self.add(path, label, Control::Color, &color.truncate().to_array());
    }

    pub fn toggle(&mut self, path: &str, label: &str, on: bool) {
        self.push(path, label, Control::Toggle, Setting::Switch(on));
    }

    /// The scene file's words are the names in lower case, with hyphens.
    pub fn choice(&mut self, path: &str, label: &str, names: &[&str], value: impl Serialize) {
        let choice = |&name: &&str| (self.words.say(name).into(), Setting::Word(name.to_lowercase().replace(' ', "-")));
        let control = Control::Choice(names.iter().map(choice).collect());
        self.push(path, label, control, Setting::choice(value));
    }
}
