//! Bloom, the vignette, colour grading and tonemapping.

use litlab_frame::{EngineError, TargetId};
use litlab_scene::PostProcessing;
use litlab_source::{Code, Diagnostic};

use crate::record::Recorder;
use crate::workshop::Workshop;

pub struct PostStage;

impl PostStage {
    pub fn request(shop: &mut Workshop, _settings: &PostProcessing) -> Self {
        shop.materials.report(Diagnostic::warning(Code::Unsupported, "post-processing is not drawn"));
        Self
    }

    /// `source` has one sample. Returns the target that holds the result, in the same format.
    pub fn record(
        &self,
        _shop: &Workshop,
        _recorder: &mut Recorder,
        source: TargetId,
    ) -> Result<TargetId, EngineError> {
        Ok(source)
    }
}
