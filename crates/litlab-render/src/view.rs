//! What a camera or a light sees, and the matrices that go with it.

use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use litlab_frame::Rect;
use litlab_scene::{Bounds, Camera, Projection};

/// The volume in front of a camera or a light, which looks along its +Z.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    pub position: Vec3,
    pub rotation: Quat,
    pub perspective: bool,
    /// Half the width and height; with `perspective`, at a distance of 1.
    pub half_size: Vec2,
    pub near: f32,
    pub far: f32,
}

/// The tangent of half an angle in degrees.
pub fn tan_half(degrees: f32) -> f32 {
    libm::tanf(degrees.to_radians() / 2.0)
}

impl Frustum {
    pub fn of_camera(camera: &Camera, [width, height]: [u32; 2]) -> Self {
        let (perspective, half_height) = match camera.projection {
            Projection::Perspective { fov } => (true, tan_half(fov)),
            Projection::Orthographic { size } => (false, size),
        };
        let half_size = Vec2::new(half_height * width as f32 / height as f32, half_height);
        let Camera { position, rotation, near, far, .. } = *camera;
        Self { position, rotation, perspective, half_size, near, far }
    }

    /// One of +X, -X, +Y, -Y, +Z, -Z, turned as Direct3D stores that face.
    pub fn of_cube_face(face: u8, position: Vec3, near: f32, far: f32) -> Self {
        let (forward, up) = [
            (Vec3::X, Vec3::Y),
            (Vec3::NEG_X, Vec3::Y),
            (Vec3::Y, Vec3::NEG_Z),
            (Vec3::NEG_Y, Vec3::Z),
            (Vec3::Z, Vec3::Y),
            (Vec3::NEG_Z, Vec3::Y),
        ][usize::from(face)];
        let rotation = Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward));
        Self { position, rotation, perspective: true, half_size: Vec2::ONE, near, far }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    pub fn local_to_world(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    pub fn world_to_local(&self) -> Mat4 {
        Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.position)
    }

    pub fn half_size_at(&self, depth: f32) -> Vec2 {
        if self.perspective { self.half_size * depth } else { self.half_size }
    }

    pub fn corners_at(&self, depth: f32) -> [Vec3; 4] {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
            .map(|side| self.position + self.rotation * (self.half_size_at(depth) * Vec2::from(side)).extend(depth))
    }

    pub fn planes(&self) -> Planes {
        let plane = |normal: Vec3, distance: f32| {
            let normal = self.rotation * normal.normalize();
            normal.extend(distance - normal.dot(self.position))
        };
        let side = |inward: Vec3, half: f32| {
            if self.perspective { plane(inward + Vec3::Z * half, 0.0) } else { plane(inward, half) }
        };
        let Vec2 { x, y } = self.half_size;
        let (near, far) = (plane(Vec3::Z, -self.near), plane(Vec3::NEG_Z, self.far));
        Planes([side(Vec3::X, x), side(Vec3::NEG_X, x), side(Vec3::Y, y), side(Vec3::NEG_Y, y), near, far])
    }

    /// From view space to OpenGL's clip space, where z runs from -1 at the near plane to 1.
    pub fn opengl_projection(&self) -> Mat4 {
        let (n, f) = (self.near, self.far);
        let depth = if self.perspective { (f + n, 2.0 * f * n) } else { (2.0, f + n) };
        self.projection(1.0, Vec2::from(depth) / (n - f))
    }

    /// For drawing to a 2D target, whose row 0 is then the bottom of the picture.
    pub fn view(&self) -> View {
        self.view_with_y(-1.0)
    }

    /// For drawing to the face of a cube, whose row 0 is the top.
    pub fn cube_view(&self) -> View {
        self.view_with_y(1.0)
    }

    fn view_with_y(&self, y_sign: f32) -> View {
        let (n, f) = (self.near, self.far);
        let reversed_depth = Vec2::new(1.0, f) * if self.perspective { n } else { 1.0 } / (f - n);
        let mirror = Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0));
        let (world_to_view, projection) = (mirror * self.world_to_local(), self.projection(y_sign, reversed_depth));
        View {
            world_to_view,
            view_to_world: self.local_to_world() * mirror,
            projection,
            world_to_clip: projection * world_to_view,
        }
    }

    /// `depth` is the scale and the offset that make clip z of view z.
    fn projection(&self, y_sign: f32, depth: Vec2) -> Mat4 {
        let w = if self.perspective { Vec4::NEG_Z } else { Vec4::W };
        let (x, y) = (Vec4::X / self.half_size.x, Vec4::Y * y_sign / self.half_size.y);
        Mat4::from_cols(x, y, Vec4::new(0.0, 0.0, depth.x, depth.y), w).transpose()
    }
}

/// Left, right, bottom, top, near and far, with their normals pointing inward.
#[derive(Clone, Copy, Debug)]
pub struct Planes(pub [Vec4; 6]);

impl Planes {
    /// Errs towards yes near the frustum's edges.
    pub fn touch(&self, bounds: &Bounds) -> bool {
        let outside =
            |plane: &Vec4| plane.dot(bounds.center.extend(1.0)) + plane.truncate().abs().dot(bounds.extents) < 0.0;
        !self.0.iter().any(outside)
    }

    #[must_use]
    pub fn without_near(mut self) -> Self {
        self.0[4] = Vec4::W;
        self
    }
}

/// The matrices of one point of view, with reversed Z.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub world_to_view: Mat4,
    pub view_to_world: Mat4,
    pub projection: Mat4,
    pub world_to_clip: Mat4,
}

impl View {
    /// What `Graphics.Blit` draws with: the unit square fills the target.
    pub fn for_blit() -> Self {
        let scale = Mat4::from_scale(Vec3::new(2.0, -2.0, 1.0 / 101.0));
        let projection = Mat4::from_translation(Vec3::new(-1.0, 1.0, 100.0 / 101.0)) * scale;
        Self { world_to_view: Mat4::IDENTITY, view_to_world: Mat4::IDENTITY, projection, world_to_clip: projection }
    }

    /// Whether y is negated, which turns the winding round as well.
    pub fn is_flipped(&self) -> bool {
        self.projection.y_axis.y < 0.0
    }

    /// Gives everything `distance` away a depth just short of the far plane's, and clips nothing as too far.
    #[must_use]
    pub fn with_farthest_depth(mut self, distance: f32) -> Self {
        self.projection.set_row(2, Vec4::W * distance * 1e-10);
        self.world_to_clip = self.projection * self.world_to_view;
        self
    }

    /// From the world to the texture coordinates and depth of a target, of which `tile` was drawn with this view.
    pub fn world_to_texture(&self, tile: Rect, target_size: u32) -> Mat4 {
        let half = Vec2::new(tile.width as f32, tile.height as f32) / (2 * target_size) as f32;
        let center = Vec2::new(tile.x as f32, tile.y as f32) / target_size as f32 + half;
        let scale = Mat4::from_scale(Vec3::new(half.x, -half.y, 1.0));
        Mat4::from_translation(center.extend(0.0)) * scale * self.world_to_clip
    }

    /// The pixels that the convex hull of `points` may cover, if any.
    pub fn screen_rect(&self, points: &[Vec3], size: [u32; 2]) -> Option<Rect> {
        let (mut min, mut max, mut behind) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
        for point in points {
            let clip = self.world_to_clip * point.extend(1.0);
            let uv = Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5;
            (min, max) = (min.min(uv), max.max(uv));
            behind += usize::from(clip.w <= 0.0);
        }
        if behind == points.len() {
            return None;
        }
        if behind > 0 || !min.is_finite() || !max.is_finite() {
            return Some(Rect::of_size(size));
        }
        let pixels = |uv: Vec2| uv.clamp(Vec2::ZERO, Vec2::ONE) * Vec2::new(size[0] as f32, size[1] as f32);
        let (min, max) = (pixels(min).floor(), pixels(max).ceil());
        let (width, height) = ((max.x - min.x) as u32, (max.y - min.y) as u32);
        (width > 0 && height > 0).then_some(Rect { x: min.x as u32, y: min.y as u32, width, height })
    }
}

/// A view, and the part of a target that it is drawn into.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub view: View,
    pub viewport: Rect,
    /// How a shadow caster's program is to move its vertices. Zero unless a shadow map is drawn.
    pub shadow_bias: Vec4,
    /// The rasteriser pushes everything away by this many depth slopes, and this many depth units.
    pub raster_bias: [f32; 2],
    /// Whether what is drawn from here is URP's stage of opaque objects.
    pub draws_opaque: bool,
}

impl Viewpoint {
    pub fn filling(size: [u32; 2], view: View) -> Self {
        Self::casting(view, Rect::of_size(size), Vec4::ZERO, [0.0; 2])
    }

    pub fn casting(view: View, viewport: Rect, shadow_bias: Vec4, raster_bias: [f32; 2]) -> Self {
        Self { view, viewport, shadow_bias, raster_bias, draws_opaque: false }
    }
}

/// The axis-aligned box around a transformed one.
pub fn transform_bounds(bounds: &Bounds, transform: &Mat4) -> Bounds {
    let center = transform.transform_point3(bounds.center);
    Bounds { center, extents: Mat3::from_mat4(*transform).abs() * bounds.extents }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frustum(perspective: bool) -> Frustum {
        let (position, rotation) = (Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_y(0.7));
        Frustum { position, rotation, perspective, half_size: Vec2::new(0.8, 0.5), near: 0.5, far: 20.0 }
    }

    #[test]
    fn corners_land_on_the_corners_of_clip_space() {
        for frustum in [frustum(true), frustum(false)] {
            let view = frustum.view();
            let opengl = frustum.opengl_projection() * view.world_to_view;
            for (depth, reversed, plain) in [(frustum.near, 1.0, -1.0), (frustum.far, 0.0, 1.0)] {
                let top_right = frustum.corners_at(depth)[2];
                assert!(view.world_to_clip.project_point3(top_right).abs_diff_eq(Vec3::new(1.0, -1.0, reversed), 1e-4));
                assert!(opengl.project_point3(top_right).abs_diff_eq(Vec3::new(1.0, 1.0, plain), 1e-4));
            }
        }
    }

    #[test]
    fn planes_keep_what_is_inside_and_drop_what_is_beside() {
        for frustum in [frustum(true), frustum(false)] {
            let touches = |local: Vec3| {
                let center = frustum.local_to_world().transform_point3(local);
                frustum.planes().touch(&Bounds { center, extents: Vec3::splat(0.01) })
            };
            let edge = frustum.half_size_at(4.0);
            assert!(touches((edge * 0.9).extend(4.0)) && touches((edge * -0.9).extend(4.0)));
            assert!(!touches(Vec3::new(edge.x * 1.1, 0.0, 4.0)) && !touches(Vec3::new(0.0, edge.y * -1.1, 4.0)));
            assert!(!touches(Vec3::Z * 0.4) && !touches(Vec3::Z * 21.0));
        }
    }
}
