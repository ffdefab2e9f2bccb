//! How a light weakens with distance, wherever no texture says so.

use glam::{Vec3, Vec4};
use litlab_scene::LightKind;

use crate::lights::Lamp;

/// The k in the falloff 1 / (1 + k d²).
pub fn quadratic_falloff(lamp: &Lamp) -> f32 {
    if lamp.is_directional() { 0.0 } else { 25.0 / (lamp.light.range * lamp.light.range) }
}

/// The falloff by which lights are ranked and folded into spherical harmonics.
pub fn falloff_at(lamp: &Lamp, point: Vec3) -> f32 {
    1.0 / (1.0 + quadratic_falloff(lamp) * point.distance_squared(lamp.light.position))
}

/// An element of `unity_LightAtten`.
pub fn vertex_lit_attenuation(lamp: &Lamp) -> Vec4 {
    let (cone, edge) = match lamp.light.kind {
        LightKind::Spot => {
            let [outer, inner] = [2.0, 4.0].map(|part| libm::cosf(lamp.light.spot_angle.to_radians() / part));
            (outer, 1.0 / (inner - outer))
        }
        _ => (-1.0, 1.0),
    };
    let squared_range = if lamp.is_directional() { 0.0 } else { lamp.light.range * lamp.light.range };
    Vec4::new(cone, edge, quadratic_falloff(lamp), squared_range)
}
