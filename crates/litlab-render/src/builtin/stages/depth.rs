//! `_CameraDepthTexture` and `_CameraDepthNormalsTexture`.

use litlab_frame::{EngineError, TargetFormat};

use crate::binding::common::DEPTH_TEXTURE;
use crate::binding::inputs::Lighting;
use crate::builtin::keywords::SHADOWS_DEPTH;
use crate::builtin::table::DEPTH_NORMALS_TEXTURE;
use crate::keywords::Keywords;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared};
use crate::setup::SetupId;
use crate::stock::NEAREST;
use crate::view::Viewpoint;
use crate::workshop::Workshop;
use crate::world::Part;

const DEPTH_NORMALS_SHADER: &str = "Hidden/Internal-DepthNormalsTexture";

pub struct DepthStage<'a> {
    with_normals: bool,
    draws: Vec<(&'a Part<'a>, SetupId)>,
}

impl<'a> DepthStage<'a> {
    /// Depth alone is drawn with each part's `ShadowCaster` pass.
    pub fn request(shop: &mut Workshop, opaque: impl Iterator<Item = &'a Part<'a>>) -> Self {
        let draws = opaque.filter_map(|part| {
            Some((part, shop.setups.request(&part.material, part.material.caster()?, SHADOWS_DEPTH)))
        });
        Self { with_normals: false, draws: draws.collect() }
    }

    /// With normals, each part is drawn by the internal pass that has its `RenderType`.
    pub fn request_with_normals(shop: &mut Workshop, opaque: impl Iterator<Item = &'a Part<'a>>) -> Self {
        let replacement = shop.materials.internal(DEPTH_NORMALS_SHADER, &[]);
        let draws = opaque.filter_map(|part| {
            let render_type = part.material.render_type()?;
            let pass = replacement.passes().find(|pass| pass.pass.tags.is("RenderType", render_type))?;
            Some((part, shop.setups.request(&part.material, pass, Keywords::NONE)))
        });
        Self { with_normals: true, draws: draws.collect() }
    }

    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        let world = shop.world;
        let mut target = |name, format| recorder.add_target(world.screen_target(name, format));
        let (name, purpose, color, depth) = if self.with_normals {
            let color = target(DEPTH_NORMALS_TEXTURE, TargetFormat::Rgba8);
            let depth = target("depth for normals", TargetFormat::Depth);
            (DEPTH_NORMALS_TEXTURE, Purpose::DepthNormalsTexture, Some(color), depth)
        } else {
            (DEPTH_TEXTURE, Purpose::DepthTexture, None, target(DEPTH_TEXTURE, TargetFormat::Depth))
        };
        // The background faces the camera, at the far plane.
        recorder.begin_pass(color.and_then(|color| cleared(color, 0, [0.5, 0.5, 1.0, 1.0])), cleared(depth, 0, 0.0));
        recorder.look_from(Viewpoint::filling(world.scene.size, world.view));
        for &(part, setup) in &self.draws {
            shop.draw(recorder, setup, &Call::new(purpose, &part.shape, Lighting::of(world.sun)))?;
        }
        recorder.publish(name, color.unwrap_or(depth), NEAREST);
        Ok(())
    }
}
