//! The keywords that the Built-in pipeline switches on.

use litlab_scene::{LightKind, ShadowType};

use crate::keywords::{Keywords, keywords};
pub use crate::keywords::{of_fog, of_lightmap};
use crate::lights::{Lamp, Remainder};

keywords! {
    DIRECTIONAL DIRECTIONAL_COOKIE POINT POINT_COOKIE SPOT LIGHTPROBE_SH VERTEXLIGHT_ON
    SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE SHADOWS_SOFT SHADOWS_SHADOWMASK LIGHTMAP_SHADOW_MIXING
}

/// For the light's add pass.
pub fn of_light(lamp: &Lamp) -> Keywords {
    match (lamp.light.kind, lamp.cookie) {
        (LightKind::Directional, None) => DIRECTIONAL,
        (LightKind::Directional, Some(_)) => DIRECTIONAL_COOKIE,
        (LightKind::Point, None) => POINT,
        (LightKind::Point, Some(_)) => POINT_COOKIE,
        (LightKind::Spot, _) => SPOT,
    }
}

pub fn of_shadow_map(lamp: &Lamp) -> Keywords {
    if lamp.light.kind == LightKind::Point { SHADOWS_CUBE } else { SHADOWS_DEPTH }
}

pub fn of_shadow_filter(shadows: ShadowType) -> Keywords {
    if shadows == ShadowType::Soft { SHADOWS_SOFT } else { Keywords::NONE }
}

/// For the pass that draws a mixed light on an object with a lightmap.
pub fn of_mixing(remainder: Remainder) -> Keywords {
    match remainder {
        Remainder::Masked { distant: true } => SHADOWS_SHADOWMASK,
        Remainder::Masked { distant: false } => SHADOWS_SHADOWMASK | LIGHTMAP_SHADOW_MIXING,
        Remainder::Shadows => LIGHTMAP_SHADOW_MIXING,
        Remainder::Direct | Remainder::Nothing => Keywords::NONE,
    }
}
