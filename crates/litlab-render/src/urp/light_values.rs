//! The values of the built-ins that bring URP's lights, with their shadows and cookies.

use glam::{Mat4, Vec2, Vec3, Vec4};
use litlab_scene::{
    BakeMode, Light, LightKind, MAX_PER_OBJECT_LIGHTS, MixedLighting, RenderingPath, Scene, ShadowType, StoredChannels,
    Texture,
};

use super::shadows::softness;
use crate::binding::inputs::{FrameInputs, ObjectInputs, ShadowAtlas};
use crate::binding::rows::Rows;
use crate::lights::{Lamp, LightUse, Reason, Role, mask_channel, spot_frustum};

/// Its number in Unity's `LightType`.
pub fn type_number(kind: LightKind) -> f32 {
    match kind {
        LightKind::Spot => 0.0,
        LightKind::Directional => 1.0,
        LightKind::Point => 2.0,
    }
}

pub fn main<'a>(frame: &FrameInputs<'a>) -> Option<&'a Lamp<'a>> {
    frame.lights.main.map(|light| frame.world.lamp(light))
}

/// In the order of the arrays, each with its index in the scene.
pub fn additional<'a>(frame: &'a FrameInputs) -> impl Iterator<Item = (u32, &'a Lamp<'a>)> {
    frame.lights.additional.iter().map(|&light| (light, frame.world.lamp(light)))
}

/// One vector or matrix for each additional light.
pub fn each<T>(frame: &FrameInputs, value: impl Fn(&Lamp, &Scene) -> T) -> Rows
where
    Rows: FromIterator<T>,
{
    additional(frame).map(|(_, lamp)| value(lamp, frame.world.scene)).collect()
}

pub fn is_subtractive(lamp: &Lamp, scene: &Scene) -> bool {
    let baked = &scene.baked;
    lamp.light.mode == BakeMode::Mixed && baked.mixed == MixedLighting::Subtractive && !baked.lightmaps.is_empty()
}

pub fn main_color(frame: &FrameInputs) -> Rows {
    main(frame).map_or(Vec4::W, |lamp| lamp.color.with_w((!is_subtractive(lamp, frame.world.scene)).into())).into()
}

pub fn attenuation(lamp: &Lamp) -> Vec4 {
    let light = lamp.light;
    let distance = match light.kind {
        LightKind::Directional => Vec2::Y,
        _ => Vec2::new(1.0 / (light.range * light.range).max(1e-4), 1.0 / 0.36),
    };
    if light.kind != LightKind::Spot {
        return Vec4::from((distance, Vec2::Y));
    }
    let inner = light.inner_spot_angle().to_radians() / 2.0;
    let outer = libm::cosf(light.spot_angle.to_radians() / 2.0);
    let slope = 1.0 / (libm::cosf(inner) - outer).max(0.001);
    Vec4::from((distance, Vec2::new(slope, -outer * slope)))
}

pub fn spot_direction(lamp: &Lamp) -> Vec4 {
    if lamp.light.kind == LightKind::Spot { (-lamp.forward).extend(0.0) } else { Vec4::Z }
}

/// Picks the light's channel from a shadowmask.
pub fn mask_selector(lamp: &Lamp, scene: &Scene) -> Vec4 {
    mask_channel(lamp.light, scene).map_or(Vec4::ZERO, |channel| Vec4::AXES[usize::from(channel)])
}

pub fn layer_masks<'a>(lamps: impl Iterator<Item = &'a Lamp<'a>>) -> Rows {
    Rows::words(lamps.map(|lamp| [lamp.light.urp.rendering_layers, 0, 0, 0]))
}

pub fn per_object_limit(frame: &FrameInputs) -> Rows {
    let limit = frame.world.scene.urp.per_object_limit.min(MAX_PER_OBJECT_LIGHTS);
    Rows::numbers([if frame.lights.additional.is_empty() { 0.0 } else { limit as f32 }])
}

/// The lights that the engine tells an object's shader of. Under Forward+ it tells of none.
fn listed<'a>(inputs: &ObjectInputs<'a>) -> impl Iterator<Item = &'a LightUse> {
    let is_forward = inputs.light.frame.world.scene.urp.rendering == RenderingPath::Forward;
    inputs.uses.iter().filter(move |entry| {
        let shines = entry.role != Role::Culled && entry.reason != Reason::Subtractive;
        is_forward && (shines || entry.reason == Reason::OtherLightLayer)
    })
}

fn listed_slots(inputs: &ObjectInputs) -> impl Iterator<Item = u16> {
    listed(inputs).filter_map(|entry| inputs.light.frame.lights.slots[entry.light as usize])
}

pub fn light_data(inputs: &ObjectInputs) -> Rows {
    let has_main = listed(inputs).any(|entry| Some(entry.light) == inputs.light.frame.lights.main);
    Vec4::new(0.0, listed_slots(inputs).count() as f32, has_main.into(), 0.0).into()
}

pub fn light_indices(inputs: &ObjectInputs) -> Rows {
    let mut slots = listed_slots(inputs);
    [(); 2].map(|()| Vec4::ZERO.map(|_| slots.next().map_or(0.0, f32::from))).into_iter().collect()
}

/// How many of the additional lights are local, and how many directional.
pub fn cluster_counts(frame: &FrameInputs) -> [u32; 2] {
    let directional = additional(frame).filter(|(_, lamp)| lamp.is_directional()).count();
    [frame.lights.additional.len() - directional, directional].map(|count| count as u32)
}

/// Clusters only cull, so there is one, with every local light. Its two headers give the ranges of lights and of probes.
pub fn cluster_bin(frame: &FrameInputs) -> Rows {
    const EMPTY: u32 = 0xFFFF;
    let lights = cluster_counts(frame)[0].checked_sub(1).map_or(EMPTY, |last| last << 16);
    Rows::words([[lights, EMPTY, u32::MAX, u32::MAX], [u32::MAX; 4], [u32::MAX; 4]])
}

/// The scale and the offset that turn a squared distance from the camera into how far shadows have faded.
pub fn shadow_fade(frame: &FrameInputs) -> Vec2 {
    let scene = frame.world.scene;
    let (far, border) = (scene.quality.shadow_distance.min(scene.camera.far).powi(2), scene.urp.shadows.cascade_border);
    let near = (1.0 - border) * (1.0 - border) * far;
    if border < 1e-4 || far <= near { Vec2::new(1.0, -far) * 1000.0 } else { Vec2::new(1.0, -near) / (far - near) }
}

fn strength_and_filter(light: &Light, scene: &Scene) -> Vec2 {
    Vec2::new(light.shadows.strength, softness(light, scene).map_or(0.0, |quality| f32::from(quality as u8)))
}

pub fn main_shadow_params(frame: &FrameInputs) -> Rows {
    let light = main(frame).map(|lamp| lamp.light).filter(|light| light.shadows.kind != ShadowType::None);
    light.map_or(Vec4::Z, |light| (strength_and_filter(light, frame.world.scene), shadow_fade(frame)).into()).into()
}

pub fn additional_shadow_params(frame: &FrameInputs) -> Rows {
    let params = additional(frame).map(|(index, Lamp { light, .. })| {
        let first = frame.lights.additional_shadows.first_tiles.get(&index).map_or(-1.0, |&tile| tile as f32);
        let is_point = light.kind == LightKind::Point;
        Vec4::from((strength_and_filter(light, frame.world.scene), Vec2::new(is_point.into(), first)))
    });
    params.collect()
}

pub fn atlas_size(atlas: &ShadowAtlas) -> Rows {
    let size = atlas.size.max(1) as f32;
    Vec4::new(1.0 / size, 1.0 / size, size, size).into()
}

/// Half a texel towards two corners: those of the first row of texels, or of the second.
pub fn tap_offsets(atlas: &ShadowAtlas, row: f32) -> Rows {
    (Vec4::new(-0.5, row - 0.5, 0.5, row - 0.5) / atlas.size.max(1) as f32).into()
}

/// To where the cookie spans -1 to 1; for a point light, to its own axes.
pub fn world_to_cookie(lamp: &Lamp) -> Mat4 {
    let (light, frustum) = (lamp.light, spot_frustum(lamp.light, 0.001));
    let from_local = match light.kind {
        LightKind::Point => Mat4::IDENTITY,
        LightKind::Spot => frustum.opengl_projection() * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0)),
        LightKind::Directional => {
            let scale = 2.0 / light.urp.cookie_size.unwrap_or(Vec2::splat(light.cookie_size));
            Mat4::from_scale(scale.extend(-2.0)) * Mat4::from_translation(-light.urp.cookie_offset.extend(0.0))
        }
    };
    from_local * frustum.world_to_local()
}

/// URP's number for where a cookie has its mask: in its colour, its alpha or its red.
pub fn cookie_format(cookie: &Texture) -> f32 {
    match cookie.source.as_ref().map(|source| source.settings.stored) {
        Some(StoredChannels::Alpha) => 1.0,
        Some(StoredChannels::Red) => 2.0,
        _ => 0.0,
    }
}

/// A bit for each additional light.
pub fn cookie_bits(frame: &FrameInputs) -> Rows {
    let word = |lights: &'_ [u32]| {
        (0..).zip(lights).map(|(bit, light)| u32::from(frame.lights.cookies.contains_key(light)) << bit).sum()
    };
    Rows::words(frame.lights.additional.chunks(32).map(|lights| [word(lights), 0, 0, 0]))
}
