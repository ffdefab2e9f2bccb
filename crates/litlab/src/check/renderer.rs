//! What the rules need to know of URP's settings.

use litlab_lint::UrpRenderer;
use litlab_scene::{Availability, DepthMode, RenderingPath, Urp};

pub(crate) fn urp_renderer(urp: &Urp) -> UrpRenderer {
    UrpRenderer {
        forward_plus: urp.rendering == RenderingPath::ForwardPlus,
        main_shadows: urp.shadows.main,
        cascades: !urp.shadows.cascade_splits.is_empty(),
        additional_shadows: urp.allows_additional_shadows(),
        depth_prepass: urp.depth_mode == DepthMode::Prepass && urp.depth_texture == Availability::On,
        normals_prepass: urp.wants_normals(),
        depth_priming: urp.depth_priming,
        lod_cross_fade: urp.lod_cross_fade,
    }
}
