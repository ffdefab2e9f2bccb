//! Applying the keys of renderer features.

use std::sync::Arc;

use crate::file::document::*;
use crate::file::key::{Allowed, Key};
use crate::file::{Reader, set};
use crate::{AmbientOcclusion, CameraOverride, Event, Feature, FullScreenPass, Material, RenderObjects};
use crate::{Replacement, Result, StencilOverride};

impl Reader<'_, '_> {
    pub(super) fn features(&mut self, features: &mut Vec<Feature>, table: &UrpTable, key: Key) -> Result<()> {
        let is_occlusion = |feature: &Feature| matches!(feature, Feature::Occlusion(_));
        each_of_kind(features, is_occlusion, table.ssao.as_slice(), |old, table, _| {
            let old = if let Some(Feature::Occlusion(old)) = old { old } else { AmbientOcclusion::default() };
            Ok((Feature::Occlusion(occlusion(old, table, key.field("ssao"))?), table.enabled))
        })?;
        let draws_objects = |feature: &Feature| matches!(feature, Feature::RenderObjects(_));
        each_of_kind(
            features,
            draws_objects,
            table.render_objects.as_deref().unwrap_or_default(),
            |old, table, at| {
                let old = if let Some(Feature::RenderObjects(old)) = old { old } else { RenderObjects::default() };
                let new = self.render_objects(old, table, key.field("render_objects").item(at))?;
                Ok((Feature::RenderObjects(new), table.enabled))
            },
        )?;
        let is_full_screen = |feature: &Feature| matches!(feature, Feature::FullScreen(_));
        each_of_kind(features, is_full_screen, table.full_screen.as_deref().unwrap_or_default(), |old, table, at| {
            let key = key.field("full_screen").item(at);
            let old = match old {
                Some(Feature::FullScreen(old)) => old,
                _ => FullScreenPass::new(self.first_material(&table.material(), key)?),
            };
            Ok((Feature::FullScreen(self.full_screen(old, table, key)?), table.enabled))
        })
    }

    /// What the keys of a new material change, provided that they name one.
    fn first_material(&self, table: &MaterialTable, key: Key) -> Result<Arc<Material>> {
        if table.shader.is_none() && table.material.is_none() {
            return Err(key.invalid("needs a `shader` or a `material` in this table"));
        }
        Ok(self.default_material.clone())
    }

    fn render_objects(&mut self, mut it: RenderObjects, table: &RenderObjectsTable, key: Key) -> Result<RenderObjects> {
        set(&mut it.name, table.name.as_ref());
        set(&mut it.event, event(table.event, key)?);
        set(&mut it.transparent, table.transparent);
        set(&mut it.layers, key.layers("layers", table.layers.as_ref())?);
        set(&mut it.light_modes, table.light_modes.clone());
        it.replacement = self.replacement(it.replacement, table, key)?;
        if table.depth_test.is_some() || table.depth_write.is_some() {
            let (test, write) = it.depth.get_or_insert(RenderObjects::USUAL_DEPTH);
            set(test, table.depth_test.map(CompareChoice::meaning));
            set(write, table.depth_write);
        }
        if let Some(table) = &table.stencil {
            stencil(it.stencil.get_or_insert_default(), table, key.field("stencil"))?;
        }
        if let Some(table) = &table.camera {
            camera(it.camera.get_or_insert_default(), table, key.field("camera"))?;
        }
        Ok(it)
    }

    fn replacement(
        &mut self,
        old: Option<Replacement>,
        table: &RenderObjectsTable,
        key: Key,
    ) -> Result<Option<Replacement>> {
        let changes = table.material();
        if changes == MaterialTable::default() && table.pass.is_none() && table.keep_properties.is_none() {
            return Ok(old);
        }
        let (base, mut pass, mut keeps_properties) = match old {
            Some(Replacement::Material(material, pass)) => (material, pass, false),
            Some(Replacement::Shader(shader, pass)) => (Arc::new(Material::new("Override", shader)), pass, true),
            None => (self.first_material(&changes, key)?, 0, false),
        };
        set(&mut pass, table.pass.map(|pass| pass as usize));
        set(&mut keeps_properties, table.keep_properties);
        key.at_most_one(&[("keep_properties", keeps_properties), ("properties", table.properties.is_some())])?;
        let material = self.material(&base, &changes, key)?;
        Ok(Some(match keeps_properties {
            true => Replacement::Shader(material.shader.clone(), pass),
            false => Replacement::Material(material, pass),
        }))
    }

    fn full_screen(&mut self, mut it: FullScreenPass, table: &FullScreenTable, key: Key) -> Result<FullScreenPass> {
        set(&mut it.name, table.name.as_ref());
        set(&mut it.event, event(table.event, key)?);
        set(&mut it.pass, table.pass.map(|pass| pass as usize));
        set(&mut it.fetches_color, table.fetches_color);
        set(&mut it.binds_depth, table.binds_depth);
        set(&mut it.needs_depth, table.needs_depth);
        set(&mut it.needs_normals, table.needs_normals);
        set(&mut it.needs_opaque, table.needs_opaque);
        it.material = self.material(&it.material, &table.material(), key)?;
        Ok(it)
    }
}

/// Applies each table to the feature that has its index among those of its kind, or else adds one at the end.
/// `apply` also gives the table's key `enabled`.
fn each_of_kind<Table>(
    features: &mut Vec<Feature>,
    is_of_kind: impl Fn(&Feature) -> bool,
    tables: &[Table],
    mut apply: impl FnMut(Option<Feature>, &Table, usize) -> Result<(Feature, Option<bool>)>,
) -> Result<()> {
    let mut tables = tables.iter().enumerate();
    let mut changed = Vec::new();
    for feature in features.iter().cloned() {
        changed.push(match is_of_kind(&feature).then(|| tables.next()).flatten() {
            Some((index, table)) => apply(Some(feature), table, index)?,
            None => (feature, None),
        });
    }
    for (index, table) in tables {
        changed.push(apply(None, table, index)?);
    }
    *features = changed.into_iter().filter(|(_, enabled)| *enabled != Some(false)).map(|(it, _)| it).collect();
    Ok(())
}

fn event(given: Option<EventChoice>, key: Key) -> Result<Option<Event>> {
    given
        .map(|given| match given {
            EventChoice::Name(name) => Ok(name.meaning()),
            EventChoice::Number(number) => {
                key.number("event", Some(number as f32), Allowed::Between(0.0, Event::LAST.0 as f32))?;
                Ok(Event(number))
            }
        })
        .transpose()
}

fn occlusion(mut it: AmbientOcclusion, table: &OcclusionTable, key: Key) -> Result<AmbientOcclusion> {
    set(&mut it.intensity, key.number("intensity", table.intensity, Allowed::NotNegative)?);
    set(&mut it.radius, key.number("radius", table.radius, Allowed::Positive)?);
    set(&mut it.direct_strength, key.number("direct_strength", table.direct_strength, Allowed::FRACTION)?);
    set(&mut it.falloff, key.number("falloff", table.falloff, Allowed::Positive)?);
    set(&mut it.samples, key.byte("samples", table.samples, 1, AmbientOcclusion::MAX_SAMPLES)?);
    set(&mut it.from_normals, table.from_normals);
    set(&mut it.after_opaque, table.after_opaque);
    set(&mut it.half_size, table.half_size);
    set(&mut it.blue_noise, table.blue_noise);
    Ok(it)
}

fn stencil(stencil: &mut StencilOverride, table: &StencilTable, key: Key) -> Result<()> {
    set(&mut stencil.reference, key.byte("reference", table.reference, 0, u8::MAX)?);
    set(&mut stencil.compare, table.compare.map(CompareChoice::meaning));
    set(&mut stencil.pass, table.pass.map(StencilChoice::meaning));
    set(&mut stencil.fail, table.fail.map(StencilChoice::meaning));
    set(&mut stencil.depth_fail, table.depth_fail.map(StencilChoice::meaning));
    Ok(())
}

fn camera(camera: &mut CameraOverride, table: &FeatureCameraTable, key: Key) -> Result<()> {
    set(&mut camera.fov, key.number("fov", table.fov, Allowed::Inside(0.0, 180.0))?);
    set(&mut camera.offset, key.vector("offset", table.offset.as_ref())?);
    Ok(())
}
