//! Fits the cascades of a directional light's shadow to the camera, by Unity's "stable fit".

use glam::{Quat, Vec2, Vec3, Vec4};
use litlab_frame::Rect;
use litlab_scene::Projection;

use crate::binding::inputs::MAX_CASCADES;
use crate::view::Frustum;
use crate::world::World;

/// How far shadows reach, and where they fade out.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    camera: Frustum,
    distance: f32,
    /// How far in front of the camera the fade is centred, as a share of `distance`.
    center: f32,
}

/// A slice of the camera's frustum, and the smallest sphere around it.
#[derive(Clone, Copy, Debug)]
pub struct Cascade {
    pub near: f32,
    pub far: f32,
    pub center: Vec3,
    pub radius: f32,
}

impl Reach {
    pub fn of(&World { scene, camera, .. }: &World) -> Self {
        let narrowness = match scene.camera.projection {
            Projection::Perspective { fov } => 1.0 - fov / 180.0,
            Projection::Orthographic { .. } => 1.0,
        };
        let distance = scene.quality.shadow_distance.min(scene.camera.far);
        Self { camera, distance, center: 0.4 * narrowness }
    }

    pub fn is_empty(&self) -> bool {
        self.distance <= self.camera.near
    }

    /// `_LightShadowData`.
    pub fn shadow_data(&self, strength: f32) -> Vec4 {
        let distance = self.distance.max(self.camera.near);
        Vec4::new(1.0 - strength, self.camera.far / distance, 5.0 / distance, 5.0 * self.center - 4.0)
    }

    /// `unity_ShadowFadeCenterAndType`.
    pub fn fade_center(&self) -> Vec4 {
        (self.camera.position + self.camera.forward() * self.center * self.distance).extend(1.0)
    }

    pub fn cascades(&self, splits: &[f32]) -> Vec<Cascade> {
        // The frustum's corners leave the sphere of the fade before its centre does, so less depth needs covering.
        let (o, squared_edge) = (self.center, 1.0 + self.squared_spread());
        let shrink = (o + libm::sqrtf(o * o + squared_edge * (1.0 - 2.0 * o))) / squared_edge;
        let depth = |fraction: f32| self.camera.near + (self.distance - self.camera.near) * shrink * fraction;
        let splits = splits.iter().copied().take(MAX_CASCADES - 1);
        let (starts, ends) = (std::iter::once(0.0).chain(splits.clone()), splits.chain([1.0]));
        starts.zip(ends).map(|(start, end)| self.cascade(depth(start), depth(end))).collect()
    }

    /// How quickly the frustum's edges leave its axis, squared.
    fn squared_spread(&self) -> f32 {
        if self.camera.perspective { self.camera.half_size.length_squared() } else { 0.0 }
    }

    fn cascade(&self, near: f32, far: f32) -> Cascade {
        let depth = ((near + far) / 2.0 * (1.0 + self.squared_spread())).min(far);
        let radius = self.camera.half_size_at(far).extend(far - depth).length();
        Cascade { near, far, center: self.camera.position + self.camera.forward() * depth, radius }
    }
}

impl Cascade {
    /// The box that a light turned by `rotation` draws, and its place in a map of `size` that `count` cascades share,
    /// two to a row. It moves in whole texels, so that shadow edges keep still when the camera moves.
    pub fn tile(&self, rotation: Quat, index: usize, count: usize, size: u32) -> (Frustum, Rect) {
        let pixels = if count > 1 { size / 2 } else { size };
        // No filter is to reach a neighbour.
        let margin = if count > 1 { 10.0 / pixels as f32 } else { 0.0 };
        let [x, y] = [index % 2, index / 2].map(|place| place as u32 * pixels);
        let half_width = self.radius * (1.0 + margin);
        let texel = 2.0 * half_width / pixels as f32;
        let depth = 2.2 * self.radius + 30.0;
        let center = rotation.inverse() * self.center;
        let position = rotation * ((center.truncate() / texel).round() * texel).extend(center.z - depth / 2.0);
        let half_size = Vec2::splat(half_width);
        let light_box = Frustum { position, rotation, perspective: false, half_size, near: 0.0, far: depth };
        (light_box, Rect { x, y, width: pixels, height: pixels })
    }
}
