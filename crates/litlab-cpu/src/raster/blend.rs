//! The blend equations.

use litlab_frame::{Blend, BlendFactor, BlendOp};

use crate::format::Color;
use crate::simd::*;

#[inline(always)]
pub fn blend<S: Simd>(blend: &Blend, source: &Color<S>, destination: &Color<S>) -> Color<S> {
    let mut result = *source;
    for (channel, result) in result.iter_mut().enumerate() {
        let equation = if channel < 3 { blend.color } else { blend.alpha };
        let new = weigh(source[channel], equation.source, channel, source, destination);
        let old = weigh(destination[channel], equation.destination, channel, source, destination);
        *result = match equation.op {
            BlendOp::Add => new + old,
            BlendOp::Subtract => new - old,
            BlendOp::ReverseSubtract => old - new,
            BlendOp::Min => source[channel].min(destination[channel]),
            BlendOp::Max => source[channel].max(destination[channel]),
        };
    }
    result
}

/// `Zero` also silences an infinity or a NaN.
#[inline(always)]
fn weigh<S: Simd>(
    value: Floats<S>,
    factor: BlendFactor,
    channel: usize,
    source: &Color<S>,
    destination: &Color<S>,
) -> Floats<S> {
    let one = Floats::splat(value.simd, 1.0);
    match factor {
        BlendFactor::Zero => Floats::splat(value.simd, 0.0),
        BlendFactor::One => value,
        BlendFactor::SrcColor => value * source[channel],
        BlendFactor::OneMinusSrcColor => value * (one - source[channel]),
        BlendFactor::SrcAlpha => value * source[3],
        BlendFactor::OneMinusSrcAlpha => value * (one - source[3]),
        BlendFactor::DstColor => value * destination[channel],
        BlendFactor::OneMinusDstColor => value * (one - destination[channel]),
        BlendFactor::DstAlpha => value * destination[3],
        BlendFactor::OneMinusDstAlpha => value * (one - destination[3]),
        BlendFactor::SrcAlphaSaturate if channel == 3 => value,
        BlendFactor::SrcAlphaSaturate => value * source[3].min(one - destination[3]),
    }
}
