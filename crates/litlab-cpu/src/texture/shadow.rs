//! The short way for a tap of a soft shadow filter, of which each pixel takes up to sixteen. It gives the same bits as
//! the general way, because every weight and sum is exact.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::Pairs;
use super::view::View;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE};
use crate::shader::{File, Operand, Register, SampleInstr, SampleLevel};
use crate::simd::*;
use crate::surface::TILE;

/// One thread's memory for a tap.
#[derive(Default)]
pub struct ShadowTap {
    /// Across and down.
    weights: [Register; 2],
    /// Of the left texel in the upper row, and in the lower.
    indices: [Register; 2],
    depths: [Pairs; 2],
}

/// The reference depth, if the instruction is such a tap.
#[inline(always)]
pub fn reference(instr: &SampleInstr, view: &View) -> Option<Operand> {
    let reference = instr.reference?;
    let is_plain = instr.offset == [0; 3] && !matches!(instr.level, SampleLevel::Fetch(_) | SampleLevel::Gather(_));
    let is_filtered = view.sampler.filter != Filter::Point && view.sampler.wrap[..2] == [Wrap::Clamp; 2];
    let has_square = view.dimension == Dimension::D2 && view.size[0] > 1 && view.size[1] > 1;
    (is_plain && is_filtered && has_square && view.base.is_depth_in_rows()).then_some(reference)
}

impl ShadowTap {
    #[inline(never)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        (instr, reference): (&SampleInstr, Operand),
        view: &View,
        file: &mut File,
        chunks: Chunks,
    ) {
        kernel!(simd, {
            let image = view.base;
            // A bit for each lane whose right texel lies in the next tile.
            let mut straddling = 0u128;
            for chunk in set_bits(chunks) {
                let (x, across) = locate(file.floats(simd, instr.coordinates[0], chunk), image.size[0]);
                let (y, down) = locate(file.floats(simd, instr.coordinates[1], chunk), image.size[1]);
                let top = image.column(x) + image.row(y);
                self.weights[0].store(chunk, across);
                self.weights[1].store(chunk, down);
                self.indices[0].store(chunk, top);
                self.indices[1].store(chunk, top + image.next_row_offset(y));
                let last = TILE as i32 - 1;
                straddling |= u128::from((x & last).simd_eq(last).bits()) << (chunk * WIDTH);
            }
            for (indices, depths) in self.indices.iter().zip(&mut self.depths) {
                gather_pairs(image.words, indices.chunks(), chunks, &mut depths.0);
                let words = depths.0.as_flattened_mut().as_flattened_mut();
                let mut lanes = straddling;
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    words[2 * lane + 1] = image.first_in_next_tile(indices.0[lane]);
                    lanes &= lanes - 1;
                }
            }
            for chunk in set_bits(chunks) {
                let (reference, across) = (file.floats(simd, reference, chunk), self.weights[0].floats(simd, chunk));
                let top = lit_share(self.depths[0].split(simd, chunk), reference, across);
                let bottom = lit_share(self.depths[1].split(simd, chunk), reference, across);
                let lit = (bottom - top).mul_add(self.weights[1].floats(simd, chunk), top);
                for to in instr.to {
                    file.write(to, chunk, lit.to_bits());
                }
            }
        });
    }
}

/// The first of the two texels around a coordinate, and the weight of the second.
#[inline(always)]
fn locate<S: Simd>(coordinate: Floats<S>, size: i32) -> (Ints<S>, Floats<S>) {
    let scaled = (saturate(coordinate) * (size * FRACTION_ONE) as f32).round_to_int();
    let position = (scaled - FRACTION_ONE / 2).max(0).min((size - 1) * FRACTION_ONE);
    let first = (position >> FRACTION_BITS).min(size - 2);
    (first, (position - (first << FRACTION_BITS)).to_float() * (1.0 / FRACTION_ONE as f32))
}

#[inline(always)]
fn lit_share<S: Simd>([left, right]: [Words<S>; 2], reference: Floats<S>, across: Floats<S>) -> Floats<S> {
    let (zero, one) = (Floats::splat(across.simd, 0.0), Floats::splat(across.simd, 1.0));
    let of_left = reference.simd_ge(Floats::from_bits(left)).select(one - across, zero);
    of_left + reference.simd_ge(Floats::from_bits(right)).select(across, zero)
}
