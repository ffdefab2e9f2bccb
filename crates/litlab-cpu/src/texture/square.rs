//! The short way for a soft shadow filter, whose taps read a square of up to 8x8 texels between them.
//!
//! At the first tap, each lane compares its whole square, row by row, and keeps a bit for each texel. The taps then
//! read no memory. Most squares are wholly lit or wholly dark, and there a tap only makes sure that it lies inside.

use super::address::consecutive;
use super::view::Image;
use super::{Chunks, FRACTION_ONE};
use crate::shader::{CHUNKS, Register};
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
    /// The part that the filter should stay in, as what each coordinate lies between before it is rounded.
    limits: [[Register; 2]; 2],
    /// From a coordinate to fractions of a texel.
    scale: [f32; 2],
    /// The chunks in which each lane's part is all lit or all dark, and for those lanes 1 or 0.
    even: Chunks,
    pub verdicts: Register,
    /// The chunks that have `lit`.
    pub compared: Chunks,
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
        let (simd, mut corner, last) = (reference.simd, texel, [image.size[0] - SIDE, image.size[1] - SIDE]);
        let side = if (texel[0].simd_ge(last[0]) | texel[1].simd_ge(last[1])).any_true() { SIDE } else { side };
        for (axis, first) in corner.iter_mut().enumerate() {
            *first = first.min(last[axis]);
            let centre = (*first * FRACTION_ONE + FRACTION_ONE / 2).to_float();
            let (least, most) = (centre - 0.5, centre + (((side - 1) * FRACTION_ONE) as f32 + 0.5));
            // Coordinates are clamped, so those past an edge read the texel there.
            let endless = Floats::splat(simd, f32::INFINITY);
            self.limits[axis][0].store(chunk, first.simd_eq(0).select(-endless, least));
            self.limits[axis][1].store(chunk, first.simd_eq(last[axis]).select(endless, most));
            self.corner[axis].store(chunk, *first);
            self.scale[axis] = (image.size[axis] * FRACTION_ONE) as f32;
        }
        if let Some(verdicts) = clear_verdicts(image, corner, reference, side) {
            self.verdicts.store(chunk, verdicts);
            (self.even, self.compared) = (self.even | 1 << chunk, self.compared & !(1 << chunk));
            return;
        }
        self.compared |= 1 << chunk;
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
        self.verdicts.store(chunk, (upper & 1).cast_signed().to_float());
        self.even = self.even & !(1 << chunk) | u8::from(differing.simd_eq(0).all_true()) << chunk;
    }

    /// The even chunks in which a tap stays within the limits, and so gives [`Self::verdicts`].
    #[inline(always)]
    pub fn even_tap<S: Simd>(&self, simd: S, coordinates: [&Register; 2]) -> Chunks {
        let mut inside = [Mask::splat(simd, true); CHUNKS];
        for (chunk, inside) in inside.iter_mut().enumerate() {
            for ((coordinate, [least, most]), &scale) in coordinates.iter().zip(&self.limits).zip(&self.scale) {
                let scaled = coordinate.floats(simd, chunk) * scale;
                *inside &= scaled.simd_gt(least.floats(simd, chunk)) & scaled.simd_lt(most.floats(simd, chunk));
            }
        }
        let mut all = inside[0];
        for &inside in &inside[1..] {
            all &= inside;
        }
        let mut chunks = self.even;
        for (chunk, inside) in inside.iter().enumerate().take(if all.all_true() { 0 } else { CHUNKS }) {
            chunks &= !(u8::from(!inside.all_true()) << chunk);
        }
        chunks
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
        Some([is_set(bits, 0), is_set(bits, 1), is_set(bits, 8), is_set(bits, 9)])
    }
}

#[inline(always)]
fn is_set<S: Simd>(bits: Words<S>, bit: u32) -> Mask<S> {
    (bits << (31 - bit)).cast_signed().simd_lt(0)
}

/// Where the squares of a chunk lie close together, each lane may be in front of all their texels, or behind them all.
#[inline(always)]
fn clear_verdicts<S: Simd>(image: &Image, [x, y]: [Ints<S>; 2], reference: Floats<S>, side: i32) -> Option<Floats<S>> {
    const MOST: i32 = 24;
    let (simd, [left, top]) = (reference.simd, [x.reduce_min(), y.reduce_min()]);
    let [right, bottom] = [x.reduce_max() + side - 1, y.reduce_max() + side - 1];
    if right - left >= MOST || bottom - top >= MOST {
        return None;
    }
    // Depths are not negative, so their bits are in the same order.
    let (mut least, mut most) = (Ints::splat(simd, i32::MAX), Ints::splat(simd, i32::MIN));
    for first in (left & -(WIDTH as i32)..=right).step_by(WIDTH) {
        let (mut low, mut high) = (least, most);
        for row in top..bottom + 1 {
            let depths = consecutive(simd, image, image.depth_index(first, row)).cast_signed();
            (low, high) = (low.min(depths), high.max(depths));
        }
        let counts = (lane_numbers(simd) + (first - left)).to_bits().simd_le((right - left) as u32);
        (least, most) = (counts.select(low, least), counts.select(high, most));
    }
    let (least, most) = (least.reduce_min(), most.reduce_max());
    let is_lit = reference.simd_ge(f32::from_bits(most as u32));
    let is_clear = least >= 0 && (is_lit | reference.simd_lt(f32::from_bits(least as u32))).all_true();
    if is_clear { Some(is_lit.select(Floats::splat(simd, 1.0), Floats::splat(simd, 0.0))) } else { None }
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
