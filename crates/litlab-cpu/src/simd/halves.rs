//! Half floats, for instruction sets that have none.

use super::*;

/// The difference between the exponent biases of a float and a half, in a float's exponent field.
const HALF_REBIAS: u32 = (127 - 15) << 23;
const SMALLEST_NORMAL_HALF: f32 = 1.0 / 16384.0;

/// From the low 16 bits.
#[inline(always)]
pub fn decode<S: Simd>(word: Words<S>) -> Floats<S> {
    let magnitude = word & 0x7fff;
    let normal = (magnitude << 13) + HALF_REBIAS;
    let subnormal = magnitude.cast_signed().to_float() * (SMALLEST_NORMAL_HALF / 1024.0);
    let finite = magnitude.cast_signed().simd_lt(0x400).select(subnormal.to_bits(), normal);
    let unsigned = magnitude.cast_signed().simd_lt(0x7c00).select(finite, normal + HALF_REBIAS);
    (unsigned | (word & 0x8000) << 16).bitcast()
}

/// Rounds to the nearest even.
#[inline(always)]
pub fn encode<S: Simd>(value: Floats<S>) -> Words<S> {
    let (magnitude, bits) = (value.abs(), value.abs().to_bits());
    // Beside 0.5, a float's last place is worth as much as a subnormal half's.
    let subnormal = (magnitude + 0.5).to_bits() - 0.5_f32.to_bits();
    let normal = ((bits - HALF_REBIAS + 0xfff + ((bits >> 13) & 1)) >> 13).min(0x7c00);
    let unsigned = magnitude.simd_lt(SMALLEST_NORMAL_HALF).select(subnormal, normal);
    unsigned | (value.to_bits() >> 16) & 0x8000
}
