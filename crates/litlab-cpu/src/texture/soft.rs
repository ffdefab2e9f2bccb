//! The short ways for a soft shadow filter, whose taps read a small square of texels between them.
//!
//! Most pixels are in front of all the texels near them, or behind them all, and then every tap gives the same. Elsewhere
//! each lane compares its square once, row by row, and the taps read a bit for each texel.

use super::address::{clamped_position, consecutive};
use super::shadow::{coordinates, locate, mix, write};
use super::view::Image;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE};
use crate::shader::{CHUNKS, File, Operand, ShadowFilter};
use crate::simd::*;
use crate::surface::TILE;

pub const SIDE: i32 = 8;
const EACH_ROW: u64 = u64::MAX / 0xff;

/// The greatest width and height that are searched for their least and greatest depth.
const MOST_OF_BATCH: i32 = 40;
const MOST_OF_CHUNK: i32 = 24;

/// The first and last column that each lane's taps read, and the same of the rows.
type Reach<S> = [[Ints<S>; 2]; 2];

/// Gives the chunks that are left, since their taps lie too far apart.
#[inline(never)]
pub fn sample<S: Simd>(
    simd: S,
    filter: &ShadowFilter,
    reference: Operand,
    image: &Image,
    file: &mut File,
    chunks: Chunks,
) -> Chunks {
    kernel!(simd, {
        let (zero, mut verdicts) = (Ints::splat(simd, 0), [Floats::splat(simd, 0.0); CHUNKS]);
        let (mut reaches, mut whole) = ([[[zero; 2]; 2]; CHUNKS], [[Ints::splat(simd, i32::MAX), zero]; 2]);
        for chunk in set_bits(chunks) {
            for axis in 0..2 {
                let [first, last] = reach(simd, file, &filter.coordinates[axis], chunk, image.size[axis]);
                (reaches[chunk % CHUNKS][axis], whole[axis]) =
                    ([first, last], [whole[axis][0].min(first), whole[axis][1].max(last)]);
            }
        }
        let (of_batch, mut unclear) = (depth_range(image, &whole, MOST_OF_BATCH), 0);
        for chunk in set_bits(chunks) {
            let (reference, verdict) = (file.floats(simd, reference, chunk), &mut verdicts[chunk % CHUNKS]);
            let is_clear = decide(of_batch, reference, verdict)
                || decide(depth_range(image, &reaches[chunk % CHUNKS], MOST_OF_CHUNK), reference, verdict);
            unclear |= u8::from(!is_clear) << chunk;
        }
        for to in filter.taps.iter().flat_map(|tap| tap.to) {
            let Some(register) = file.registers.get_mut(to.register()) else { continue };
            for (chunk, &verdict) in verdicts.iter().enumerate() {
                register.store(chunk, verdict);
            }
        }

        let mut left = 0;
        for chunk in set_bits(unclear) {
            let [x, y] = &reaches[chunk % CHUNKS];
            if !((x[1] - x[0]).simd_lt(SIDE) & (y[1] - y[0]).simd_lt(SIDE)).all_true() {
                left |= 1 << chunk;
                continue;
            }
            let corner = [x[0].min(image.size[0] - SIDE), y[0].min(image.size[1] - SIDE)];
            let lit = compare_squares(image, corner, file.floats(simd, reference, chunk));
            for tap in &filter.taps {
                let ([x, y], weights) = locate(image, coordinates(simd, tap, file, chunk));
                write(tap, file, chunk, mix(four_from(lit, [x - corner[0], y - corner[1]]), weights));
            }
        }
        left
    })
}

/// The first and last texel that have any weight, along one axis.
#[inline(always)]
fn reach<S: Simd>(simd: S, file: &File, coordinates: &[Operand], chunk: usize, size: i32) -> [Ints<S>; 2] {
    let (mut least, mut most) = (Floats::splat(simd, 1.0), Floats::splat(simd, 0.0));
    for &operand in coordinates {
        // NaN counts as 0.
        let coordinate = file.floats(simd, operand, chunk).max(0.0);
        (least, most) = (least.min(coordinate), most.max(coordinate));
    }
    [
        clamped_position(least, size) >> FRACTION_BITS,
        (clamped_position(most, size) + (FRACTION_ONE - 1)) >> FRACTION_BITS,
    ]
}

/// The least and greatest depth in the rectangle around all that the lanes reach, unless it is too large.
#[inline(always)]
fn depth_range<S: Simd>(image: &Image, [x, y]: &Reach<S>, most: i32) -> Option<[f32; 2]> {
    let (simd, [left, right, top, bottom]) =
        (x[0].simd, [x[0].reduce_min(), x[1].reduce_max(), y[0].reduce_min(), y[1].reduce_max()]);
    if right - left >= most || bottom - top >= most {
        return None;
    }
    // The bits of numbers that are not negative are in the same order as they.
    let (mut least, mut most) = (Ints::splat(simd, i32::MAX), Ints::splat(simd, i32::MIN));
    let mut first = left & -(WIDTH as i32);
    while first <= right {
        let (mut low, mut high, mut index) = (least, most, image.depth_index(first, top));
        for row in top as usize + 1..bottom as usize + 2 {
            let depths = consecutive(simd, image, index).cast_signed();
            (low, high) = (low.min(depths), high.max(depths));
            index += if row % TILE == 0 { TILE + image.rest_of_tile_row() } else { TILE };
        }
        let counts = (lane_numbers(simd) + (first - left)).to_bits().simd_le((right - left) as u32);
        (least, most, first) = (counts.select(low, least), counts.select(high, most), first + WIDTH as i32);
    }
    let (least, most) = (least.reduce_min(), most.reduce_max());
    (least >= 0).then_some([f32::from_bits(least as u32), f32::from_bits(most as u32)])
}

/// Whether each lane is in front of the whole range or behind it, and so what it sees.
#[inline(always)]
fn decide<S: Simd>(range: Option<[f32; 2]>, reference: Floats<S>, verdict: &mut Floats<S>) -> bool {
    let Some([least, most]) = range else { return false };
    let is_lit = reference.simd_ge(most);
    *verdict = is_lit.select(Floats::splat(reference.simd, 1.0), Floats::splat(reference.simd, 0.0));
    (is_lit | reference.simd_lt(least)).all_true()
}

/// For each lane, a bit for each texel of its square that is lit: a byte to a row, in two halves.
#[inline(always)]
fn compare_squares<S: Simd>(image: &Image, [x, y]: [Ints<S>; 2], reference: Floats<S>) -> [Words<S>; 2] {
    let (simd, starts, references) = (x.simd, (image.column(x) + image.row(y)).to_array(), reference.to_array());
    let (beyond, rows) =
        (((x & (TILE as i32 - 1)) + (SIDE - TILE as i32)).max(0).to_array(), (y & (TILE as i32 - 1)).to_array());
    let mut squares = [0_u64; WIDTH];
    for (lane, square) in squares.iter_mut().enumerate() {
        // A square that reaches into the next tile is put together from one on each side of the border.
        let (reference, beyond, row) =
            (Floats::splat(simd, references[lane]), beyond[lane] as usize, rows[lane] as usize);
        let start = starts[lane] as usize - beyond;
        *square = compare_square(image, start, row, reference);
        if beyond > 0 {
            let next = compare_square(image, image.in_next_tile(start + SIDE as usize - 1), row, reference);
            let kept = EACH_ROW * (0xff >> beyond);
            *square = *square >> beyond & kept | next << (SIDE as usize - beyond) & !kept;
        }
    }
    let [front, back]: [Chunk; 2] = bytemuck::cast(squares);
    load(simd, &front).deinterleave(load(simd, &back))
}

/// Which of the four texels from a place in each lane's square on are lit, row after row. Past its edge they have no weight.
#[inline(always)]
fn four_from<S: Simd>([upper, lower]: [Words<S>; 2], [column, row]: [Ints<S>; 2]) -> [Mask<S>; 4] {
    // Only the fourth row and the fifth lie in different halves.
    let is_fourth = row.simd_eq(3);
    let rows = is_fourth.select(upper >> 24 | lower << 8, row.simd_gt(3).select(lower, upper));
    let bits = rows.shift_right_each(is_fourth.select(column, column + ((row & 3) << 3)).to_bits());
    [is_set(bits, 0), is_set(bits, 1), is_set(bits, 8), is_set(bits, 9)]
}

#[inline(always)]
fn is_set<S: Simd>(bits: Words<S>, bit: u32) -> Mask<S> {
    (bits << (31 - bit)).cast_signed().simd_lt(0)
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
