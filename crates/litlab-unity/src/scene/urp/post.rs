//! From the values of volume components to post-processing.

use glam::{Vec2Swizzles, Vec4, Vec4Swizzles};
use litlab_scene::{Bloom, ColorAdjustments, PostProcessing, Tonemapping, Vignette, WhiteBalance};

use super::asset::PipelineAsset;
use super::choice;
use super::volumes::{Component, Stack};
use crate::import::Importer;
use crate::serialized::{Script, Value};

/// What a half float holds.
const MOST_LIGHT: f32 = 65504.0;
const MOST_BLOOM_LEVELS: f32 = 16.0;

pub fn read(stack: &Stack, importer: &mut Importer, asset: &PipelineAsset) -> PostProcessing {
    let lacking = LACKING.iter().filter(|(script, _, is_in_effect)| is_in_effect(&stack.of(*script)));
    for name in lacking.map(|(_, name, _)| *name).chain(stack.custom()) {
        importer.skipped.add("apply the volume component", name);
    }
    let (modes, balance) =
        ([Tonemapping::None, Tonemapping::Neutral, Tonemapping::Aces], stack.of(Script::WhiteBalance));
    PostProcessing {
        tonemapping: choice(stack.of(Script::Tonemapping).last("mode"), modes).unwrap_or_default(),
        hdr_grading: asset.fields()["m_ColorGradingMode"].flag_or(false)
            && asset.fields()["m_SupportsHDR"].flag_or(true),
        bloom: bloom(&stack.of(Script::Bloom), importer.settings().is_older_than([2022, 1])),
        vignette: vignette(&stack.of(Script::Vignette)),
        adjustments: adjustments(&stack.of(Script::ColorAdjustments)),
        white_balance: WhiteBalance { temperature: percent(&balance, "temperature"), tint: percent(&balance, "tint") },
    }
}

fn percent(component: &Component, name: &str) -> f32 {
    component.number(name, 0.0).clamp(-100.0, 100.0)
}

/// URP 12 skips the smallest levels, where later versions limit their number.
fn bloom(bloom: &Component, skips_levels: bool) -> Bloom {
    let stock = Bloom::default();
    let light = |name, default| bloom.number(name, default).clamp(0.0, MOST_LIGHT);
    let levels = |name, default: u32| bloom.number(name, default as f32).clamp(0.0, MOST_BLOOM_LEVELS) as u32;
    Bloom {
        threshold: light("threshold", stock.threshold),
        intensity: light("intensity", stock.intensity),
        scatter: bloom.number("scatter", stock.scatter).clamp(0.0, 1.0),
        clamp: light("clamp", stock.clamp),
        tint: bloom.color("tint", stock.tint),
        high_quality: bloom.last("highQualityFiltering").flag_or(false),
        quarter_size: bloom.last("downscale").flag_or(false),
        max_levels: if skips_levels {
            MOST_BLOOM_LEVELS as u32
        } else {
            levels("maxIterations", stock.max_levels).max(1)
        },
        skipped_levels: if skips_levels { levels("skipIterations", 1) } else { 0 },
    }
}

fn vignette(vignette: &Component) -> Vignette {
    let stock = Vignette::default();
    Vignette {
        color: vignette.color("color", stock.color),
        center: vignette.vector("center", stock.center.xyxy()).xy(),
        intensity: vignette.number("intensity", stock.intensity).clamp(0.0, 1.0),
        smoothness: vignette.number("smoothness", stock.smoothness).clamp(0.01, 1.0),
        rounded: vignette.last("rounded").flag_or(false),
    }
}

fn adjustments(adjustments: &Component) -> ColorAdjustments {
    ColorAdjustments {
        exposure: adjustments.number("postExposure", 0.0).clamp(-32.0, 32.0),
        contrast: percent(adjustments, "contrast"),
        filter: adjustments.color("colorFilter", Vec4::ONE),
        hue_shift: adjustments.number("hueShift", 0.0).clamp(-180.0, 180.0),
        saturation: percent(adjustments, "saturation"),
    }
}

type IsInEffect = fn(&Component) -> bool;

/// What litlab does not apply.
const LACKING: [(Script, &str, IsInEffect); 14] = [
    (Script::Bloom, "Bloom: Lens Dirt", |it| {
        is_on(it) && it.number("dirtIntensity", 0.0) > 0.0 && !it.last("dirtTexture").is_null()
    }),
    (Script::Bloom, "Bloom: Filter", |it| is_on(it) && it.last("filter").flag_or(false)),
    (Script::ChannelMixer, "Channel Mixer", mixes_channels),
    (Script::ChromaticAberration, "Chromatic Aberration", is_on),
    (Script::ColorCurves, "Color Curves", bends_curves),
    (Script::ColorLookup, "Color Lookup", |it| it.number("contribution", 0.0) > 0.0 && !it.last("texture").is_null()),
    (Script::DepthOfField, "Depth Of Field", |it| it.last("mode").flag_or(false)),
    (Script::FilmGrain, "Film Grain", is_on),
    (Script::LensDistortion, "Lens Distortion", is_on),
    (Script::LiftGammaGain, "Lift Gamma Gain", |it| turns_wheels(it, ["lift", "gamma", "gain"])),
    (Script::PaniniProjection, "Panini Projection", |it| it.number("distance", 0.0) > 0.0),
    (Script::ScreenSpaceLensFlare, "Screen Space Lens Flare", is_on),
    (Script::ShadowsMidtonesHighlights, "Shadows Midtones Highlights", |it| {
        turns_wheels(it, ["shadows", "midtones", "highlights"])
    }),
    (Script::SplitToning, "Split Toning", |it| {
        ["shadows", "highlights"]
            .iter()
            .any(|name| differs(it.color(name, Vec4::splat(0.5)).with_w(0.5), Vec4::splat(0.5)))
    }),
];

fn is_on(component: &Component) -> bool {
    component.number("intensity", 0.0) != 0.0
}

fn differs(value: Vec4, neutral: Vec4) -> bool {
    !value.abs_diff_eq(neutral, 1e-4)
}

fn turns_wheels(component: &Component, names: [&str; 3]) -> bool {
    let neutral = Vec4::new(1.0, 1.0, 1.0, 0.0);
    names.iter().any(|name| differs(component.vector(name, neutral), neutral))
}

fn mixes_channels(mixer: &Component) -> bool {
    let is_changed = |to: &str, from: &str| {
        let neutral = if to.eq_ignore_ascii_case(from) { 100.0 } else { 0.0 };
        (mixer.number(&format!("{to}Out{from}In"), neutral) - neutral).abs() > 0.01
    };
    ["red", "green", "blue"].iter().any(|to| ["Red", "Green", "Blue"].iter().any(|from| is_changed(to, from)))
}

fn bends_curves(curves: &Component) -> bool {
    let keys = |name: &str| curves.last(name)["m_Curve"]["m_Curve"].list();
    let is = |number: &Value, neutral: f32| (number.float_or(neutral) - neutral).abs() < 1e-4;
    let is_diagonal = |key: &Value| {
        is(&key["value"], key["time"].float_or(0.0)) && is(&key["inSlope"], 1.0) && is(&key["outSlope"], 1.0)
    };
    let is_level = |key: &Value| is(&key["value"], 0.5);
    !["master", "red", "green", "blue"].into_iter().flat_map(keys).all(is_diagonal)
        || !["hueVsHue", "hueVsSat", "satVsSat", "lumVsSat"].into_iter().flat_map(keys).all(is_level)
}
