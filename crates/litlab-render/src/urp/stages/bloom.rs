//! The pyramid of blurs that post-processing adds to the picture.

use litlab_frame::{EngineError, Target, TargetFormat, TargetId};
use litlab_scene::Bloom;

use crate::color::linear;
use crate::plan::Purpose;
use crate::record::Recorder;
use crate::stock::CLAMPED;
use crate::urp::blit::{self, Blit, SOURCE};
use crate::workshop::Workshop;

const SHADER: &str = "Hidden/litlab/Bloom";
const PASSES: [&str; 4] = ["Threshold", "Halve and blur across", "Blur upwards", "Mix with the smaller level"];
/// The level that a pass enlarges.
const GLOW: &str = "_LitlabGlow";

pub struct BloomStage {
    passes: [Blit; PASSES.len()],
    /// Of the largest level.
    size: [u32; 2],
    levels: u32,
}

impl BloomStage {
    pub fn request(shop: &mut Workshop, settings: &Bloom) -> Self {
        let material = blit::material(
            SHADER,
            &[
                ("_Threshold", &[linear(settings.threshold)]),
                ("_Brightest", &[settings.clamp]),
                ("_Spread", &[0.05 + 0.9 * settings.scatter]),
            ],
        );
        let material = blit::with_keywords(material, [("HIGH_QUALITY", settings.high_quality)]);
        let size = halved(shop.world.scene.size, if settings.quarter_size { 2 } else { 1 });
        let fitting = size[0].max(size[1]).ilog2().saturating_sub(1).saturating_sub(settings.skipped_levels);
        let levels = fitting.min(settings.max_levels).max(1);
        Self { passes: PASSES.map(|pass| Blit::request(shop, material.clone(), pass)), size, levels }
    }

    /// Publishes the glow of a picture as [`GLOW`].
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder, picture: TargetId) -> Result<(), EngineError> {
        let [threshold, across, upwards, mix] = &self.passes;
        let mut fill = |pass: &Blit, stage: &str, level: u32, sources: &[_]| {
            let target = shop.world.screen_target(format!("bloom {level}{stage}"), TargetFormat::Rgba16Float);
            pass.fill(shop, recorder, Purpose::Bloom, Target { size: halved(self.size, level), ..target }, sources)
        };
        let mut glow = fill(threshold, "", 0, &[(SOURCE, picture, CLAMPED)])?;
        let mut larger = Vec::new();
        for level in 1..self.levels {
            larger.push((level - 1, glow));
            let wide = fill(across, ", across", level, &[(SOURCE, glow, CLAMPED)])?;
            glow = fill(upwards, "", level, &[(SOURCE, wide, CLAMPED)])?;
        }
        for (level, own) in larger.into_iter().rev() {
            glow = fill(mix, ", mixed", level, &[(SOURCE, own, CLAMPED), (GLOW, glow, CLAMPED)])?;
        }
        recorder.publish(GLOW, glow, CLAMPED);
        Ok(())
    }
}

fn halved(size: [u32; 2], times: u32) -> [u32; 2] {
    size.map(|side| (side >> times).max(1))
}
