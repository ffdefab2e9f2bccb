//! Applying the keys of lightmaps and reflection probes.

use glam::{Vec2, Vec3};

use super::document::*;
use super::key::{Allowed, Key};
use super::placed::clip_planes;
use super::settings::each;
use super::textures::Purpose;
use super::{Reader, set};
use crate::limits::check;
use crate::{BakedLight, BakedLighting, Lightmap, Object, ProbeCapture, ProbeKind, ReflectionProbe, Result, Scene};

impl Reader<'_, '_> {
    pub(super) fn baked_lighting(&mut self, baked: &mut BakedLighting, file: &SceneFile, key: Key) -> Result<()> {
        set(&mut baked.mixed, file.mixed_lighting);
        set(&mut baked.shadow_color, file.subtractive_shadow_color);
        set(&mut baked.encoding, file.lightmap_encoding);
        let purpose = Purpose::Lightmap(baked.encoding);
        if file.lightmap_encoding.is_some() {
            let again = ShortOr::Long(TextureTable::default());
            for Lightmap { color, .. } in &mut baked.lightmaps {
                let encoded = self.texture(Some(color), &again, purpose, key.field("lightmap_encoding"))?;
                set(color, encoded);
            }
        }
        let (tables, key) = (file.lightmaps.as_deref().unwrap_or_default(), key.field("lightmaps"));
        check!(tables.len(), "lightmaps", MAX_LIGHTMAPS).map_err(|error| key.blame(error))?;
        for (index, table) in tables.iter().enumerate() {
            let (old, key) = (baked.lightmaps.get(index), key.item(index));
            let mut texture = |name, given: &Option<_>, old: Option<&_>, purpose| match given {
                Some(given) => self.texture(old, given, purpose, key.field(name)),
                None => Ok(old.cloned()),
            };
            let color = texture("color", &table.color, old.map(|old| &old.color), purpose)?;
            let data = Purpose::LightmapData;
            let lightmap = Lightmap {
                color: color.ok_or_else(|| key.invalid("needs a `color` picture in each of its tables"))?,
                direction: texture("direction", &table.direction, old.and_then(|old| old.direction.as_ref()), data)?,
                shadowmask: texture(
                    "shadowmask",
                    &table.shadowmask,
                    old.and_then(|old| old.shadowmask.as_ref()),
                    data,
                )?,
            };
            match baked.lightmaps.get_mut(index) {
                Some(old) => *old = lightmap,
                None => baked.lightmaps.push(lightmap),
            }
        }
        Ok(())
    }

    pub(super) fn reflection_probes(&mut self, scene: &mut Scene, file: &SceneFile, key: Key) -> Result<()> {
        let (tables, key) = (&file.reflection_probes, key.field("reflection_probes"));
        check!(tables.as_ref().map_or(0, Vec::len), "reflection probes", MAX_REFLECTION_PROBES)
            .map_err(|error| key.blame(error))?;
        let new = |number| ReflectionProbe { name: format!("Probe {number}"), ..ReflectionProbe::default() };
        each(&mut scene.reflection_probes, tables, key, new, |probe, table, key| self.probe(probe, table, key))
    }

    fn probe(&mut self, probe: &mut ReflectionProbe, table: &ProbeTable, key: Key) -> Result<()> {
        set(&mut probe.name, table.name.as_ref());
        if let Some(given) = &table.cubemap {
            probe.cubemap = self.texture(probe.cubemap.as_ref(), given, Purpose::Probe, key.field("cubemap"))?;
            if probe.cubemap.is_some() && probe.kind == ProbeKind::Realtime {
                probe.kind = ProbeKind::Custom;
            }
        }
        set(&mut probe.kind, table.r#type);
        set(&mut probe.position, key.vector("position", table.position.as_ref())?);
        set(&mut probe.offset, key.vector("offset", table.offset.as_ref())?);
        set(&mut probe.size, key.vector("size", table.size.as_ref())?);
        key.number("size", Some(probe.size.min_element()), Allowed::NotNegative)?;
        set(&mut probe.importance, table.importance);
        set(&mut probe.intensity, key.number("intensity", table.intensity, Allowed::NotNegative)?);
        set(&mut probe.box_projection, table.box_projection);
        capture(&mut probe.capture, table, key)
    }
}

fn capture(capture: &mut ProbeCapture, table: &ProbeTable, key: Key) -> Result<()> {
    let [least, most] = ProbeCapture::RESOLUTIONS;
    set(&mut capture.resolution, key.power_of_two("resolution", table.resolution, least..=most)?);
    set(&mut capture.hdr, table.hdr);
    clip_planes([&mut capture.near, &mut capture.far], [table.near, table.far], Allowed::Positive, key)?;
    set(&mut capture.shadow_distance, key.number("shadow_distance", table.shadow_distance, Allowed::NotNegative)?);
    set(&mut capture.background, table.background);
    set(&mut capture.draws_skybox, table.draws_skybox);
    set(&mut capture.culling_mask, key.layers("culling_mask", table.culling_mask.as_ref())?);
    Ok(())
}

/// The keys of an object that concern the scene's `lightmaps`, and its probes. They come after its mesh.
pub(super) fn object(object: &mut Object, table: &ObjectTable, lightmaps: usize, key: Key) -> Result<()> {
    set(&mut object.probe_usage, table.reflection_probes);
    set(&mut object.probe_anchor, key.vector("probe_anchor", table.probe_anchor.as_ref())?.map(Vec3::from));
    set(&mut object.is_static, table.r#static);
    object.baked_light = match (table.lightmap, object.baked_light) {
        (Some(LightmapChoice::Index(index)), _) if index as usize >= lightmaps => {
            let complaint = format!("is {index}, but the scene has {lightmaps} `lightmaps`, counted from 0");
            return Err(key.field("lightmap").invalid(complaint));
        }
        (Some(LightmapChoice::Index(index)), BakedLight::Lightmap { tiling, offset, .. }) => {
            BakedLight::Lightmap { index: index as usize, tiling, offset }
        }
        (Some(LightmapChoice::Index(index)), _) => {
            BakedLight::Lightmap { index: index as usize, tiling: Vec2::ONE, offset: Vec2::ZERO }
        }
        (Some(LightmapChoice::Word(word)), _) => word.meaning(),
        (None, old) => old,
    };
    if let BakedLight::Lightmap { tiling, offset, .. } = &mut object.baked_light {
        set(tiling, key.vector("lightmap_tiling", table.lightmap_tiling.as_ref())?);
        set(offset, key.vector("lightmap_offset", table.lightmap_offset.as_ref())?);
        object.mesh = object.mesh.with_lightmap_uvs();
    } else if table.lightmap_tiling.is_some() || table.lightmap_offset.is_some() {
        let name = if table.lightmap_tiling.is_some() { "lightmap_tiling" } else { "lightmap_offset" };
        return Err(key.field(name).invalid("needs a `lightmap`"));
    }
    Ok(())
}
