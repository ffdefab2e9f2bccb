//! Vectors of sixteen lanes, and the choice of an instruction set at run time.
//!
//! Code gets an instruction set only by being inlined into [`Simd::vectorize`]. So helpers are `#[inline(always)]`,
//! and each large kernel is an `#[inline(never)]` function around one `vectorize` call.

mod gather;

pub use fearless_simd::prelude::*;
pub use gather::gather;

/// The lanes of a vector, which are also the pixels of a block.
pub const WIDTH: usize = 16;

pub type Floats<S> = fearless_simd::f32x16<S>;
pub type Ints<S> = fearless_simd::i32x16<S>;
pub type Words<S> = fearless_simd::u32x16<S>;
pub type Mask<S> = fearless_simd::mask32x16<S>;

/// A vector in memory.
pub type Chunk = [u32; WIDTH];

/// Like `fearless_simd::dispatch`, less the SSE4.2 copy, which would add a third to the build for few machines.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $call:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx512(), $level.as_avx2(), $level.as_sse2()) {
            (Some($simd), ..) => $call,
            (_, Some($simd), _) => $call,
            (.., Some($simd)) => $call,
            _ => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $call);
        result
    }};
}
pub(crate) use dispatch;

/// The first sixteen words of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u32]) -> Words<S> {
    Words::from_slice(simd, &words[..WIDTH])
}

#[inline(always)]
pub fn load_floats<S: Simd>(simd: S, words: &[u32]) -> Floats<S> {
    load(simd, words).bitcast()
}

#[inline(always)]
pub fn store<S: Simd>(vector: Words<S>, words: &mut [u32]) {
    vector.store_slice(&mut words[..WIDTH]);
}

#[inline(always)]
pub fn mask<S: Simd>(simd: S, bits: u16) -> Mask<S> {
    Mask::from_bitmask(simd, bits.into())
}

#[inline(always)]
pub fn bits<S: Simd>(mask: Mask<S>) -> u16 {
    mask.to_bitmask() as u16
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Ints<S> {
    Ints::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// NaN becomes `low`, on every instruction set.
#[inline(always)]
pub fn clamp<S: Simd>(x: Floats<S>, low: f32, high: f32) -> Floats<S> {
    let x = x.simd_gt(low).select(x, Floats::splat(x.simd, low));
    x.simd_lt(high).select(x, Floats::splat(x.simd, high))
}

#[inline(always)]
pub fn saturate<S: Simd>(x: Floats<S>) -> Floats<S> {
    clamp(x, 0.0, 1.0)
}

/// `b` if either is NaN, on every instruction set.
#[inline(always)]
pub fn greater<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub fn lesser<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    a.simd_lt(b).select(a, b)
}

#[inline(always)]
pub fn lerp<S: Simd>(a: Floats<S>, b: Floats<S>, t: Floats<S>) -> Floats<S> {
    a + (b - a) * t
}

/// The nearest integer to a number that fits one.
#[inline(always)]
pub fn round<S: Simd>(x: Floats<S>) -> Ints<S> {
    x.round_ties_even().to_int()
}

/// The difference that a derivative takes within each quad, which is four lanes in a row.
#[inline(always)]
pub fn quad_difference<S: Simd>(x: Floats<S>, derivative: litlab_ir::Derivative) -> Floats<S> {
    use litlab_ir::Derivative::*;
    match derivative {
        CoarseX => within_quads(x, [1; 4]) - within_quads(x, [0; 4]),
        CoarseY => within_quads(x, [2; 4]) - within_quads(x, [0; 4]),
        FineX => within_quads(x, [1, 1, 3, 3]) - within_quads(x, [0, 0, 2, 2]),
        FineY => within_quads(x, [2, 3, 2, 3]) - within_quads(x, [0, 1, 0, 1]),
    }
}

#[inline(always)]
fn within_quads<S: Simd>(x: Floats<S>, order: [usize; 4]) -> Floats<S> {
    let (from, mut to) = (x.to_array(), [0.0; WIDTH]);
    for (lane, to) in to.iter_mut().enumerate() {
        *to = from[(lane & !3) + order[lane & 3]];
    }
    Floats::load_array(x.simd, to)
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
