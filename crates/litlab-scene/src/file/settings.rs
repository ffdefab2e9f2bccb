//! Applying the keys that concern the whole scene.

use std::sync::Arc;

use super::document::*;
use super::key::{Allowed, Key};
use super::textures::Purpose;
use super::{Reader, baked, parse, placed, set};
use crate::check_picture_size;
use crate::{Ambient, AmbientMode, Camera, Effect, Fog, Light, Object, Primitive, Quality, Result, Scene};

impl Reader<'_, '_> {
    pub(super) fn scene(&mut self, scene: &mut Scene, file: &SceneFile, key: Key) -> Result<()> {
        parse::check_version(file.version, key)?;
        picture(scene, file, key)?;
        self.color_space = scene.color_space;
        set(&mut scene.sample_textures, file.sample_textures);
        quality(&mut scene.quality, file, key)?;
        set(&mut scene.pipeline, file.pipeline);
        if let Some(table) = &file.urp {
            self.urp(&mut scene.urp, table, key.field("urp"))?;
        }
        if let Some(table) = &file.ambient {
            ambient(&mut scene.ambient, table, key.field("ambient"))?;
        }
        if let Some(table) = &file.fog {
            scene.fog = fog(scene.fog.unwrap_or_default(), table, key.field("fog"))?;
        }
        if let Some(table) = &file.test {
            set(&mut scene.test.tolerance, key.field("test").byte("tolerance", table.tolerance, 0, 255)?);
            set(&mut scene.test.max_differing_pixels, table.max_differing_pixels);
            set(&mut scene.test.alpha, table.alpha);
        }
        if let Some(given) = &file.skybox {
            scene.skybox = self.skybox(scene.skybox.as_ref(), given, key.field("skybox"))?;
            scene.ambient.baked_probe = None;
        }
        if let Some(table) = &file.reflection {
            let (key, reflection) = (key.field("reflection"), &mut scene.reflection);
            set(&mut reflection.intensity, key.number("intensity", table.intensity, Allowed::NotNegative)?);
            if let Some(given) = &table.cubemap {
                reflection.cubemap =
                    self.texture(reflection.cubemap.as_ref(), given, Purpose::Cubemap, key.field("cubemap"))?;
            }
        }
        self.values(&mut scene.globals, file.globals.as_ref(), key.field("globals"))?;
        self.baked_lighting(&mut scene.baked, file, key)?;
        self.reflection_probes(scene, file, key)?;
        self.contents(scene, file, key)
    }

    fn contents(&mut self, scene: &mut Scene, file: &SceneFile, key: Key) -> Result<()> {
        if let Some(table) = &file.camera {
            placed::camera(&mut scene.camera, table, key.field("camera"))?;
        }
        let new = |number| Camera { name: format!("Camera {}", number + 1), ..Camera::default() };
        each(&mut scene.other_cameras, &file.cameras, key.field("cameras"), new, placed::camera)?;

        let new = |number| Light { name: format!("Light {number}"), ..Light::default() };
        each(&mut scene.lights, &file.lights, key.field("lights"), new, |light, table, key| {
            self.light(light, table, key)
        })?;

        let material = self.default_material.clone();
        let new = |number| Object::new(format!("Object {number}"), Primitive::Sphere.mesh(), material.clone());
        let apply = |object: &mut Object, table: &ObjectTable, key: Key| {
            self.object(object, table, key)?;
            baked::object(object, table, scene.baked.lightmaps.len(), key)
        };
        each(&mut scene.objects, &file.objects, key.field("objects"), new, apply)?;

        let new = |_| Effect { material: material.clone(), pass: None };
        each(&mut scene.effects, &file.effects, key.field("effects"), new, |effect, table, key| {
            if Arc::ptr_eq(&effect.material, &material) && table.shader.is_none() && table.material.is_none() {
                return Err(key.invalid("needs a `shader` or a `material` in each of its tables"));
            }
            set(&mut effect.pass, table.pass.map(|pass| pass as usize));
            effect.material = self.material(&effect.material, &table.material(), key)?;
            Ok(())
        })
    }
}

/// Applies each table to the item with its index, first adding a `new` one, numbered from 1, where there is none.
pub(super) fn each<Item, Table>(
    items: &mut Vec<Item>,
    tables: &Option<Vec<Table>>,
    key: Key,
    new: impl Fn(usize) -> Item,
    mut apply: impl FnMut(&mut Item, &Table, Key) -> Result<()>,
) -> Result<()> {
    for (index, table) in tables.iter().flatten().enumerate() {
        if index == items.len() {
            items.push(new(index + 1));
        }
        apply(&mut items[index], table, key.item(index))?;
    }
    Ok(())
}

fn picture(scene: &mut Scene, file: &SceneFile, key: Key) -> Result<()> {
    if let Some(List(size)) = file.size {
        check_picture_size(size).map_err(|error| key.field("size").blame(error))?;
        scene.size = size;
    }
    match file.msaa {
        Some(samples @ (1 | 2 | 4 | 8)) => scene.msaa = samples as u8,
        Some(other) => return Err(key.field("msaa").invalid(format!("must be 1, 2, 4 or 8, not {other}"))),
        None => {}
    }
    set(&mut scene.color_space, file.color_space);
    set(&mut scene.time, key.number("time", file.time, Allowed::Any)?);
    Ok(())
}

fn quality(quality: &mut Quality, file: &SceneFile, key: Key) -> Result<()> {
    set(&mut quality.pixel_light_count, file.pixel_light_count);
    set(&mut quality.shadows, file.shadows);
    set(&mut quality.shadow_distance, key.number("shadow_distance", file.shadow_distance, Allowed::NotNegative)?);
    set(&mut quality.shadow_resolution, file.shadow_resolution.map(ShadowResolution::meaning));
    set(&mut quality.linear_light_intensity, file.linear_light_intensity);
    set(&mut quality.maximum_lod, file.maximum_lod);
    set(&mut quality.soft_vegetation, file.soft_vegetation);
    let splits = match &file.shadow_cascades {
        None => return Ok(()),
        Some(ShortOr::Short(count)) => Quality::stock_cascade_splits(*count),
        Some(ShortOr::Long(splits)) => {
            (are_rising_fractions(splits) && matches!(splits.len(), 0 | 1 | 3)).then(|| splits.clone())
        }
    };
    let complaint = "must be 1, 2 or 4, or a list of one or three rising fractions between 0 and 1";
    quality.cascade_splits = splits.ok_or_else(|| key.field("shadow_cascades").invalid(complaint))?;
    Ok(())
}

pub(super) fn are_rising_fractions(splits: &[f32]) -> bool {
    [0.0].iter().chain(splits).chain(&[1.0]).is_sorted_by(|a, b| a < b)
}

fn ambient(ambient: &mut Ambient, table: &AmbientTable, key: Key) -> Result<()> {
    key.at_most_one(&[("color", table.color.is_some()), ("sky", table.sky.is_some())])?;
    let gradient = table.sky.or(table.equator).or(table.ground).map(|_| AmbientMode::Gradient);
    set(&mut ambient.mode, table.source.or(gradient).or(table.color.map(|_| AmbientMode::Flat)));
    set(&mut ambient.sky, table.color.or(table.sky));
    set(&mut ambient.equator, table.equator);
    set(&mut ambient.ground, table.ground);
    set(&mut ambient.intensity, key.number("intensity", table.intensity, Allowed::NotNegative)?);
    // What Unity baked belongs to the settings as they were.
    ambient.baked_probe = None;
    Ok(())
}

fn fog(mut fog: Fog, table: &FogTable, key: Key) -> Result<Option<Fog>> {
    set(&mut fog.color, table.color);
    set(&mut fog.start, key.number("start", table.start, Allowed::Any)?);
    set(&mut fog.end, key.number("end", table.end, Allowed::Any)?);
    set(&mut fog.density, key.number("density", table.density, Allowed::NotNegative)?);
    Ok(table.mode.map_or(Some(fog.mode), FogChoice::meaning).map(|mode| Fog { mode, ..fog }))
}
