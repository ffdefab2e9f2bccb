//! The look-up textures of the Built-in pipeline, each made on first use.

use std::sync::LazyLock;

use glam::Vec2;
use litlab_frame::color::to_byte;
use litlab_frame::{Filter, Sampler, TextureBinding, Wrap};

use crate::stock::{CLAMPED, bytes, halves, plain};

const TILED: Sampler = Sampler::new(Filter::Point, Wrap::Repeat);

/// A light's falloff, by its squared distance over its squared range.
pub static ATTENUATION: LazyLock<TextureBinding> = LazyLock::new(|| {
    const WIDTH: u32 = 1024;
    let falloff = |q: f32| ((1.0 - q) / 0.36).min(1.0) / (1.0 + 25.0 * q);
    // The ends are exact, since everything very near reads the first texel and everything out of range the last.
    let texel = |x: u32, _| match x {
        0 => 1.0,
        _ if x == WIDTH - 1 => 0.0,
        _ => falloff((x as f32 + 0.5) / WIDTH as f32),
    };
    plain(halves([WIDTH, 1], texel), CLAMPED)
});

/// The table from which Unity's cheapest BRDF reads its highlight: GGX with the light along the view, over 16. u is the
/// fourth power of R·L, and v the perceptual roughness.
pub static HIGHLIGHT_TABLE: LazyLock<TextureBinding> = LazyLock::new(|| {
    let texel = |x, y| {
        let (u, v) = ((x as f32 + 0.5) / 256.0, (y as f32 + 0.5) / 64.0);
        let (alpha, squared_n_dot_h) = (v * v, 0.5 + 0.5 * libm::sqrtf(libm::sqrtf(u)));
        let d = 1.00001 + squared_n_dot_h * (alpha * alpha - 1.0);
        (alpha * alpha / (4.0 * d * d * (alpha + 0.5)) / 16.0).min(1.0)
    };
    plain(halves([256, 64], texel), CLAMPED)
});

pub static SPOT_COOKIE: LazyLock<TextureBinding> = LazyLock::new(|| {
    let texel = |[x, y, _]: [u32; 3]| {
        let radius = ((Vec2::new(x as f32, y as f32) + 0.5) / 64.0 - 1.0).length();
        let t = ((radius - 0.66) / (0.99 - 0.66)).clamp(0.0, 1.0);
        to_byte(1.0 - t * t * (3.0 - 2.0 * t))
    };
    plain(bytes([128, 128, 1], texel), CLAMPED)
});

/// Slice z has z of its 16 texels set, and the last has all.
pub static DITHER_VOLUME: LazyLock<TextureBinding> = LazyLock::new(|| {
    plain(bytes([4, 4, 16], |[x, y, z]| if dither_rank(x, y) < z || z == 15 { 255 } else { 0 }), TILED)
});

/// The same pattern as thresholds.
pub static DITHER_MASK: LazyLock<TextureBinding> =
    LazyLock::new(|| plain(bytes([4, 4, 1], |[x, y, _]| (dither_rank(x, y) * 16 + 8) as u8), TILED));

/// The order in which a 4x4 Bayer matrix turns its cells on.
fn dither_rank(x: u32, y: u32) -> u32 {
    let cell = |x: u32, y: u32| 2 * ((x ^ y) & 1) + (y & 1);
    4 * cell(x, y) + cell(x >> 1, y >> 1)
}
