//! Applying edits. Each becomes the override that `--set` would make, and passes the same checks.

use std::mem::discriminant;
use std::sync::Arc;

use litlab_scene::{Feature, Light, LightKind, Loader, Rig, Scene, look_rotation};
use litlab_source::{Diagnostic, Severity};

use crate::edits::{ENABLED, Edits, Key, Owner, RIG, Setting};

impl Edits {
    /// An edit that fails is left out with a warning; one whose owner has left the files waits for it to come back.
    pub(crate) fn apply(&self, scene: &mut Scene, loader: &mut Loader) -> Vec<Diagnostic> {
        self.apply_rig(scene, loader);
        for (name, kind) in &self.added_lights {
            scene.lights.push(Light { name: name.text.clone(), ..new_light(scene, *kind) });
        }
        let overrides = self.settings.iter().filter(|(key, _)| key.path != ENABLED && key.path != RIG);
        let failures = overrides.filter_map(|(key, setting)| set(scene, loader, key, &key.text_of(setting))?.err());
        failures.map(|failure| Diagnostic { severity: Severity::Warning, ..failure }).collect()
    }

    /// A rig is scaled to the preview's mesh, so that is chosen first.
    fn apply_rig(&self, scene: &mut Scene, loader: &mut Loader) {
        let Some(Setting::Word(name)) = self.get(&Key::new(&Owner::Scene, RIG)) else { return };
        for (key, setting) in self.settings.iter().filter(|(key, _)| key.owner == Owner::Preview) {
            // A failure comes again with the other edits.
            drop(set(scene, loader, key, &key.text_of(setting)));
        }
        scene.set_rig(name.parse().unwrap_or_default());
    }

    /// Comes last, since it changes which of several namesakes is meant.
    pub(crate) fn remove_disabled(&self, scene: &mut Scene) {
        let switched = self.settings.iter().filter(|(key, _)| key.path == ENABLED).map(|(key, _)| &key.owner);
        let mut disabled: Vec<_> = switched
            .filter(|owner| !self.is_enabled(owner))
            .filter_map(|owner| Some((owner.index(scene)?, owner)))
            .collect();
        disabled.sort_by_key(|(index, _)| *index);
        for (index, owner) in disabled.into_iter().rev() {
            match owner {
                Owner::Light(_) => drop(scene.lights.remove(index)),
                _ => drop(scene.objects.remove(index)),
            }
        }
    }
}

/// Placed where it lights the objects.
fn new_light(scene: &Scene, kind: LightKind) -> Light {
    let mut lit = scene.clone();
    lit.set_rig(Rig::Three);
    let light = lit.lights.into_iter().find(|light| light.kind == kind).unwrap_or_default();
    // Aimed to the last bit as a scene file would aim it.
    let aimed = light.look_at.and_then(|target| look_rotation(target - light.position));
    Light { rotation: aimed.unwrap_or(light.rotation), ..light }
}

/// `None` if the scene lacks the key's owner.
fn set(scene: &mut Scene, loader: &mut Loader, key: &Key, value: &str) -> Option<Result<(), Diagnostic>> {
    let (index, mut shared) = (key.owner.index(scene), None);
    let table = match key.owner {
        Owner::Scene => String::new(),
        Owner::Camera => "camera.".into(),
        Owner::Light(_) => format!("lights.{}.", index?),
        Owner::Object(_) => format!("objects.{}.", index?),
        Owner::Material(_, slot) => {
            shared = Some((scene.objects[index?].materials.get(slot)?.clone(), index?, slot));
            format!("objects.{}.materials.{slot}.", index?)
        }
        Owner::Preview => "objects.0.".into(),
        Owner::Skybox => scene.skybox.as_ref().map(|_| "skybox.".to_owned())?,
        Owner::Effect(index) => scene.effects.get(index).map(|_| format!("effects.{index}."))?,
        Owner::Feature(index) => feature_table(&scene.urp.features, index)?,
    };
    let result = loader.set(scene, &format!("{table}{}", key.path), value);
    if let Some((before, object, slot)) = shared {
        let after = scene.objects[object].materials[slot].clone();
        let all = scene.objects.iter_mut().flat_map(|object| &mut object.materials);
        all.filter(|material| Arc::ptr_eq(material, &before)).for_each(|material| *material = after.clone());
    }
    if key.owner == Owner::Preview {
        frame_preview(scene);
    }
    Some(result)
}

/// A scene file has a list for each kind of feature.
fn feature_table(features: &[Feature], index: usize) -> Option<String> {
    let feature = features.get(index).filter(|feature| feature.material().is_some())?;
    let before = features[..index].iter().filter(|other| discriminant(*other) == discriminant(feature)).count();
    Some(format!(
        "urp.{}.{before}.",
        if let Feature::FullScreen(_) = feature { "full_screen" } else { "render_objects" }
    ))
}

fn frame_preview(scene: &mut Scene) {
    let Some(object) = scene.objects.first_mut() else { return };
    let framed = Scene::preview(Arc::default(), object.mesh.clone(), scene.size);
    object.transform = framed.objects[0].transform;
    scene.camera = litlab_scene::Camera { background: scene.camera.background, hdr: scene.camera.hdr, ..framed.camera };
}
