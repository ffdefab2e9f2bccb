//! The words that are offered in a shader for URP.

use litlab_compiler::library;

use crate::item::{Item, Kind};

#[rustfmt::skip]
const LIGHT_MODES: &[(&str, &str)] = &[
    ("UniversalForward", "Draws the object, with all its lights."),
    ("UniversalForwardOnly", "The same, and under a deferred renderer too."),
    ("SRPDefaultUnlit", "Drawn before those two. A pass without the tag has this mode."),
    ("ShadowCaster", "Draws the object into the shadow maps."),
    ("DepthOnly", "Draws its depth, where the renderer has a prepass."),
    ("DepthNormals", "Draws its depth and normals, for SSAO and other features."),
    ("DepthNormalsOnly", "The same, beside a `UniversalForwardOnly` pass."),
    ("UniversalGBuffer", "For the deferred renderer."),
    ("Universal2D", "For the 2D renderer."),
    ("MotionVectors", "Draws how far each pixel has moved."),
    ("Meta", "Gives albedo and emission to the lightmapper."),
];

#[rustfmt::skip]
const KEYWORDS: &[(&str, &str)] = &[
    ("_MAIN_LIGHT_SHADOWS", "The main light has shadows, with one cascade."),
    ("_MAIN_LIGHT_SHADOWS_CASCADE", "The main light has shadows, with several cascades."),
    ("_MAIN_LIGHT_SHADOWS_SCREEN", "The main light's shadows come from the Screen Space Shadows feature."),
    ("_ADDITIONAL_LIGHTS", "Under Forward, additional lights are per pixel."),
    ("_ADDITIONAL_LIGHTS_VERTEX", "Under Forward, additional lights are per vertex."),
    ("_ADDITIONAL_LIGHT_SHADOWS", "Point and spot lights may have shadows."),
    ("_FORWARD_PLUS", "The renderer is Forward+, from URP 14."),
    ("_CLUSTER_LIGHT_LOOP", "The renderer is Forward+, from URP 17.1."),
    ("_SHADOWS_SOFT", "Some light has soft shadows."),
    ("_CASTING_PUNCTUAL_LIGHT_SHADOW", "The caster is drawn for a point or spot light."),
    ("_SCREEN_SPACE_OCCLUSION", "SSAO is to be read by the shader."),
    ("_LIGHT_COOKIES", "Some light has a cookie."),
    ("_LIGHT_LAYERS", "Lights shine only on their rendering layers."),
    ("_REFLECTION_PROBE_BLENDING", "Two reflection probes are blended."),
    ("_REFLECTION_PROBE_BOX_PROJECTION", "Reflection probes may be projected onto their boxes."),
    ("EVALUATE_SH_VERTEX", "Ambient light is worked out per vertex."),
    ("EVALUATE_SH_MIXED", "Ambient light is worked out partly per vertex."),
    ("LIGHTMAP_ON", "The object has a lightmap."),
    ("DIRLIGHTMAP_COMBINED", "Its lightmap is directional."),
    ("LIGHTMAP_SHADOW_MIXING", "Baked shadows are mixed with real-time ones."),
    ("SHADOWS_SHADOWMASK", "The object has a shadow mask."),
];

pub const PRAGMAS: &str = "vertex fragment target multi_compile multi_compile_local multi_compile_vertex \
    multi_compile_fragment shader_feature shader_feature_local shader_feature_local_vertex \
    shader_feature_local_fragment multi_compile_fog multi_compile_instancing skip_variants only_renderers \
    exclude_renderers";

fn described(words: &[(&str, &str)]) -> Vec<Item> {
    words.iter().map(|(name, documentation)| Item::word(name, Kind::Value, documentation)).collect()
}

pub fn light_modes() -> Vec<Item> {
    described(LIGHT_MODES)
}

/// Those that the pipeline sets.
pub fn keywords() -> Vec<Item> {
    described(KEYWORDS)
}

/// Whether only litlab has a file or a shader, so that it would not be found in Unity.
pub fn is_private(path: &str) -> bool {
    path.split('/').any(library::is_private)
}

pub fn include_names() -> impl Iterator<Item = &'static str> {
    library::include_names().filter(|name| name.starts_with("Packages/") && !is_private(name))
}
