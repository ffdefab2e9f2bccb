//! The short way for a soft shadow filter, whose taps read a square of up to 8x8 texels between them.
//!
//! At the first tap, each lane compares its whole square, row by row, and keeps a bit for each texel. The taps then
//! read no memory. Most squares are wholly lit or wholly dark, and there a tap only makes sure that it lies inside.

use super::view::Image;
use super::{Chunks, FRACTION_ONE};
use crate::shader::Register;
use crate::simd::*;
use crate::surface::TILE;

pub const SIDE: i32 = 8;
const EACH_ROW: u64 = u64::MAX / 0xff;

/// The squares of one batch.
#[derive(Default)]
pub struct Squares {
    /// The column and row of each one's first texel.
    corner: [Register; 2],
    /// A bit for each texel that is lit, a byte to a row, in two halves.
    lit: [Register; 2],
    /// The part that the filter should stay in, as the least and greatest of each coordinate in fractions of a texel.
    limits: [[Register; 2]; 2],
    /// The chunks in which each lane's part is all lit or all dark.
    pub even: Chunks,
}

impl Squares {
    /// Each starts at a lane's texel, as far as the image allows. The filter should read `side` of its columns and rows.
    #[inline(always)]
    pub fn compare<S: Simd>(
        &mut self,
        image: &Image,
        chunk: usize,
        texel: [Ints<S>; 2],
        reference: Floats<S>,
        side: i32,
    ) {
        let (simd, mut corner) = (reference.simd, texel);
        for (axis, first) in corner.iter_mut().enumerate() {
            *first = first.min(image.size[axis] - SIDE);
            let centre = (*first * FRACTION_ONE + FRACTION_ONE / 2).to_float();
            // Coordinates are clamped, so those before the image read its first texel.
            let least = first.simd_eq(0).select(Floats::splat(simd, f32::NEG_INFINITY), centre);
            self.limits[axis][0].store(chunk, least);
            self.limits[axis][1].store(chunk, centre + ((side - 1) * FRACTION_ONE) as f32);
            self.corner[axis].store(chunk, *first);
        }
        let (starts, references) = (image.column(corner[0]) + image.row(corner[1]), reference.to_array());
        let [columns, rows] = [(corner[0] & (TILE as i32 - 1)).to_array(), (corner[1] & (TILE as i32 - 1)).to_array()];
        let mut squares = [0_u64; WIDTH];
        for (lane, start) in starts.to_array().into_iter().enumerate() {
            let (reference, start, row) = (Floats::splat(simd, references[lane]), start as usize, rows[lane] as usize);
            let beyond = (columns[lane] + SIDE - TILE as i32).max(0) as usize;
            squares[lane] = compare_square(image, start - beyond, row, reference);
            if beyond > 0 {
                let next =
                    compare_square(image, image.in_next_tile(start - beyond + SIDE as usize - 1), row, reference);
                let kept = EACH_ROW * (0xff >> beyond);
                squares[lane] = squares[lane] >> beyond & kept | next << (SIDE as usize - beyond) & !kept;
            }
        }
        let [front, back]: [Chunk; 2] = bytemuck::cast(squares);
        let [upper, lower] = load(simd, &front).deinterleave(load(simd, &back));
        self.lit[0].store(chunk, upper);
        self.lit[1].store(chunk, lower);

        let (part, first) = ((EACH_ROW * ((1 << side) - 1)) >> (8 * (SIDE - side)), -(upper & 1).cast_signed());
        let differing = (upper ^ first.to_bits()) & part as u32 | (lower ^ first.to_bits()) & (part >> 32) as u32;
        self.even = self.even & !(1 << chunk) | u8::from(differing.simd_eq(0).all_true()) << chunk;
    }

    /// The result of a tap in an even chunk, unless it strays.
    #[inline(always)]
    pub fn even_tap<S: Simd>(&self, image: &Image, chunk: usize, coordinates: [Floats<S>; 2]) -> Option<Floats<S>> {
        let (simd, mut inside) = (coordinates[0].simd, Mask::splat(coordinates[0].simd, true));
        for (axis, [least, most]) in self.limits.iter().enumerate() {
            let scaled = coordinates[axis] * (image.size[axis] * FRACTION_ONE) as f32;
            inside &= scaled.simd_ge(least.floats(simd, chunk)) & scaled.simd_le(most.floats(simd, chunk));
        }
        if inside.all_true() { Some((self.lit[0].ints(simd, chunk) & 1).to_float()) } else { None }
    }

    /// Which of the four texels from each lane's own on are lit, row after row, unless some that count lie outside.
    #[inline(always)]
    pub fn read<S: Simd>(&self, chunk: usize, texel: [Ints<S>; 2], weights: [Floats<S>; 2]) -> Option<[Mask<S>; 4]> {
        let (simd, mut place, mut inside) = (texel[0].simd, texel, Mask::splat(texel[0].simd, true));
        for (axis, place) in place.iter_mut().enumerate() {
            *place = *place - self.corner[axis].ints(simd, chunk);
            let last = weights[axis].simd_eq(0.0).select(Ints::splat(simd, SIDE), Ints::splat(simd, SIDE - 1));
            inside &= place.simd_ge(0) & place.simd_lt(last);
        }
        if !inside.all_true() {
            return None;
        }
        // Only the fourth row and the fifth lie in different halves.
        let ([column, row], upper, lower) = (place, self.lit[0].load(simd, chunk), self.lit[1].load(simd, chunk));
        let is_lower = row.simd_gt(3);
        let rows = row.simd_eq(3).select(upper >> 24 | lower << 8, is_lower.select(lower, upper));
        let bits = rows.shift_right_each(row.simd_eq(3).select(column, column + ((row & 3) << 3)).to_bits());
        let is_lit = |bit: u32| (bits << (31 - bit)).cast_signed().simd_lt(0);
        Some([is_lit(0), is_lit(1), is_lit(8), is_lit(9)])
    }
}

/// For a square that lies in one column of tiles, and starts in this row of its tile.
#[inline(always)]
fn compare_square<S: Simd>(image: &Image, start: usize, row: usize, reference: Floats<S>) -> u64 {
    const ROW: usize = SIDE as usize;
    let (mut rows, in_tile) = ([[[0; 4]; ROW]; ROW], TILE - row);
    if in_tile >= ROW {
        let words = &image.words[start..start + (ROW - 1) * TILE + ROW];
        for (y, texels) in rows.iter_mut().enumerate() {
            texels.copy_from_slice(&words[y * TILE..][..ROW]);
        }
    } else {
        for (y, texels) in rows.iter_mut().enumerate() {
            let start = start + y * TILE + if y < in_tile { 0 } else { image.rest_of_tile_row() };
            texels.copy_from_slice(&image.words[start..][..ROW]);
        }
    }
    let (pairs, mut lit): ([Chunk; ROW / 2], _) = (bytemuck::cast(rows), 0);
    for (pair, depths) in pairs.iter().enumerate() {
        lit |= u64::from(reference.simd_ge(load_floats(reference.simd, depths)).bits()) << (pair * WIDTH);
    }
    lit
}
