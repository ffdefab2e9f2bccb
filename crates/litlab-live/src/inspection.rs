//! What a Hierarchy and an Inspector show of a scene. Asking reads no files, so it suits a window's own thread.

use std::sync::Arc;

use litlab_compiler::{Pipeline, Shader};
use litlab_debug::Capture;
use litlab_scene::{Feature, LightKind, Material, Rig, Scene, ShaderRef};
use rustc_hash::FxHashMap;

use crate::edits::{Edits, Name, Owner};
use crate::field::Section;
use crate::globals::Globals;
use crate::words::Words;
use crate::{properties, settings};

pub struct Inspection {
    /// With its edits, but still with the lights and objects that they switch off.
    pub(crate) scene: Scene,
    shaders: FxHashMap<ShaderRef, Option<Arc<Shader>>>,
    items: Vec<Owner>,
    globals: Globals,
    /// The lights that a lone shader or material was loaded with. A scene has none.
    preview: Option<Rig>,
}

impl Inspection {
    pub(crate) fn new(scene: Scene, capture: &Capture, preview: Option<Rig>) -> Self {
        let mut shaders = FxHashMap::default();
        for material in scene.materials() {
            shaders.entry(material.shader.clone()).or_insert_with(|| capture.shader(&material.shader));
        }
        Self { items: items(&scene), scene, shaders, globals: Globals::read_in(capture), preview }
    }

    /// The rows of the Hierarchy.
    pub fn items(&self) -> &[Owner] {
        &self.items
    }

    /// Of one of the items.
    pub fn label(&self, item: &Owner, words: Words) -> String {
        match item {
            Owner::Scene | Owner::Preview => words.say("Scene Settings").into(),
            Owner::Camera => self.scene.camera.name.clone(),
            Owner::Light(name) | Owner::Object(name) | Owner::Material(name, _) => name.text.clone(),
            Owner::Skybox => words.say("Skybox").into(),
            Owner::Effect(index) => {
                let name = self.scene.effects.get(*index).map_or("", |effect| &effect.material.name);
                words.fill("Effect: {0}", &[&name])
            }
            Owner::Feature(index) => {
                words.fill("Feature: {0}", &[&self.scene.urp.features.get(*index).map_or("", Feature::name)])
            }
        }
    }

    /// The shader on a preview object.
    pub fn previewed_shader(&self) -> Option<&Shader> {
        let material = self.scene.objects.first().filter(|_| self.preview.is_some())?.materials.first()?;
        self.shaders.get(&material.shader)?.as_deref()
    }

    /// What the user most likely came to see: an object whose shader is a file, or else any object.
    pub fn main_item(&self) -> Owner {
        let is_own = |material: &Arc<Material>| matches!(material.shader, ShaderRef::File(_));
        let index = self.scene.objects.iter().position(|object| object.materials.iter().any(is_own));
        self.objects().nth(index.unwrap_or(0)).cloned().unwrap_or(Owner::Scene)
    }

    /// The one that draws it.
    pub fn pipeline(&self) -> Pipeline {
        settings::pipeline_of(&self.scene)
    }

    /// Seconds, for `_Time`.
    pub fn time(&self) -> f32 {
        self.scene.time
    }

    /// Empty if the scene lacks the owner. The globals that the shaders read follow any material.
    pub fn sections(&self, owner: &Owner, words: Words) -> Vec<Section> {
        let scene = &self.scene;
        let read = || self.globals.fields(&scene.globals, words);
        let globals = |fields| Section { title: words.say("Globals").into(), fields };
        let with_globals = |materials: Vec<Section>| {
            materials.into_iter().chain(Some(globals(read())).filter(|section| !section.fields.is_empty()))
        };
        let lone = |material: Option<&Arc<Material>>| {
            material.map(|it| with_globals(vec![self.material(owner, it, words)]).collect()).unwrap_or_default()
        };
        match (owner, owner.index(scene)) {
            (Owner::Scene, _) => {
                let all = read().into_iter().chain(self.globals.unread_fields(&scene.globals));
                settings::scene(scene, words).into_iter().chain([globals(all.collect())]).collect()
            }
            (Owner::Camera, _) => settings::camera(&scene.camera, words),
            (Owner::Light(_), Some(index)) => settings::light(owner, &scene.lights[index], scene, words),
            (Owner::Object(name), Some(index)) => {
                let object = &scene.objects[index];
                let slots = object.materials.iter().enumerate();
                let first_uses =
                    slots.filter(|&(slot, it)| !object.materials[..slot].iter().any(|b| Arc::ptr_eq(it, b)));
                let materials =
                    first_uses.map(|(slot, it)| self.material(&Owner::Material(name.clone(), slot), it, words));
                let preview = self.preview.map(|rig| settings::preview(scene, object, rig, words));
                let own = settings::object(owner, object, preview.is_some(), scene, words);
                with_globals(materials.collect()).chain(preview).chain(own).collect()
            }
            (Owner::Skybox, _) => lone(scene.skybox.as_ref()),
            (Owner::Effect(index), _) => lone(scene.effects.get(*index).map(|effect| &effect.material)),
            (Owner::Feature(index), _) => lone(scene.urp.features.get(*index).and_then(Feature::material)),
            _ => Vec::new(),
        }
    }

    /// An object's place in a frame that was drawn with these edits.
    pub(crate) fn drawn_index(&self, owner: &Owner, edits: &Edits) -> Option<usize> {
        self.objects().filter(|object| edits.is_enabled(object)).position(|object| object == owner)
    }

    /// Adds a light that shines on the objects, under a name of its own.
    pub fn add_light(&self, edits: &mut Edits, kind: LightKind) -> Owner {
        let is_taken = |text: &String| {
            self.scene.lights.iter().any(|light| light.name == *text)
                || edits.added_lights.iter().any(|(name, _)| name.text == *text)
        };
        let free = (1..).map(|number| format!("{kind:?} Light ({number})")).find(|text| !is_taken(text));
        let name = Name::unique(free.unwrap_or_default());
        edits.added_lights.push((name.clone(), kind));
        Owner::Light(name)
    }

    fn objects(&self) -> impl Iterator<Item = &Owner> {
        self.items.iter().filter(|owner| matches!(owner, Owner::Object(_)))
    }

    fn material(&self, owner: &Owner, material: &Material, words: Words) -> Section {
        let shader = self.shaders.get(&material.shader).and_then(Option::as_deref);
        let name = shader.map(|it| &it.name).filter(|it| !it.is_empty()).unwrap_or(&material.name);
        Section {
            title: words.fill("Material: {0}", &[name]),
            fields: shader.map(|shader| properties::fields(owner, material, shader, words)).unwrap_or_default(),
        }
    }
}

fn items(scene: &Scene) -> Vec<Owner> {
    let mut items = vec![Owner::Scene, Owner::Camera];
    items.extend(scene.skybox.iter().map(|_| Owner::Skybox));
    items.extend((0..scene.effects.len()).map(Owner::Effect));
    let features = scene.urp.features.iter().enumerate().filter(|_| settings::pipeline_of(scene) == Pipeline::Urp);
    items.extend(features.filter(|(_, feature)| feature.material().is_some()).map(|(index, _)| Owner::Feature(index)));
    items.extend(Name::of_each(scene.lights.iter().map(|light| &light.name)).map(Owner::Light));
    items.extend(Name::of_each(scene.objects.iter().map(|object| &object.name)).map(Owner::Object));
    items
}
