//! Changes to a loaded scene that need no files.

use std::collections::BTreeSet;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use crate::error::suggest;
use crate::{Feature, Material, Result, Scene};

impl Scene {
    /// Those of the objects, the sky, the effects and URP's features, some more than once.
    pub fn materials(&self) -> impl Iterator<Item = &Arc<Material>> {
        let of_objects = self.objects.iter().flat_map(|object| &object.materials);
        let of_effects = self.effects.iter().map(|effect| &effect.material);
        of_objects.chain(&self.skybox).chain(of_effects).chain(self.urp.features.iter().filter_map(Feature::material))
    }

    /// Enables a keyword on every object's material.
    pub fn enable_keyword(&mut self, keyword: &str) {
        let Ok(()) = self.edit_materials(|material| {
            material.keywords.insert(keyword.to_owned());
            Ok::<_, std::convert::Infallible>(())
        });
    }

    /// Changes every object's material. Objects that shared one still do.
    pub fn edit_materials<E>(
        &mut self,
        mut edit: impl FnMut(&mut Material) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        // Each original is kept to the end, so that its address cannot be reused.
        let mut edited: FxHashMap<*const Material, (Arc<Material>, Arc<Material>)> = FxHashMap::default();
        for material in self.objects.iter_mut().flat_map(|object| &mut object.materials) {
            if let Some((_, copy)) = edited.get(&Arc::as_ptr(material)) {
                *material = copy.clone();
            } else {
                let original = material.clone();
                edit(Arc::make_mut(material))?;
                edited.insert(Arc::as_ptr(&original), (original, material.clone()));
            }
        }
        Ok(())
    }

    /// Removes every object, light and reflection probe that has this name, or a parent with it.
    pub fn hide(&mut self, name: &str) -> Result<()> {
        let objects = self.objects.iter().map(|object| (&object.name, &object.parents));
        let lights = self.lights.iter().map(|light| (&light.name, &light.parents));
        let probes = self.reflection_probes.iter().map(|probe| (&probe.name, &probe.parents));
        let names: BTreeSet<&str> = objects
            .chain(lights)
            .chain(probes)
            .flat_map(|(own, parents)| parents.iter().chain([own]))
            .map(String::as_str)
            .collect();
        if !names.contains(name) {
            return Err(unknown_name("object or light", name, names));
        }
        let stays = |own: &String, parents: &[String]| parents.iter().chain([own]).all(|other| other != name);
        self.objects.retain(|object| stays(&object.name, &object.parents));
        self.lights.retain(|light| stays(&light.name, &light.parents));
        self.reflection_probes.retain(|probe| stays(&probe.name, &probe.parents));
        Ok(())
    }

    /// Makes the camera of this name the one that draws the picture.
    pub fn choose_camera(&mut self, name: &str) -> Result<()> {
        if self.camera.name == name {
            return Ok(());
        }
        let Some(chosen) = self.other_cameras.iter_mut().find(|camera| camera.name == name) else {
            let cameras = [&self.camera].into_iter().chain(&self.other_cameras);
            return Err(unknown_name("camera", name, cameras.map(|camera| camera.name.as_str())));
        };
        std::mem::swap(&mut self.camera, chosen);
        Ok(())
    }
}

pub(crate) fn unknown_name<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    suggest(Diagnostic::error(Code::UnknownObject, format!("the scene has no {kind} named `{name}`")), name, known)
}
