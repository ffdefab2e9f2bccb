//! The blend equations.

use litlab_frame::{Blend, BlendEquation, BlendFactor, BlendOp};

use crate::format::Color;
use crate::simd::*;

#[inline(always)]
pub fn blend<S: Simd>(blend: &Blend, source: &Color<S>, destination: &Color<S>) -> Color<S> {
    [
        channel(blend.color, 0, source, destination),
        channel(blend.color, 1, source, destination),
        channel(blend.color, 2, source, destination),
        channel(blend.alpha, 3, source, destination),
    ]
}

#[inline(always)]
fn channel<S: Simd>(equation: BlendEquation, channel: usize, source: &Color<S>, destination: &Color<S>) -> Floats<S> {
    let (new, old) = (source[channel], destination[channel]);
    match (equation.source, equation.destination, equation.op) {
        (BlendFactor::One, BlendFactor::One, BlendOp::Add) => new + old,
        (.., BlendOp::Min) => new.min(old),
        (.., BlendOp::Max) => new.max(old),
        (new_factor, old_factor, op) => {
            let new = weigh(new, new_factor, channel, source, destination);
            let old = weigh(old, old_factor, channel, source, destination);
            match op {
                BlendOp::Subtract => new - old,
                BlendOp::ReverseSubtract => old - new,
                _ => new + old,
            }
        }
    }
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
