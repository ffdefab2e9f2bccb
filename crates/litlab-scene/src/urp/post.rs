//! Post-processing. Each default is that of Unity's volume component, which changes nothing.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PostProcessing {
    pub tonemapping: Tonemapping,
    /// Whether colours are graded before they are tonemapped.
    pub hdr_grading: bool,
    pub bloom: Bloom,
    pub vignette: Vignette,
    pub adjustments: ColorAdjustments,
    pub white_balance: WhiteBalance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tonemapping {
    #[default]
    None,
    Neutral,
    Aces,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bloom {
    pub threshold: f32,
    pub intensity: f32,
    pub scatter: f32,
    pub clamp: f32,
    pub tint: Color,
    pub high_quality: bool,
    /// Whether it starts at a quarter of the picture's size instead of a half.
    pub quarter_size: bool,
    pub max_levels: u32,
    /// How many of the smallest levels are left out, which is how URP 12 limits them.
    pub skipped_levels: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vignette {
    pub color: Color,
    pub center: Vec2,
    pub intensity: f32,
    pub smoothness: f32,
    pub rounded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColorAdjustments {
    /// In stops.
    pub exposure: f32,
    /// From -100 to 100, like the saturation.
    pub contrast: f32,
    pub filter: Color,
    /// In degrees.
    pub hue_shift: f32,
    pub saturation: f32,
}

/// Both run from -100 to 100.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhiteBalance {
    pub temperature: f32,
    pub tint: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self {
            threshold: 0.9,
            intensity: 0.0,
            scatter: 0.7,
            clamp: 65472.0,
            tint: Color::ONE,
            high_quality: false,
            quarter_size: false,
            max_levels: 6,
            skipped_levels: 0,
        }
    }
}

impl Default for Vignette {
    fn default() -> Self {
        Self { color: Color::W, center: Vec2::splat(0.5), intensity: 0.0, smoothness: 0.2, rounded: false }
    }
}

impl Default for ColorAdjustments {
    fn default() -> Self {
        Self { exposure: 0.0, contrast: 0.0, filter: Color::ONE, hue_shift: 0.0, saturation: 0.0 }
    }
}
