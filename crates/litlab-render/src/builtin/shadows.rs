//! Where a light's shadow map looks, and what receivers need to read it.

use glam::{Mat4, Vec4};
use litlab_frame::{Rect, TargetId};
use litlab_scene::{Light, LightKind, Quality, ShadowType};

use crate::binding::inputs::{MAX_CASCADES, Shadow};
use crate::choices::CASTER_BIAS;
use crate::lights::{Lamp, spot_frustum};
use crate::shadows::{Reach, Tile, near_plane};
use crate::view::{Frustum, View, Viewpoint};

/// How many texels further than a hard shadow's the 7x7 filter reaches, for the normal bias.
const SOFT_FILTER_RADIUS: f32 = 3.65;
/// The same for Unity 5's 5x5 filter, which is a texel narrower on each side.
const NARROW_FILTER_RADIUS: f32 = SOFT_FILTER_RADIUS - 1.0;

/// The kind of shadow that the quality settings allow a light.
pub fn shadow_type(light: &Light, quality: &Quality) -> ShadowType {
    light.shadows.kind.min(quality.shadows)
}

pub fn map_size(lamp: &Lamp, quality: &Quality) -> u32 {
    let (factor, cap) = match lamp.light.kind {
        LightKind::Directional => (3.8, 4096),
        LightKind::Spot => (2.0, 2048),
        LightKind::Point => (1.0, 1024),
    };
    let extent = lamp.screen_rect.map_or(0, |rect| rect.width.max(rect.height));
    let resolution = lamp.light.shadows.resolution.unwrap_or(quality.shadow_resolution);
    ((extent as f32 * resolution * factor) as u32).clamp(16, cap).next_power_of_two()
}

/// Lays the light's shadow out in `target`, which is `size` texels wide.
pub fn fit(light: &Light, reach: &Reach, quality: &Quality, target: TargetId, size: u32) -> (Shadow, Vec<Tile>) {
    let mut shadow = Shadow {
        target,
        size,
        world_to_shadow: [Mat4::ZERO; MAX_CASCADES],
        spheres: [Vec4::ZERO; MAX_CASCADES],
        splits_near: Vec4::ZERO,
        splits_far: Vec4::ZERO,
        cube_projection: Vec4::ZERO,
    };
    let tiles = match light.kind {
        LightKind::Directional => fit_cascades(&mut shadow, light, reach, quality),
        LightKind::Spot => vec![fit_spot(&mut shadow, light)],
        LightKind::Point => fit_cube(&mut shadow, light),
    };
    (shadow, tiles)
}

fn fit_cascades(shadow: &mut Shadow, light: &Light, reach: &Reach, quality: &Quality) -> Vec<Tile> {
    let cascades = reach.cascades(&quality.cascade_splits);
    let filter = match shadow_type(light, quality) {
        ShadowType::Soft if quality.narrow_soft_shadows => NARROW_FILTER_RADIUS,
        ShadowType::Soft => SOFT_FILTER_RADIUS,
        _ => 1.0,
    };
    let tiles = cascades.iter().enumerate().map(|(index, cascade)| {
        let (light_box, viewport) = cascade.tile(light.rotation, index, cascades.len(), shadow.size);
        let view = light_box.view();
        shadow.world_to_shadow[index] = view.world_to_texture(viewport, shadow.size);
        shadow.spheres[index] = cascade.center.extend(cascade.radius * cascade.radius);
        (shadow.splits_near[index], shadow.splits_far[index]) = (cascade.near, cascade.far);

        let texel = 2.0 * light_box.half_size.x / viewport.width as f32;
        let bias = Vec4::new(-light.shadows.bias / light_box.far, 1.0, light.shadows.normal_bias * texel * filter, 0.0);
        // Casters flatten whatever is in front of the near plane onto it.
        Tile {
            viewpoint: Viewpoint::casting(view, viewport, bias, [CASTER_BIAS; 2]),
            planes: light_box.planes().without_near(),
        }
    });
    tiles.collect()
}

fn fit_spot(shadow: &mut Shadow, light: &Light) -> Tile {
    let frustum = spot_frustum(light, near_plane(light));
    let tile = whole_map(shadow.size, &frustum, frustum.view(), -light.shadows.bias);
    shadow.world_to_shadow[0] = tile.viewpoint.view.world_to_texture(tile.viewpoint.viewport, shadow.size);
    tile
}

fn fit_cube(shadow: &mut Shadow, light: &Light) -> Vec<Tile> {
    let (near, far) = (near_plane(light), 1.01 * light.range);
    shadow.cube_projection = Vec4::new(far / (near - far), near * far / (near - far), light.shadows.bias, 0.97);
    let faces = (0..6).map(|face| Frustum::of_cube_face(face, light.position, near, far));
    faces.map(|face| whole_map(shadow.size, &face, face.cube_view(), light.shadows.bias)).collect()
}

fn whole_map(size: u32, frustum: &Frustum, view: View, bias: f32) -> Tile {
    let viewpoint = Viewpoint::casting(view, Rect::of_size([size; 2]), Vec4::X * bias, [CASTER_BIAS; 2]);
    Tile { viewpoint, planes: frustum.planes() }
}

#[cfg(test)]
mod tests {
    use litlab_scene::{Camera, Projection, Scene};

    use super::*;
    use crate::world::World;

    fn reach(scene: &Scene) -> Reach {
        Reach::of(&World::new(scene, Default::default(), |_| None, &mut Vec::new()))
    }

    #[test]
    fn the_last_cascade_has_the_radius_and_bias_recorded_from_unity() {
        let camera = Camera { projection: Projection::Perspective { fov: 45.0 }, ..Camera::default() };
        let scene = Scene { size: [400, 300], camera, ..Scene::default() };
        let mut light = Light::default();
        light.shadows.kind = ShadowType::Hard;
        let (shadow, tiles) = fit(&light, &reach(&scene), &scene.quality, TargetId(0), 512);
        assert!((shadow.spheres[3].w - 6232.2).abs() < 0.5, "{}", shadow.spheres[3].w);
        let bias = tiles[3].viewpoint.shadow_bias;
        assert!((bias.x + 0.000_245_5).abs() < 1e-7 && bias.y == 1.0 && (bias.z - 0.2563).abs() < 1e-4, "{bias}");
    }

    #[test]
    fn the_default_scene_has_the_shadow_data_recorded_from_unity() {
        let data = reach(&Scene::default()).shadow_data(1.0);
        assert!(data.abs_diff_eq(Vec4::new(0.0, 6.667, 0.0333, -2.667), 1e-3), "{data}");
    }
}
