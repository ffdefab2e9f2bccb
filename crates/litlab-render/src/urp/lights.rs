//! The lights of a frame: their colours, the main one, and those that the camera gets besides.

use glam::{Mat3, Vec3, Vec4};
use litlab_compiler::MAX_VISIBLE_LIGHTS;
use litlab_frame::color::linear_to_srgb;
use litlab_scene::{
    AdditionalLights, BakeMode, BakedLight, Bounds, ColorSpace, Light, RenderMode, RenderingPath, Scene,
};

use crate::binding::inputs::LightList;
use crate::color::color_in;
use crate::lights::{Lamp, best_directional, is_too_dim, score};
use crate::world::World;

/// The intensity multiplies the colour after its conversion, whatever the project's settings say.
pub fn color(light: &Light, space: ColorSpace) -> Vec4 {
    let tint = light.urp.temperature.map_or(Vec3::ONE, black_body);
    let tint = if space == ColorSpace::Linear { tint } else { tint.map(linear_to_srgb) };
    (color_in(space, light.color).truncate() * tint * light.intensity).extend(1.0)
}

/// In linear sRGB, with its largest channel at 1. The chromaticity is Krystek's fit of the Planckian locus.
fn black_body(kelvins: f32) -> Vec3 {
    const XYZ_TO_RGB: Mat3 =
        Mat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);
    let t = kelvins.clamp(1000.0, 40_000.0);
    let u = (0.860_117_7 + 1.541_182_5e-4 * t + 1.286_412e-7 * t * t) / (1.0 + 8.424_202e-4 * t + 7.081_452e-7 * t * t);
    let v = (0.317_398_7 + 4.228_062e-5 * t + 4.204_817e-8 * t * t) / (1.0 - 2.897_418e-5 * t + 1.614_560_5e-7 * t * t);
    let rgb = (XYZ_TO_RGB * Vec3::new(3.0 * u, 2.0 * v, 4.0 - u - 10.0 * v)).max(Vec3::ZERO);
    rgb / rgb.max_element()
}

pub fn sun(lamps: &[Lamp]) -> Option<u32> {
    best_sun(lamps, |_| true)
}

/// The scene's own choice, or else the engine's, which takes a light that is Not Important only as a last resort.
fn best_sun(lamps: &[Lamp], may_be: impl Fn(&Lamp) -> bool) -> Option<u32> {
    best_directional(lamps, |lamp| may_be(lamp) && lamp.light.urp.is_sun && !is_too_dim(lamp))
        .or_else(|| best_directional(lamps, |lamp| may_be(lamp) && lamp.light.render_mode != RenderMode::NotImportant))
        .or_else(|| best_directional(lamps, &may_be))
}

pub fn has_additional_lights(scene: &Scene) -> bool {
    scene.urp.rendering == RenderingPath::ForwardPlus || scene.urp.additional_lights != AdditionalLights::Off
}

pub fn is_in_view(world: &World, lamp: &Lamp) -> bool {
    let reach = Bounds { center: lamp.light.position, extents: Vec3::splat(lamp.light.range) };
    lamp.is_directional() || (lamp.screen_rect.is_some() && world.camera.planes().touch(&reach))
}

/// Without their shadows and cookies. Directional lights come first, as Forward+ needs them.
pub fn visible(world: &World) -> LightList {
    let scene = world.scene;
    let is_baked = scene.objects.iter().any(|object| object.baked_light != BakedLight::Realtime);
    let is_in_the_bake = |lamp: &Lamp| is_baked && lamp.light.mode == BakeMode::Baked;
    let shines = |lamp: &Lamp| !is_too_dim(lamp) && !is_in_the_bake(lamp);
    let main = best_sun(&world.lamps, shines).filter(|_| scene.urp.main_light);

    let others = (0..).zip(&world.lamps).filter(|&(index, _)| Some(index) != main && has_additional_lights(scene));
    let mut others: Vec<_> = others.filter(|(_, lamp)| shines(lamp) && is_in_view(world, lamp)).collect();
    if others.len() > MAX_VISIBLE_LIGHTS.into() {
        let at_camera = |lamp| score(lamp, world.camera.position);
        others.sort_by(|(_, a), (_, b)| at_camera(b).total_cmp(&at_camera(a)));
        others.truncate(MAX_VISIBLE_LIGHTS.into());
    }
    others.sort_by_key(|&(index, lamp)| (!lamp.is_directional(), index));

    let mut slots = vec![None; world.lamps.len()];
    (0..).zip(&others).for_each(|(slot, &(index, _))| slots[index as usize] = Some(slot));
    LightList { main, additional: others.into_iter().map(|(index, _)| index).collect(), slots, ..LightList::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_bodies_have_their_known_colours() {
        assert!(black_body(5000.0).abs_diff_eq(Vec3::new(1.0, 0.79, 0.63), 0.01), "{}", black_body(5000.0));
        assert!(black_body(6500.0).min_element() > 0.93);
        assert!(black_body(1500.0).z == 0.0 && black_body(20_000.0).z == 1.0);
    }
}
