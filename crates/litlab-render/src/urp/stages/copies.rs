//! `_CameraDepthTexture` and `_CameraOpaqueTexture`, and other copies of what the camera has drawn.

use litlab_frame::{EngineError, Target, TargetFormat, TargetId};
use litlab_scene::Downsampling;

use crate::binding::common::DEPTH_TEXTURE;
use crate::plan::Purpose;
use crate::record::Recorder;
use crate::stock::{CLAMPED, NEAREST};
use crate::urp::blit::{self, Blit, SOURCE};
use crate::urp::table::OPAQUE_TEXTURE;
use crate::workshop::Workshop;

pub const COPY_SHADER: &str = "Hidden/Internal-Copy";

pub struct DepthCopy(Blit);

impl DepthCopy {
    pub fn request(shop: &mut Workshop) -> Self {
        Self(Blit::request(shop, blit::material(COPY_SHADER, &[]), "Depth"))
    }

    /// `depth` has one sample.
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder, depth: TargetId) -> Result<(), EngineError> {
        let target = shop.world.screen_target(DEPTH_TEXTURE, TargetFormat::Depth);
        let copy = self.0.fill(shop, recorder, Purpose::DepthTexture, target, &[(SOURCE, depth, NEAREST)])?;
        recorder.publish(DEPTH_TEXTURE, copy, NEAREST);
        Ok(())
    }
}

/// With what shrinks it, and by how much.
pub struct ColorCopy(Option<(Blit, u32)>);

impl ColorCopy {
    pub fn request(shop: &mut Workshop) -> Self {
        let shrinking = match shop.world.scene.urp.opaque_downsampling {
            Downsampling::None => None,
            Downsampling::Half => Some(("Color", 2)),
            Downsampling::Quarter => Some(("Color", 4)),
            Downsampling::QuarterBox => Some(("Box", 4)),
        };
        Self(shrinking.map(|(pass, divisor)| (Blit::request(shop, blit::material(COPY_SHADER, &[]), pass), divisor)))
    }

    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder, color: TargetId) -> Result<(), EngineError> {
        let whole = shop.world.screen_target(OPAQUE_TEXTURE, shop.world.color_format());
        let (copy, sampler) = match &self.0 {
            None => {
                let copy = recorder.add_target(whole);
                recorder.copy(color, copy);
                (copy, NEAREST)
            }
            Some((blit, divisor)) => {
                let small = Target { size: whole.size.map(|side| (side / divisor).max(1)), ..whole };
                let sources = [(SOURCE, recorder.resolved(color), CLAMPED)];
                (blit.fill(shop, recorder, Purpose::OpaqueTexture, small, &sources)?, CLAMPED)
            }
        };
        recorder.publish(OPAQUE_TEXTURE, copy, sampler);
        Ok(())
    }
}

/// Unity rounds each time that it draws into an R11G11B10 target. The engines have no such format, so this does it once.
pub struct Packing(Blit);

impl Packing {
    pub fn request(shop: &mut Workshop) -> Option<Self> {
        let scene = shop.world.scene;
        let is_packed = scene.camera.hdr && scene.urp.hdr_packed && !scene.urp.hdr_alpha;
        is_packed.then(|| Self(Blit::request(shop, blit::material(COPY_SHADER, &[]), "Packed")))
    }

    /// `source` has one sample. Returns the target that holds the result.
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder, source: TargetId) -> Result<TargetId, EngineError> {
        let result = Target { name: "packed".into(), ..recorder.target(source).clone() };
        self.0.fill(shop, recorder, Purpose::Packing, result, &[(SOURCE, source, NEAREST)])
    }
}
