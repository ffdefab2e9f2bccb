//! Where each tile of a shadow atlas looks, and how far its casters are pushed back.

use glam::{Mat4, Vec2, Vec3, Vec4};
use litlab_frame::Rect;
use litlab_scene::{Light, LightKind, Scene, SoftQuality};

use super::softness;
use crate::binding::inputs::ShadowAtlas;
use crate::lights::spot_frustum;
use crate::shadows::{Reach, Tile, near_plane};
use crate::urp::light_values::type_number;
use crate::view::{Frustum, Viewpoint, tan_half};
use crate::world::World;

/// The rasteriser pushes casters away by this many depth slopes.
const SLOPE_BIAS: f32 = 2.5;
/// It also pushes them by one step of URP's 16-bit maps. Ours hold floats, so receivers come as much nearer instead.
const DEPTH_STEP: f32 = 1.0 / 65535.0;

/// For tiles up to each size, the degrees by which a point light's face is wider than 90, and what a soft one adds.
const GUARD_ANGLES: [(u32, f32, f32); 8] = [
    (16, 43.0, 0.0),
    (32, 18.55, 9.35),
    (64, 8.63, 4.07),
    (128, 4.13, 1.77),
    (256, 2.03, 0.85),
    (512, 1.0, 0.39),
    (1024, 0.5, 0.17),
    (u32::MAX, 0.25, 0.074),
];

/// The main light's, two to a row.
pub fn cascades(world: &World, light: u32, atlas: &mut ShadowAtlas) -> Vec<Tile> {
    let (light, settings) = (world.lamp(light).light, &world.scene.urp.shadows);
    let cascades = Reach::of(world).cascades(&settings.cascade_splits);
    atlas.size = settings.main_resolution;
    let tiles = cascades.iter().enumerate().map(|(index, cascade)| {
        let (light_box, viewport) = cascade.tile(light.rotation, index, cascades.len(), atlas.size);
        atlas.spheres[index] = cascade.center.extend(cascade.radius);
        let tile = tile(light, world.scene, &light_box, viewport, 2.0 * light_box.half_size.x, atlas);
        // Casters flatten whatever is in front of the near plane onto it.
        Tile { planes: tile.planes.without_near(), ..tile }
    });
    tiles.collect()
}

/// A spot light's one tile, or a point light's six.
pub fn local(world: &World, index: u32, places: &[Rect], atlas: &mut ShadowAtlas) -> Vec<Tile> {
    let (light, scene) = (world.lamp(index).light, world.scene);
    atlas.first_tiles.insert(index, atlas.world_to_shadow.len() as u32);
    let tiles = (0..).zip(places).map(|(face, &place)| {
        let frustum = if light.kind == LightKind::Point {
            let guards = GUARD_ANGLES.iter().find(|(side, ..)| place.width <= *side);
            let guard = guards.map_or(0.0, |&(_, hard, soft)| hard + softness(light, scene).map_or(0.0, |_| soft));
            let face = Frustum::of_cube_face(face, light.position, near_plane(light), light.range);
            Frustum { half_size: Vec2::splat(tan_half(90.0 + guard)), ..face }
        } else {
            spot_frustum(light, near_plane(light))
        };
        tile(light, scene, &frustum, place, frustum.half_size.x * light.range, atlas)
    });
    tiles.collect()
}

/// `width` is what URP takes for that of the tile in the world.
fn tile(light: &Light, scene: &Scene, frustum: &Frustum, place: Rect, width: f32, atlas: &mut ShadowAtlas) -> Tile {
    let view = frustum.view();
    atlas.world_to_shadow.push(Mat4::from_translation(Vec3::Z * DEPTH_STEP) * view.world_to_texture(place, atlas.size));
    let bias = caster_bias(light, scene, width / place.width as f32);
    Tile { viewpoint: Viewpoint::casting(view, place, bias, [SLOPE_BIAS, 0.0]), planes: frustum.planes() }
}

/// `_ShadowBias`.
fn caster_bias(light: &Light, scene: &Scene, texel: f32) -> Vec4 {
    let (own, shared) = (&light.shadows, &scene.urp.shadows);
    let (depth, normal) =
        if light.urp.own_bias { (own.bias, own.normal_bias) } else { (shared.depth_bias, shared.normal_bias) };
    // Only the light's own quality counts here, not the pipeline's.
    let radius = softness(light, scene).map_or(1.0, |_| match light.urp.soft_quality {
        Some(SoftQuality::Low) => 1.5,
        Some(SoftQuality::Medium) | None => 2.5,
        Some(SoftQuality::High) => 3.5,
    });
    let normal = if light.kind == LightKind::Point { 0.0 } else { normal };
    (Vec2::new(depth, normal) * -texel * radius).extend(type_number(light.kind)).extend(0.0)
}
