//! Vectors of sixteen lanes, and the choice of an instruction set at run time.
//!
//! Code gets an instruction set only by being inlined into a [`kernel!`]. So helpers are `#[inline(always)]`,
//! and each large kernel is an `#[inline(never)]` function around one.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
pub(crate) mod entry;
mod gather;
mod halves;
pub(crate) mod portable;
mod vector;

pub use backend::{Level, Simd};
pub(crate) use backend::{dispatch, on_baseline};
pub use entry::Entries;
pub(crate) use entry::kernel;
pub use gather::{gather, gather_chunks, gather_pairs, prefetch};
pub use vector::{Floats, Ints, Lane, Mask, Vector, Words};

/// The lanes of a vector, which are also the pixels of a block.
pub const WIDTH: usize = 16;

/// The words that AVX2 can choose among in one step.
pub const ROW: usize = 8;

/// A vector in memory.
pub type Chunk = [u32; WIDTH];

/// The first sixteen words of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u32]) -> Words<S> {
    Words::load_array(simd, words[..WIDTH].as_chunks().0[0])
}

#[inline(always)]
pub fn load_floats<S: Simd>(simd: S, words: &[u32]) -> Floats<S> {
    load(simd, words).bitcast()
}

#[inline(always)]
pub fn store<S: Simd>(vector: Words<S>, words: &mut [u32]) {
    words[..WIDTH].as_chunks_mut().0[0] = vector.to_array();
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Ints<S> {
    Ints::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// NaN becomes `low`, on every instruction set.
#[inline(always)]
pub fn clamp<S: Simd>(x: Floats<S>, low: f32, high: f32) -> Floats<S> {
    x.max(low).min(high)
}

#[inline(always)]
pub fn saturate<S: Simd>(x: Floats<S>) -> Floats<S> {
    clamp(x, 0.0, 1.0)
}

#[inline(always)]
pub fn lerp<S: Simd>(a: Floats<S>, b: Floats<S>, t: Floats<S>) -> Floats<S> {
    a + (b - a) * t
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
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
