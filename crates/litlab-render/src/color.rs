//! How colours from the Inspector reach shaders.

use glam::{Vec3, Vec4};
use litlab_frame::color::srgb_to_linear;
use litlab_scene::{Color, ColorSpace};

/// Unity's conversion: the sRGB curve, continued from 1 upward by a plain power.
pub fn linear(gamma: f32) -> f32 {
    if gamma < 1.0 { srgb_to_linear(gamma) } else { libm::powf(gamma, 2.2) }
}

pub fn linear_rgb(color: Color) -> Vec3 {
    color.truncate().map(linear)
}

/// A factor such as an intensity, in the project's colour space.
pub fn factor_in(space: ColorSpace, factor: f32) -> f32 {
    match space {
        ColorSpace::Gamma => factor,
        ColorSpace::Linear => linear(factor),
    }
}

/// A colour in the project's colour space. Alpha is left alone.
pub fn color_in(space: ColorSpace, color: Color) -> Vec4 {
    color.truncate().map(|channel| factor_in(space, channel)).extend(color.w)
}
