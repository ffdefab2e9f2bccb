//! Applying the keys that only URP reads.

mod features;
mod post;
pub(super) mod save;
pub(super) mod tables;

use super::document::*;
use super::key::{Allowed, Key};
use super::settings::are_rising_fractions;
use super::{Reader, set};
use crate::limits::{SHADOW_ATLAS_SIDES, SHADOW_TILE_SIDES};
use crate::{MAX_PER_OBJECT_LIGHTS, Result, Urp, UrpLight, UrpShadows};

const BIASES: Allowed = Allowed::Between(0.0, 10.0);
const KELVINS: Allowed = Allowed::Between(1000.0, 20000.0);

impl Reader<'_, '_> {
    pub(super) fn urp(&mut self, urp: &mut Urp, table: &UrpTable, key: Key) -> Result<()> {
        set(&mut urp.rendering, table.rendering);
        set(&mut urp.additional_lights, table.additional_lights);
        let limit = key.byte("per_object_limit", table.per_object_limit, 0, MAX_PER_OBJECT_LIGHTS as u8)?;
        set(&mut urp.per_object_limit, limit);
        set(&mut urp.main_light, table.main_light);
        set(&mut urp.cookies, table.cookies);
        set(&mut urp.light_layers, table.light_layers);
        set(&mut urp.harmonics, table.harmonics);
        set(&mut urp.probe_blending, table.probe_blending);
        set(&mut urp.box_projection, table.box_projection);
        set(&mut urp.depth_texture, table.depth_texture);
        set(&mut urp.depth_mode, table.depth_mode);
        set(&mut urp.depth_priming, table.depth_priming);
        set(&mut urp.opaque_texture, table.opaque_texture);
        set(&mut urp.opaque_downsampling, table.opaque_downsampling);
        set(&mut urp.hdr_alpha, table.hdr_alpha);
        set(&mut urp.hdr_packed, table.hdr_packed);
        set(&mut urp.opaque_layers, key.layers("opaque_layers", table.opaque_layers.as_ref())?);
        set(&mut urp.transparent_layers, key.layers("transparent_layers", table.transparent_layers.as_ref())?);
        if let Some(given) = &table.cascades {
            urp.shadows.cascade_splits = cascade_splits(given, key.field("cascades"))?;
        }
        if let Some(table) = &table.shadows {
            shadows(&mut urp.shadows, table, key.field("shadows"))?;
        }
        if let Some(table) = &table.post {
            urp.post = post::apply(urp.post.take().unwrap_or_default(), table, key.field("post"))?;
        }
        self.features(&mut urp.features, table, key)
    }
}

fn cascade_splits(given: &ShortOr<u32, Vec<f32>>, key: Key) -> Result<Vec<f32>> {
    let splits = match given {
        ShortOr::Short(count) => UrpShadows::stock_cascade_splits(*count),
        ShortOr::Long(splits) => (splits.len() <= 3 && are_rising_fractions(splits)).then(|| splits.clone()),
    };
    splits.ok_or_else(|| key.invalid("must be from 1 to 4, or a list of up to three rising fractions between 0 and 1"))
}

fn shadows(shadows: &mut UrpShadows, table: &UrpShadowsTable, key: Key) -> Result<()> {
    let side = |name, given| key.power_of_two(name, given, SHADOW_ATLAS_SIDES);
    set(&mut shadows.main, table.main);
    set(&mut shadows.main_resolution, side("main_resolution", table.main_resolution)?);
    set(&mut shadows.additional, table.additional);
    set(&mut shadows.additional_resolution, side("additional_resolution", table.additional_resolution)?);
    set(&mut shadows.cascade_border, key.number("cascade_border", table.cascade_border, Allowed::FRACTION)?);
    set(&mut shadows.depth_bias, key.number("depth_bias", table.depth_bias, BIASES)?);
    set(&mut shadows.normal_bias, key.number("normal_bias", table.normal_bias, BIASES)?);
    set(&mut shadows.soft, table.soft.map(SoftChoice::meaning));
    set(&mut shadows.on_transparents, table.on_transparents);
    Ok(())
}

pub(super) fn light(light: &mut UrpLight, table: &LightTable, key: Key) -> Result<()> {
    set(&mut light.is_sun, table.sun);
    let inner = key.number("inner_spot_angle", table.inner_spot_angle, Allowed::Between(0.0, 180.0))?;
    set(&mut light.inner_spot_angle, inner);
    if let Some(kelvins) = table.temperature {
        light.temperature = key.number("temperature", (kelvins != 0.0).then_some(kelvins), KELVINS)?;
    }
    set(&mut light.rendering_layers, key.layers("rendering_layers", table.rendering_layers.as_ref())?);
    set(&mut light.shadow_layers, key.layers("shadow_layers", table.shadow_layers.as_ref())?);
    set(&mut light.own_bias, table.own_bias.or(table.shadow_bias.or(table.shadow_normal_bias).map(|_| true)));
    set(&mut light.soft_quality, table.soft_quality);
    set(&mut light.shadow_resolution, table.shadow_resolution.map(tile_size));
    set(&mut light.shadow_resolution, key.power_of_two("shadow_tile_size", table.shadow_tile_size, SHADOW_TILE_SIDES)?);
    set(&mut light.cookie_offset, key.vector("cookie_offset", table.cookie_offset.as_ref())?);
    Ok(())
}

/// URP's three tiers, and one more.
fn tile_size(resolution: ShadowResolution) -> u32 {
    (2048.0 * resolution.meaning()) as u32
}
