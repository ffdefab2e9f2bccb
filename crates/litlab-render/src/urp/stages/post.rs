//! Bloom, the vignette, colour grading and tonemapping. The formulas are in the shaders; this gives them their numbers.

use glam::{Vec2, Vec3};
use litlab_frame::{EngineError, Target, TargetFormat, TargetId};
use litlab_scene::{Bloom, Material, PostProcessing, Tonemapping};

use super::bloom::BloomStage;
use crate::color::linear_rgb;
use crate::plan::Purpose;
use crate::record::Recorder;
use crate::stock::CLAMPED;
use crate::urp::blit::{self, Blit, SOURCE};
use crate::workshop::Workshop;

const GRADING_SHADER: &str = "Hidden/litlab/Grading";
const POST_SHADER: &str = "Hidden/litlab/PostProcessing";
const COLOR_TABLE: &str = "_LitlabColorTable";
/// 32 slices in a row.
const TABLE_SIZE: [u32; 2] = [32 * 32, 32];

pub struct PostStage {
    bloom: Option<BloomStage>,
    grading: Blit,
    finish: Blit,
}

impl PostStage {
    pub fn request(shop: &mut Workshop, settings: &PostProcessing) -> Self {
        Self {
            bloom: (settings.bloom.intensity > 0.0).then(|| BloomStage::request(shop, &settings.bloom)),
            grading: Blit::request(shop, grading(settings), "Colour table"),
            finish: Blit::request(shop, finish(settings, shop.world.scene.size), "Post-processing"),
        }
    }

    /// `source` has one sample. Returns the target that holds the result, in the same format.
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder, source: TargetId) -> Result<TargetId, EngineError> {
        self.bloom.iter().try_for_each(|bloom| bloom.record(shop, recorder, source))?;
        let table = Target { size: TABLE_SIZE, ..shop.world.screen_target("colour table", TargetFormat::Rgba16Float) };
        let table = self.grading.fill(shop, recorder, Purpose::ColorTable, table, &[])?;
        let result = Target { name: "post-processed".into(), ..recorder.target(source).clone() };
        let sources = [(SOURCE, source, CLAMPED), (COLOR_TABLE, table, CLAMPED)];
        self.finish.fill(shop, recorder, Purpose::PostProcessing, result, &sources)
    }
}

fn tonemap_keywords(settings: &PostProcessing, is_applied: bool) -> [(&'static str, bool); 3] {
    [
        ("HDR_GRADING", settings.hdr_grading),
        ("NEUTRAL", is_applied && settings.tonemapping == Tonemapping::Neutral),
        ("ACES", is_applied && settings.tonemapping == Tonemapping::Aces),
    ]
}

fn grading(settings: &PostProcessing) -> Material {
    let PostProcessing { adjustments, white_balance, .. } = settings;
    let material = blit::material(
        GRADING_SHADER,
        &[
            ("_Balance", &[white_balance.temperature, white_balance.tint, 0.0, 0.0]),
            ("_Contrast", &[1.0 + adjustments.contrast / 100.0]),
            ("_Filter", &linear_rgb(adjustments.filter).extend(1.0).to_array()),
            ("_HueShift", &[adjustments.hue_shift / 360.0]),
            ("_Saturation", &[1.0 + adjustments.saturation / 100.0]),
        ],
    );
    blit::with_keywords(material, tonemap_keywords(settings, settings.hdr_grading))
}

fn finish(settings: &PostProcessing, [width, height]: [u32; 2]) -> Material {
    let PostProcessing { bloom, vignette, adjustments, .. } = settings;
    let aspect = if vignette.rounded { width as f32 / height as f32 } else { 1.0 };
    let scale = 3.0 * vignette.intensity * Vec2::new(aspect, 1.0);
    let material = blit::material(
        POST_SHADER,
        &[
            ("_GlowTint", &glow_tint(bloom).extend(0.0).to_array()),
            ("_VignetteShape", &[vignette.center.x, vignette.center.y, scale.x, scale.y]),
            // Unity does not make this colour linear.
            ("_VignetteColor", &vignette.color.with_w(5.0 * vignette.smoothness).to_array()),
            ("_Exposure", &[libm::exp2f(adjustments.exposure)]),
        ],
    );
    let effects = [
        ("BLOOM", bloom.intensity > 0.0),
        ("HIGH_QUALITY", bloom.high_quality),
        ("VIGNETTE", vignette.intensity > 0.0),
    ];
    blit::with_keywords(material, effects.into_iter().chain(tonemap_keywords(settings, !settings.hdr_grading)))
}

/// The tint gives only a hue: the luminance is the intensity.
fn glow_tint(bloom: &Bloom) -> Vec3 {
    let tint = linear_rgb(bloom.tint);
    let luminance = tint.dot(Vec3::new(0.212_672_9, 0.715_152_2, 0.072_175));
    bloom.intensity * if luminance > 0.0 { tint / luminance } else { Vec3::ONE }
}
