//! Transcendental functions that give the same bits on every machine.
//!
//! Each is a minimax polynomial with no branch, table or fused multiply-add, so that a loop over lanes vectorises.
//! As on a GPU, `exp2` and `log2` take subnormal numbers for zero.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::f64::consts::FRAC_1_PI;

/// Adding one of these rounds a number to an integer, which then sits in the low bits of the sum.
pub const ROUND_F32: f32 = (3_u32 << 22) as f32;
const ROUND_F64: f64 = (3_u64 << 51) as f64;

pub const MANTISSA_BITS: u32 = 23;

/// Of the first power, and of the second to the fifth. They are public for an engine that writes its own machine code.
pub const EXP2_TERMS: (f32, [f32; 4]) = (LN_2 - 2e-7, [0.240_222_42, 0.055_507_34, 0.009_671_513, 0.001_326_472]);
/// Of the first power to the eighth.
pub const LOG2_TERMS: [[f32; 4]; 2] =
    [[LOG2_E, -0.721_352_8, 0.480_923_23, -0.360_239_6], [0.287_098_95, -0.248_877_46, 0.234_040_55, -0.145_807_44]];

#[inline(always)]
fn cubic(x: f32, square: f32, [a, b, c, d]: [f32; 4]) -> f32 {
    (a + b * x) + (c + d * x) * square
}

/// Exact for integers, and otherwise within 2 parts in 10^7.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let rounded = x + ROUND_F32;
    let f = x - (rounded - ROUND_F32);
    let f2 = f * f;
    let power = 1.0 + (EXP2_TERMS.0 * f + cubic(f, f2, EXP2_TERMS.1) * f2);
    let scaled = f32::from_bits(power.to_bits().wrapping_add(rounded.to_bits() << MANTISSA_BITS));
    let finite = if x < -126.0 { 0.0 } else { scaled };
    // The sum keeps a NaN.
    if x < 128.0 { finite } else { x + f32::INFINITY }
}

/// Exact for powers of two, and otherwise within 4 parts in 10^7.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    // The mantissa is taken around 1, where the result needs its relative precision.
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> MANTISSA_BITS;
    let t = f32::from_bits(x.to_bits().wrapping_sub((exponent as u32) << MANTISSA_BITS)) - 1.0;
    let t2 = t * t;
    let (low, high) = (cubic(t, t2, LOG2_TERMS[0]), cubic(t, t2, LOG2_TERMS[1]));
    let logarithm = exponent as f32 + t * (low + high * (t2 * t2));
    let positive = if x < f32::INFINITY { logarithm } else { x };
    let signed = if x < 0.0 { f32::NAN } else { positive };
    if x.abs() < f32::MIN_POSITIVE { f32::NEG_INFINITY } else { signed }
}

/// Within 3e-7 up to an angle of 10^8, and never outside -1..1.
#[inline(always)]
pub fn sin(x: f32) -> f32 {
    sin_half_turns(f64::from(x) * FRAC_1_PI)
}

/// As accurate as [`sin`].
#[inline(always)]
pub fn cos(x: f32) -> f32 {
    sin_half_turns(f64::from(x) * FRAC_1_PI + 0.5)
}

/// The angle is reduced in double precision, because hashes in shaders take the sine of large numbers.
#[inline(always)]
fn sin_half_turns(angle: f64) -> f32 {
    let rounded = angle + ROUND_F64;
    let f = (angle - (rounded - ROUND_F64)) as f32;
    let f2 = f * f;
    let tail = -5.167_709_4 + f2 * (2.550_069_8 + f2 * (-0.598_242_1 + f2 * 0.077_560_38));
    let sine = (f * (std::f32::consts::PI + f2 * tail)).clamp(-1.0, 1.0);
    f32::from_bits(sine.to_bits() ^ ((rounded.to_bits() as u32) << 31))
}
