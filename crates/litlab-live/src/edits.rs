//! Changes on top of a scene's files. They name what they change, so they outlive a reload that reorders it.
//!
//! The playground keeps them as JSON in links and saved work, so their serialised form is a released format.

use litlab_compiler::Pipeline;
use litlab_frame::Dimension;
use litlab_scene::LightKind;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    /// In the order in which they were made, since one key may imply another.
    pub(crate) settings: Vec<(Key, Setting)>,
    pub(crate) added_lights: Vec<(Name, LightKind)>,
    /// How far ahead of the camera lies the point that it orbits.
    pub(crate) focus: Option<f32>,
}

/// Names need not be unique, so this also counts the namesakes that come before.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    #[serde(default)]
    namesakes_before: usize,
}

/// A part of a scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    /// The settings that belong to nothing else.
    Scene,
    Camera,
    Light(Name),
    Object(Name),
    /// An object's, by its index there. Objects that share the material all change.
    Material(Name, usize),
    /// The mesh under a lone shader or material, which the camera frames.
    Preview,
    Skybox,
    Effect(usize),
    /// The material of one of URP's renderer features, by the feature's index.
    Feature(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key {
    pub owner: Owner,
    /// The scene file's key, from the owner's table.
    pub(crate) path: String,
    pub(crate) import: Option<Import>,
}

/// What a texture's property needs a picture file to be read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Import {
    NormalMap,
    Cube,
    Volume,
    Array,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    Numbers(Vec<f64>),
    Switch(bool),
    /// One of a key's choices, or a path.
    Word(String),
    /// As it would follow the `=` of `--set`.
    Written(String),
}

/// A key that a scene file does not have: it hides a light or an object.
pub(crate) const ENABLED: &str = "enabled";
/// Another: it chooses a preview's lights, as `--lights` does.
pub(crate) const RIG: &str = "light rig";
/// The files are loaded anew when it changes, since their defaults and shaders depend on it.
pub(crate) const PIPELINE: &str = "pipeline";
pub(crate) const NO_TEXTURE: &str = "none";

impl Edits {
    pub fn get(&self, key: &Key) -> Option<&Setting> {
        self.settings.iter().find(|(edited, _)| edited == key).map(|(_, setting)| setting)
    }

    pub fn set(&mut self, key: Key, setting: Setting) {
        self.reset(&key);
        self.settings.push((key, setting));
    }

    /// Goes back to what the files say.
    pub fn reset(&mut self, key: &Key) {
        self.settings.retain(|(edited, _)| edited != key);
        if key.owner == Owner::Preview {
            self.reset_all(&Owner::Camera);
        }
        if key.path == RIG {
            let is_added = |name: &Name| self.added_lights.iter().any(|(added, _)| added == name);
            self.settings.retain(|(edited, _)| !matches!(&edited.owner, Owner::Light(name) if !is_added(name)));
        }
    }

    /// Drops every change to an owner. A light that was added goes too.
    pub fn reset_all(&mut self, owner: &Owner) {
        self.settings.retain(|(edited, _)| edited.owner != *owner);
        self.added_lights.retain(|(name, _)| !matches!(owner, Owner::Light(light) if light == name));
        if *owner == Owner::Camera {
            self.focus = None;
        }
    }

    /// The one that the user has chosen, as `--pipeline` would.
    pub fn pipeline(&self) -> Option<Pipeline> {
        let Setting::Word(name) = self.get(&Key::new(&Owner::Scene, PIPELINE))? else { return None };
        name.parse().ok()
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.settings.iter().map(|(key, _)| key)
    }

    pub fn is_added(&self, owner: &Owner) -> bool {
        self.added_lights.iter().any(|(name, _)| matches!(owner, Owner::Light(light) if light == name))
    }

    pub fn is_enabled(&self, owner: &Owner) -> bool {
        self.get(&Key::new(owner, ENABLED)) != Some(&Setting::Switch(false))
    }

    /// These changes to materials, with all other changes from `shared`.
    pub(crate) fn materials_with(&self, shared: &Self) -> Self {
        let mut joined = shared.clone();
        joined.settings.retain(|(key, _)| !key.is_of_material());
        joined.settings.extend(self.settings.iter().filter(|(key, _)| key.is_of_material()).cloned());
        joined
    }
}

impl Name {
    pub(crate) fn unique(text: String) -> Self {
        Self { text, namesakes_before: 0 }
    }

    pub(crate) fn of_each<'a>(texts: impl Iterator<Item = &'a String>) -> impl Iterator<Item = Self> {
        let mut counts = FxHashMap::<&str, usize>::default();
        texts.map(move |text| Self {
            text: text.clone(),
            namesakes_before: *counts.entry(text).and_modify(|count| *count += 1).or_default(),
        })
    }

    pub(crate) fn position<'a>(&self, texts: impl Iterator<Item = &'a String>) -> Option<usize> {
        texts.enumerate().filter(|(_, text)| **text == self.text).map(|(index, _)| index).nth(self.namesakes_before)
    }
}

impl Owner {
    /// Its place among the scene's lights or objects, if it is one of them or belongs to one.
    pub(crate) fn index(&self, scene: &litlab_scene::Scene) -> Option<usize> {
        match self {
            Self::Light(name) => name.position(scene.lights.iter().map(|light| &light.name)),
            Self::Object(name) | Self::Material(name, _) => name.position(scene.objects.iter().map(|it| &it.name)),
            _ => None,
        }
    }
}

impl Key {
    pub(crate) fn new(owner: &Owner, path: impl Into<String>) -> Self {
        Self { owner: owner.clone(), path: path.into(), import: None }
    }

    /// What a script would set for all shaders.
    pub fn global(name: &str) -> Self {
        Self::new(&Owner::Scene, format!("globals.{name}"))
    }

    /// The name of the shader's property that it sets, or whose tiling or offset it sets.
    pub fn property(&self) -> Option<&str> {
        self.path.strip_prefix("properties.")?.split('.').next()
    }

    pub fn is_of_material(&self) -> bool {
        matches!(self.owner, Owner::Material(..))
    }

    /// The value of the override that gives this key a setting.
    pub(crate) fn text_of(&self, setting: &Setting) -> String {
        let quoted = |word: &str| toml::Value::from(word).to_string();
        match (setting, self.import) {
            (Setting::Numbers(numbers), _) => listed(numbers),
            (Setting::Switch(on), _) => on.to_string(),
            (Setting::Word(path), Some(import)) if path != NO_TEXTURE => {
                format!("{{ {}, texture = {} }}", import.as_toml(), quoted(path))
            }
            (Setting::Word(word), _) => quoted(word),
            (Setting::Written(text), _) => text.clone(),
        }
    }
}

impl Import {
    pub(crate) fn of(dimension: Dimension, is_normal_map: bool) -> Option<Self> {
        match dimension {
            Dimension::Cube => Some(Self::Cube),
            Dimension::D3 => Some(Self::Volume),
            Dimension::D2Array => Some(Self::Array),
            Dimension::D2 => is_normal_map.then_some(Self::NormalMap),
        }
    }

    fn as_toml(self) -> &'static str {
        match self {
            Self::NormalMap => "normal_map = true",
            Self::Cube => "shape = 'cube'",
            Self::Volume => "shape = '3d'",
            Self::Array => "shape = 'array'",
        }
    }
}

impl Setting {
    /// Through text, so that 0.85 is shown and saved as that.
    pub(crate) fn floats(floats: &[f32]) -> Self {
        Self::Numbers(floats.iter().map(|float| float.to_string().parse().unwrap_or_default()).collect())
    }

    /// The scene file's word for a choice.
    pub(crate) fn choice(value: impl Serialize) -> Self {
        Self::Word(serde_json::json!(value).as_str().unwrap_or_default().into())
    }
}

pub(crate) fn listed(numbers: &[f64]) -> String {
    numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(", ")
}
