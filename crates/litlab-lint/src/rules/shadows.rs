//! What the rules about shadows share.

use litlab_source::Location;

use crate::flow::urp::{MAIN_LIGHT, STOCK_LIGHTING};
use crate::program::Program;

const DECLARING: &[&str] = &["SHADOW_COORDS", "UNITY_SHADOW_COORDS", "LIGHTING_COORDS", "UNITY_LIGHTING_COORDS"];
const READING: &[&str] =
    &["SHADOW_ATTENUATION", "UNITY_SHADOW_ATTENUATION", "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION"];

/// URP's keywords for the main light's shadows: with one cascade, with several, and from the screen.
pub const MAIN: [&str; 3] = ["_MAIN_LIGHT_SHADOWS", "_MAIN_LIGHT_SHADOWS_CASCADE", "_MAIN_LIGHT_SHADOWS_SCREEN"];
pub const ADDITIONAL: &str = "_ADDITIONAL_LIGHT_SHADOWS";

/// What gives the place in the main light's shadow map.
pub const MAIN_COORDINATE: &[&str] = &["TransformWorldToShadowCoord", "GetShadowCoord"];
/// What reads a shadow, apart from the overloads that give a `Light`.
pub const MAIN_SAMPLERS: &[&str] = &["MainLightRealtimeShadow", "MainLightShadow"];
pub const ADDITIONAL_SAMPLERS: &[&str] = &["AdditionalLightRealtimeShadow", "AdditionalLightShadow"];

/// Whether URP's main shadows are on in some variant.
pub fn has_main_keyword(program: &Program) -> bool {
    MAIN.iter().chain(&["MAIN_LIGHT_CALCULATE_SHADOWS"]).any(|keyword| program.has_keyword(keyword))
}

/// Whether any variant may read the shadow of a `Light`.
pub fn may_use_shadow(program: &Program) -> bool {
    program.mentions(&["shadowAttenuation", "LightingPhysicallyBased", "CalculateBlinnPhong"])
}

/// The call by which a pass of URP asks for the main light's shadow.
pub fn main_call<'a>(program: &Program<'a>) -> Option<(&'a str, Location)> {
    let of_stock = || program.first_call(MAIN_COORDINATE, ..).and_then(|_| program.first_call(STOCK_LIGHTING, ..));
    program
        .first_call(&[MAIN_LIGHT], 1..)
        .filter(|_| may_use_shadow(program))
        .or_else(|| program.first_call(MAIN_SAMPLERS, ..))
        .or_else(of_stock)
}

/// The macro that declares the shadow coordinate, if an opaque pass goes on to read a shadow.
pub fn coordinate(program: &Program) -> Option<Location> {
    let reads = program.macro_uses(READING).any(|(code, span)| code.runs(span));
    let (code, span) = program.macro_uses(DECLARING).next()?;
    (reads && program.subject.is_opaque).then(|| code.locate(span))
}
