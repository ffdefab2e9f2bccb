//! Where a light's shadow map looks, and what receivers need to read it.

mod cascades;

use glam::{Mat4, Vec4};
use litlab_frame::{Rect, TargetId};
use litlab_scene::{Light, LightKind, Quality, ShadowType};

use self::cascades::MAX_CASCADES;
pub use self::cascades::Reach;
use crate::binding::Viewpoint;
use crate::lights::{Lamp, spot_frustum};
use crate::view::{Frustum, Planes, View};

/// How many texels further than a hard shadow's the 7x7 filter reaches, for the normal bias.
const SOFT_FILTER_RADIUS: f32 = 3.65;
/// The same for Unity 5's 5x5 filter, which is a texel narrower on each side.
const NARROW_FILTER_RADIUS: f32 = SOFT_FILTER_RADIUS - 1.0;

/// A light's shadow, as its receivers read it.
#[derive(Clone)]
pub struct Shadow {
    pub target: TargetId,
    /// The width of the shadow map.
    pub size: u32,
    pub world_to_shadow: [Mat4; MAX_CASCADES],
    /// The centre and the squared radius of each cascade.
    pub spheres: [Vec4; MAX_CASCADES],
    pub splits_near: Vec4,
    pub splits_far: Vec4,
    /// `_LightProjectionParams`.
    pub cube_projection: Vec4,
}

/// A cascade, a face of a cube, or all of a spot light's map.
pub struct Tile {
    pub viewpoint: Viewpoint,
    /// What is outside these casts nothing into the tile.
    pub planes: Planes,
}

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

impl Shadow {
    /// Lays the light's shadow out in `target`, which is `size` texels wide.
    pub fn fit(light: &Light, reach: &Reach, quality: &Quality, target: TargetId, size: u32) -> (Self, Vec<Tile>) {
        let mut shadow = Self {
            target,
            size,
            world_to_shadow: [Mat4::ZERO; MAX_CASCADES],
            spheres: [Vec4::ZERO; MAX_CASCADES],
            splits_near: Vec4::ZERO,
            splits_far: Vec4::ZERO,
            cube_projection: Vec4::ZERO,
        };
        let tiles = match light.kind {
            LightKind::Directional => shadow.fit_cascades(light, reach, quality),
            LightKind::Spot => vec![shadow.fit_spot(light)],
            LightKind::Point => shadow.fit_cube(light),
        };
        (shadow, tiles)
    }

    fn fit_cascades(&mut self, light: &Light, reach: &Reach, quality: &Quality) -> Vec<Tile> {
        let cascades = reach.cascades(&quality.cascade_splits);
        let shares_atlas = cascades.len() > 1;
        let pixels = if shares_atlas { self.size / 2 } else { self.size };
        let filter = match shadow_type(light, quality) {
            ShadowType::Soft if quality.narrow_soft_shadows => NARROW_FILTER_RADIUS,
            ShadowType::Soft => SOFT_FILTER_RADIUS,
            _ => 1.0,
        };
        let tiles = cascades.iter().enumerate().map(|(index, cascade)| {
            let light_box = cascade.light_box(light.rotation, pixels, shares_atlas);
            let [x, y] = [index % 2, index / 2].map(|place| place as u32 * pixels);
            let (view, viewport) = (light_box.view(), Rect { x, y, width: pixels, height: pixels });
            self.world_to_shadow[index] = view.world_to_texture(viewport, self.size);
            self.spheres[index] = cascade.center.extend(cascade.radius * cascade.radius);
            (self.splits_near[index], self.splits_far[index]) = (cascade.near, cascade.far);

            let texel = 2.0 * light_box.half_size.x / pixels as f32;
            let bias =
                Vec4::new(-light.shadows.bias / light_box.far, 1.0, light.shadows.normal_bias * texel * filter, 0.0);
            // Casters flatten whatever is in front of the near plane onto it.
            Tile {
                viewpoint: Viewpoint { view, viewport, shadow_bias: Some(bias) },
                planes: light_box.planes().without_near(),
            }
        });
        tiles.collect()
    }

    fn fit_spot(&mut self, light: &Light) -> Tile {
        let frustum = spot_frustum(light, near_plane(light));
        let tile = self.whole_map(&frustum, frustum.view(), -light.shadows.bias);
        self.world_to_shadow[0] = tile.viewpoint.view.world_to_texture(tile.viewpoint.viewport, self.size);
        tile
    }

    fn fit_cube(&mut self, light: &Light) -> Vec<Tile> {
        let (near, far) = (near_plane(light), 1.01 * light.range);
        self.cube_projection = Vec4::new(far / (near - far), near * far / (near - far), light.shadows.bias, 0.97);
        let faces = (0..6).map(|face| Frustum::of_cube_face(face, light.position, near, far));
        faces.map(|face| self.whole_map(&face, face.cube_view(), light.shadows.bias)).collect()
    }

    fn whole_map(&self, frustum: &Frustum, view: View, bias: f32) -> Tile {
        let viewpoint = Viewpoint { shadow_bias: Some(Vec4::X * bias), ..Viewpoint::filling([self.size; 2], view) };
        Tile { viewpoint, planes: frustum.planes() }
    }

    /// `_ShadowOffsets`: half a texel towards each corner.
    pub fn tap_offsets(&self) -> [Vec4; 4] {
        [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].map(|(x, y)| Vec4::new(x, y, 0.0, 0.0) / self.size as f32)
    }
}

/// Kept where a perspective projection works.
fn near_plane(light: &Light) -> f32 {
    light.shadows.near_plane.max(0.001 * light.range).min(0.5 * light.range)
}

#[cfg(test)]
mod tests {
    use litlab_scene::{Camera, Projection, Scene};

    use super::*;

    #[test]
    fn the_last_cascade_has_the_radius_and_bias_recorded_from_unity() {
        let camera = Camera { projection: Projection::Perspective { fov: 45.0 }, ..Camera::default() };
        let scene = Scene { size: [400, 300], camera, ..Scene::default() };
        let mut light = Light::default();
        light.shadows.kind = ShadowType::Hard;
        let (shadow, tiles) = Shadow::fit(&light, &Reach::of(&scene), &scene.quality, TargetId(0), 512);
        assert!((shadow.spheres[3].w - 6232.2).abs() < 0.5, "{}", shadow.spheres[3].w);
        let bias = tiles[3].viewpoint.shadow_bias.unwrap();
        assert!((bias.x + 0.000_245_5).abs() < 1e-7 && bias.y == 1.0 && (bias.z - 0.2563).abs() < 1e-4, "{bias}");
    }

    #[test]
    fn the_default_scene_has_the_shadow_data_recorded_from_unity() {
        let data = Reach::of(&Scene::default()).shadow_data(1.0);
        assert!(data.abs_diff_eq(Vec4::new(0.0, 6.667, 0.0333, -2.667), 1e-3), "{data}");
    }
}
