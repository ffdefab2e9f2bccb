//! What a Hierarchy and an Inspector show of a scene. Asking reads no files, so it suits a window's own thread.

use std::sync::Arc;

use litlab::files::InputKind;
use litlab_compiler::Shader;
use litlab_scene::{LightKind, Material, Scene, ShaderRef};
use rustc_hash::FxHashMap;

use crate::edits::{Edits, Name, Owner};
use crate::field::Section;
use crate::{properties, settings};
use litlab_debug::{Capture, FrameReport, ObjectReport};

pub struct Inspection {
    /// With its edits, but still with the lights and objects that they switch off.
    pub(crate) scene: Scene,
    shaders: FxHashMap<ShaderRef, Option<Arc<Shader>>>,
    items: Vec<Item>,
    is_preview: bool,
}

/// A row of the Hierarchy.
pub struct Item {
    pub owner: Owner,
    pub label: String,
}

impl Inspection {
    pub(crate) fn new(scene: Scene, capture: &Capture, input: Option<InputKind>) -> Self {
        let mut shaders = FxHashMap::default();
        let materials = scene.objects.iter().flat_map(|object| &object.materials);
        for material in materials.chain(&scene.skybox).chain(scene.effects.iter().map(|effect| &effect.material)) {
            shaders.entry(material.shader.clone()).or_insert_with(|| capture.shader(&material.shader));
        }
        Self { items: items(&scene), scene, shaders, is_preview: input.is_some_and(InputKind::needs_preview) }
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What the user most likely came to see: an object whose shader is a file, or else any object.
    pub fn main_item(&self) -> Owner {
        let is_own = |material: &Arc<Material>| matches!(material.shader, ShaderRef::File(_));
        let index = self.scene.objects.iter().position(|object| object.materials.iter().any(is_own));
        self.objects().nth(index.unwrap_or(0)).cloned().unwrap_or(Owner::Scene)
    }

    /// Seconds, for `_Time`.
    pub fn time(&self) -> f32 {
        self.scene.time
    }

    /// Empty if the scene lacks the owner.
    pub fn sections(&self, owner: &Owner) -> Vec<Section> {
        let scene = &self.scene;
        match (owner, owner.index(scene)) {
            (Owner::Scene, _) => settings::scene(scene),
            (Owner::Camera, _) => settings::camera(&scene.camera),
            (Owner::Light(_), Some(index)) => settings::light(owner, &scene.lights[index]),
            (Owner::Object(name), Some(index)) => {
                let object = &scene.objects[index];
                let slots = object.materials.iter().enumerate();
                let first_uses =
                    slots.filter(|&(slot, it)| !object.materials[..slot].iter().any(|b| Arc::ptr_eq(it, b)));
                let materials = first_uses.map(|(slot, it)| self.material(&Owner::Material(name.clone(), slot), it));
                let mesh_owner = if self.is_preview { &Owner::Preview } else { owner };
                materials.chain(settings::object(owner, mesh_owner, object)).collect()
            }
            (Owner::Skybox, _) => scene.skybox.iter().map(|material| self.material(owner, material)).collect(),
            (Owner::Effect(index), _) => {
                scene.effects.get(*index).iter().map(|effect| self.material(owner, &effect.material)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// An object's entry in the report of a frame that was drawn with these edits, if the camera drew it.
    pub fn entry_in<'a>(&self, report: &'a FrameReport, owner: &Owner, edits: &Edits) -> Option<&'a ObjectReport> {
        let index = self.objects().filter(|object| edits.is_enabled(object)).position(|object| object == owner)?;
        report.objects.iter().find(|entry| entry.index == index)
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
        self.items.iter().map(|item| &item.owner).filter(|owner| matches!(owner, Owner::Object(_)))
    }

    fn material(&self, owner: &Owner, material: &Material) -> Section {
        let shader = self.shaders.get(&material.shader).and_then(Option::as_deref);
        Section {
            title: format!(
                "Material: {}",
                shader.map(|it| &it.name).filter(|it| !it.is_empty()).unwrap_or(&material.name)
            ),
            fields: shader.map(|shader| properties::fields(owner, material, shader)).unwrap_or_default(),
        }
    }
}

fn items(scene: &Scene) -> Vec<Item> {
    let item = |owner: Owner, label: &str| Item { owner, label: label.into() };
    let named = |owner: fn(Name) -> Owner| move |name: Name| Item { label: name.text.clone(), owner: owner(name) };
    let mut items = vec![item(Owner::Scene, "Scene Settings"), item(Owner::Camera, &scene.camera.name)];
    items.extend(scene.skybox.iter().map(|_| item(Owner::Skybox, "Skybox")));
    let effects = scene.effects.iter().enumerate();
    items.extend(
        effects.map(|(index, effect)| item(Owner::Effect(index), &format!("Effect: {}", effect.material.name))),
    );
    items.extend(Name::of_each(scene.lights.iter().map(|light| &light.name)).map(named(Owner::Light)));
    items.extend(Name::of_each(scene.objects.iter().map(|object| &object.name)).map(named(Owner::Object)));
    items
}
