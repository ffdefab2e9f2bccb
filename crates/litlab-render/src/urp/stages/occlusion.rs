//! Screen-space ambient occlusion.

use litlab_frame::EngineError;
use litlab_scene::AmbientOcclusion;
use litlab_source::{Code, Diagnostic};

use crate::record::Recorder;
use crate::workshop::Workshop;

pub struct OcclusionStage;

impl OcclusionStage {
    pub fn request(shop: &mut Workshop, _settings: &AmbientOcclusion) -> Self {
        shop.materials.report(Diagnostic::warning(Code::Unsupported, "ambient occlusion is not drawn"));
        Self
    }

    /// Makes and publishes `table::OCCLUSION_TEXTURE`, from the camera's depth and, if the settings say so, its normals.
    pub fn record(&self, _shop: &Workshop, _recorder: &mut Recorder) -> Result<(), EngineError> {
        Ok(())
    }

    /// Multiplies the camera's picture, whose pass is open, by that texture.
    pub fn darken(&self, _shop: &Workshop, _recorder: &mut Recorder) -> Result<(), EngineError> {
        Ok(())
    }
}
