//! What follows from a light for every object alike: its colour, its matrix and its reach.

use glam::{Mat4, Vec3, Vec4};
use litlab_frame::{Dimension, Rect};
use litlab_scene::{Bounds, ColorSpace, Light, LightKind, Scene, Texture};
use litlab_source::{Code, Diagnostic};

use crate::color::{color_in, linear_rgb};
use crate::regions::Region;
use crate::view::{Frustum, Planes, View, tan_half};

pub struct Lamp<'a> {
    pub light: &'a Light,
    /// With its intensity, in the project's colour space.
    pub color: Vec4,
    /// The same in linear light, which spherical harmonics take in either colour space.
    pub linear_color: Vec3,
    /// The way it shines.
    pub forward: Vec3,
    pub world_to_light: Mat4,
    /// Its cookie, if that has the right shape.
    pub cookie: Option<&'a Texture>,
    /// The pixels that it can reach, if any.
    pub screen_rect: Option<Rect>,
    /// A spot light's pyramid.
    pyramid: Planes,
    /// The box around all that it reaches.
    pub region: Region,
}

impl<'a> Lamp<'a> {
    pub fn new(light: &'a Light, scene: &Scene, camera: &View, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let (color, linear_color) = colors(light, scene);
        let frustum = spot_frustum(light, 0.0);
        Self {
            light,
            color,
            linear_color,
            forward: frustum.forward(),
            world_to_light: local_to_light(light) * frustum.world_to_local(),
            cookie: usable_cookie(light, diagnostics),
            screen_rect: screen_rect(light, camera, scene.size),
            pyramid: frustum.planes(),
            region: match light.kind {
                LightKind::Directional => Region::EVERYWHERE,
                LightKind::Point => Region::around([light.position - light.range, light.position + light.range]),
                LightKind::Spot => Region::around(frustum.corners_at(light.range).into_iter().chain([light.position])),
            },
        }
    }

    pub fn is_directional(&self) -> bool {
        self.light.kind == LightKind::Directional
    }

    /// For a directional light, the direction towards it, with a w of 0.
    pub fn position(&self) -> Vec4 {
        if self.is_directional() { (-self.forward).extend(0.0) } else { self.light.position.extend(1.0) }
    }

    pub fn direction_from(&self, point: Vec3) -> Vec3 {
        if self.is_directional() { -self.forward } else { (self.light.position - point).normalize_or_zero() }
    }

    /// The k in the falloff 1 / (1 + k d²).
    pub fn quadratic_falloff(&self) -> f32 {
        if self.is_directional() { 0.0 } else { 25.0 / (self.light.range * self.light.range) }
    }

    /// The falloff by which lights are ranked and folded into spherical harmonics.
    pub fn falloff_at(&self, point: Vec3) -> f32 {
        1.0 / (1.0 + self.quadratic_falloff() * point.distance_squared(self.light.position))
    }

    pub fn lights_layer(&self, layer: u8) -> bool {
        mask_has(self.light.culling_mask, layer)
    }

    pub fn reaches(&self, bounds: &Bounds) -> bool {
        match self.light.kind {
            _ if !self.region.touches(bounds) => false,
            LightKind::Directional => true,
            LightKind::Spot => self.light.range > 0.0 && self.pyramid.touch(bounds),
            LightKind::Point => {
                let gap = ((self.light.position - bounds.center).abs() - bounds.extents).max(Vec3::ZERO);
                gap.length() < self.light.range
            }
        }
    }
}

pub fn mask_has(mask: u32, layer: u8) -> bool {
    mask.checked_shr(layer.into()).is_some_and(|bits| bits & 1 == 1)
}

pub fn spot_frustum(light: &Light, near: f32) -> Frustum {
    let Light { position, rotation, range: far, .. } = *light;
    let half_size = glam::Vec2::splat(tan_half(light.spot_angle));
    Frustum { position, rotation, perspective: true, half_size, near, far }
}

fn colors(light: &Light, scene: &Scene) -> (Vec4, Vec3) {
    let scaled = light.color * light.intensity;
    if scene.quality.linear_light_intensity && scene.color_space == ColorSpace::Linear {
        let linear = linear_rgb(light.color) * light.intensity;
        return (linear.extend(scaled.w), linear);
    }
    (color_in(scene.color_space, scaled), linear_rgb(scaled))
}

fn local_to_light(light: &Light) -> Mat4 {
    let mut matrix = Mat4::from_scale(Vec3::splat(1.0 / light.range));
    match light.kind {
        LightKind::Point => {}
        LightKind::Spot => matrix.set_row(3, Vec4::Z * 2.0 * tan_half(light.spot_angle) / light.range),
        LightKind::Directional => {
            let scale = Mat4::from_scale(Vec3::splat(1.0 / light.cookie_size));
            matrix = Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0)) * scale;
        }
    }
    matrix
}

fn usable_cookie<'a>(light: &'a Light, diagnostics: &mut Vec<Diagnostic>) -> Option<&'a Texture> {
    let cookie = light.cookie.as_ref()?;
    let (dimension, shape) = match light.kind {
        LightKind::Point => (Dimension::Cube, "a cubemap"),
        _ => (Dimension::D2, "a 2D texture"),
    };
    if cookie.data.dimension != dimension {
        let message = format!("the cookie `{}` is ignored: light `{}` needs {shape}", cookie.name, light.name);
        diagnostics.push(Diagnostic::warning(Code::TextureDimension, message));
        return None;
    }
    Some(cookie)
}

fn screen_rect(light: &Light, camera: &View, size: [u32; 2]) -> Option<Rect> {
    match light.kind {
        LightKind::Directional => Some(Rect::of_size(size)),
        LightKind::Spot => {
            let [a, b, c, d] = spot_frustum(light, 0.0).corners_at(light.range);
            camera.screen_rect(&[light.position, a, b, c, d], size)
        }
        LightKind::Point => {
            // The box around the sphere is turned to face the camera, where it is tightest.
            let corners: [Vec3; 8] = std::array::from_fn(|corner| {
                let signs = [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
                light.position + camera.view_to_world.transform_vector3(Vec3::from(signs) * light.range)
            });
            camera.screen_rect(&corners, size)
        }
    }
}
