//! Draws the depth of opaque objects, with or without their normals, before the camera draws anything.

use litlab_compiler::LightMode;
use litlab_frame::{EngineError, TargetFormat};

use super::objects::chosen;
use crate::binding::common::DEPTH_TEXTURE;
use crate::binding::inputs::Lighting;
use crate::keywords::Keywords;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared};
use crate::setup::SetupId;
use crate::stock::NEAREST;
use crate::urp::table::NORMALS_TEXTURE;
use crate::view::Viewpoint;
use crate::workshop::Workshop;
use crate::world::Part;

pub struct Prepass<'a> {
    with_normals: bool,
    draws: Vec<(&'a Part<'a>, SetupId)>,
}

impl<'a> Prepass<'a> {
    /// A part without a pass for it is missing from the textures.
    pub fn request(shop: &mut Workshop, parts: &[&'a Part<'a>], with_normals: bool) -> Self {
        use LightMode::{DepthNormals, DepthNormalsOnly, DepthOnly};
        let modes: &[_] = if with_normals { &[DepthNormals, DepthNormalsOnly] } else { &[DepthOnly] };
        let mut draws = Vec::new();
        for part in chosen(parts, true, shop.world.scene.urp.opaque_layers) {
            let passes = modes.iter().filter_map(|mode| part.material.first_pass(mode.name()));
            draws.extend(passes.map(|pass| (part, shop.setups.request(&part.material, pass, Keywords::NONE))));
        }
        Self { with_normals, draws }
    }

    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        let mut target = |name, format| recorder.add_target(shop.world.screen_target(name, format));
        let depth = target(DEPTH_TEXTURE, shop.depth_format());
        let normals = self.with_normals.then(|| target(NORMALS_TEXTURE, TargetFormat::Rgba16Float));
        recorder.begin_pass(normals.and_then(|normals| cleared(normals, 0, [0.0; 4])), cleared(depth, 0, 0.0));
        self.draw(shop, recorder, if self.with_normals { Purpose::NormalsTexture } else { Purpose::DepthTexture })?;
        recorder.publish(DEPTH_TEXTURE, depth, NEAREST);
        normals.into_iter().for_each(|normals| recorder.publish(NORMALS_TEXTURE, normals, NEAREST));
        Ok(())
    }

    /// Into the pass that is open.
    pub fn draw(&self, shop: &Workshop, recorder: &mut Recorder, purpose: Purpose) -> Result<(), EngineError> {
        recorder.look_from(Viewpoint::filling(shop.world.scene.size, shop.world.view));
        let call = |part: &'a Part| Call::new(purpose, &part.shape, Lighting::of(None));
        self.draws.iter().try_for_each(|&(part, setup)| shop.draw(recorder, setup, &call(part)))
    }
}
