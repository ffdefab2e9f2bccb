//! What the rules need to know of URP's settings.

use litlab_lint::UrpRenderer;
use litlab_scene::{AdditionalLights, Availability, DepthMode, Feature, RenderingPath, Urp};

pub(crate) fn urp_renderer(urp: &Urp) -> UrpRenderer {
    let wants_normals = |feature: &Feature| match feature {
        Feature::Occlusion(occlusion) => occlusion.from_normals,
        Feature::FullScreen(pass) => pass.needs_normals,
        Feature::RenderObjects(_) => false,
    };
    let forward_plus = urp.rendering == RenderingPath::ForwardPlus;
    UrpRenderer {
        forward_plus,
        main_shadows: urp.shadows.main,
        cascades: !urp.shadows.cascade_splits.is_empty(),
        additional_shadows: urp.shadows.additional
            && (forward_plus || urp.additional_lights == AdditionalLights::Pixel),
        depth_prepass: urp.depth_mode == DepthMode::Prepass && urp.depth_texture == Availability::On,
        normals_prepass: urp.features.iter().any(wants_normals),
        depth_priming: urp.depth_priming,
        lod_cross_fade: urp.lod_cross_fade,
    }
}
