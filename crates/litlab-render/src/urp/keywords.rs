//! The keywords that URP switches on.

use litlab_scene::{AdditionalLights, BakeMode, HarmonicsMode, MixedLighting, RenderingPath};

use crate::binding::inputs::LightList;
use crate::keywords::{Keywords, keywords, of_fog};
use crate::lights::{Lamp, mask_channel};
use crate::world::World;

keywords! {
    _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT
    _CASTING_PUNCTUAL_LIGHT_SHADOW _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHTS_VERTEX _FORWARD_PLUS _CLUSTER_LIGHT_LOOP
    _SCREEN_SPACE_OCCLUSION _LIGHT_COOKIES _LIGHT_LAYERS _REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION
    EVALUATE_SH_VERTEX EVALUATE_SH_MIXED SHADOWS_SHADOWMASK LIGHTMAP_SHADOW_MIXING _MIXED_LIGHTING_SUBTRACTIVE
}

/// Those that are on whatever is drawn.
pub fn of_frame(world: &World, lights: &LightList) -> Keywords {
    let urp = &world.scene.urp;
    let lamps = || lights.main.iter().chain(&lights.additional).map(|&light| world.lamp(light));
    let additional = match (urp.rendering, urp.additional_lights) {
        // URP 17.1 renamed it, and sets both.
        (RenderingPath::ForwardPlus, _) => _FORWARD_PLUS | _CLUSTER_LIGHT_LOOP,
        (_, AdditionalLights::Pixel) => _ADDITIONAL_LIGHTS,
        (_, AdditionalLights::Vertex) => _ADDITIONAL_LIGHTS_VERTEX,
        (_, AdditionalLights::Off) => Keywords::NONE,
    };
    let occludes = urp.occlusion().is_some_and(|settings| !settings.after_opaque);
    of_fog(world.scene.fog)
        | additional
        | of_mixed_lights(world, lamps())
        | _SCREEN_SPACE_OCCLUSION.when(occludes)
        | _LIGHT_COOKIES.when(urp.cookies && lamps().any(|lamp| lamp.cookie.is_some()))
        | _LIGHT_LAYERS.when(urp.light_layers)
        | _REFLECTION_PROBE_BLENDING.when(urp.probe_blending)
        | _REFLECTION_PROBE_BOX_PROJECTION.when(urp.box_projection)
        | EVALUATE_SH_VERTEX.when(urp.harmonics == HarmonicsMode::Vertex)
        | EVALUATE_SH_MIXED.when(urp.harmonics == HarmonicsMode::Mixed)
}

fn of_mixed_lights<'a>(World { scene, .. }: &World, mut lamps: impl Iterator<Item = &'a Lamp<'a>>) -> Keywords {
    let mixing = LIGHTMAP_SHADOW_MIXING;
    match scene.baked.mixed {
        _ if scene.baked.lightmaps.is_empty() => Keywords::NONE,
        MixedLighting::Subtractive => {
            (mixing | _MIXED_LIGHTING_SUBTRACTIVE).when(lamps.any(|lamp| lamp.light.mode == BakeMode::Mixed))
        }
        mode => (SHADOWS_SHADOWMASK | mixing.when(mode == MixedLighting::Shadowmask))
            .when(lamps.any(|lamp| mask_channel(lamp.light, scene).is_some())),
    }
}
