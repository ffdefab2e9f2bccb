//! The short way for one tap of a soft shadow filter. It gives the same bits as the general way, because every weight
//! and sum is exact.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::{Pairs, clamped_position};
use super::soft::SIDE;
use super::view::{Image, View};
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
    let has_square = view.dimension == Dimension::D2 && view.size[0] >= SIDE && view.size[1] >= SIDE;
    (is_plain && is_filtered && has_square && view.base.is_depth_in_rows()).then_some(reference)
}

impl ShadowTap {
    /// Reads each lane's four texels.
    #[inline(never)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        (instr, reference): (&SampleInstr, Operand),
        image: &Image,
        file: &mut File,
        chunks: Chunks,
    ) {
        kernel!(simd, {
            // A bit for each lane whose right texel lies in the next tile.
            let mut straddling = 0u128;
            for chunk in set_bits(chunks) {
                let ([x, y], [across, down]) = locate(image, coordinates(simd, instr, file, chunk));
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
                    words[2 * lane + 1] = u32::from_ne_bytes(image.words[image.in_next_tile(indices.0[lane] as usize)]);
                    lanes &= lanes - 1;
                }
            }
            for chunk in set_bits(chunks) {
                let ([a, b], [c, d]) = (self.depths[0].split(simd, chunk), self.depths[1].split(simd, chunk));
                let (reference, mut lit) = (file.floats(simd, reference, chunk), [Mask::splat(simd, true); 4]);
                for (lit, &depth) in lit.iter_mut().zip(&[a, b, c, d]) {
                    *lit = reference.simd_ge(Floats::from_bits(depth));
                }
                let weights = [self.weights[0].floats(simd, chunk), self.weights[1].floats(simd, chunk)];
                write(instr, file, chunk, mix(lit, weights));
            }
        })
    }
}

#[inline(always)]
pub fn coordinates<S: Simd>(simd: S, instr: &SampleInstr, file: &File, chunk: usize) -> [Floats<S>; 2] {
    [file.floats(simd, instr.coordinates[0], chunk), file.floats(simd, instr.coordinates[1], chunk)]
}

#[inline(always)]
pub fn write<S: Simd>(instr: &SampleInstr, file: &mut File, chunk: usize, lit: Floats<S>) {
    for to in instr.to {
        file.write(to, chunk, lit.to_bits());
    }
}

#[inline(always)]
pub fn locate<S: Simd>(image: &Image, [u, v]: [Floats<S>; 2]) -> ([Ints<S>; 2], [Floats<S>; 2]) {
    let ((x, across), (y, down)) = (locate_along(u, image.size[0]), locate_along(v, image.size[1]));
    ([x, y], [across, down])
}

/// The first of the two texels around a coordinate, and the weight of the second.
#[inline(always)]
fn locate_along<S: Simd>(coordinate: Floats<S>, size: i32) -> (Ints<S>, Floats<S>) {
    let position = clamped_position(coordinate, size);
    let first = (position >> FRACTION_BITS).min(size - 2);
    (first, (position - (first << FRACTION_BITS)).to_float() * (1.0 / FRACTION_ONE as f32))
}

/// Of four texels, row after row.
#[inline(always)]
pub fn mix<S: Simd>([a, b, c, d]: [Mask<S>; 4], [across, down]: [Floats<S>; 2]) -> Floats<S> {
    let (zero, rest) = (Floats::splat(across.simd, 0.0), Floats::splat(across.simd, 1.0) - across);
    let (top, bottom) = (a.select(rest, zero) + b.select(across, zero), c.select(rest, zero) + d.select(across, zero));
    (bottom - top).mul_add(down, top)
}
