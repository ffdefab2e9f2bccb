//! Reads the texels of a block of pixels from a few short rows, one load for each, where they lie close together.

use super::address::Texels;
use super::view::Image;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE};
use crate::shader::{CHUNKS, LANES, Register};
use crate::simd::*;

const MOST_ROWS: i32 = 8;

#[inline(always)]
pub fn serves(image: &Image) -> bool {
    !image.is_tiled() && image.format.words() == 1 && image.size[0] >= ROW as i32
}

/// Reads the four texels around each position; one that has no weight may be any. Gives the chunks that are left, since
/// their texels lie too far apart or over an edge.
#[inline(never)]
pub fn read<S: Simd>(simd: S, image: &Image, chunks: Chunks, texels: &mut Texels) -> Chunks {
    kernel!(simd, {
        let (mut left, [x, y, _]) = (0, &texels.positions);
        // A large texture comes from far away. If the batch is a patch, the one below it reads about this far on.
        let ahead = |positions: &Register| {
            (positions.0[LANES / 2].wrapping_sub(positions.0[0]) as i32 >> (FRACTION_BITS - 1)) as isize
        };
        let ahead = ahead(y).wrapping_mul(image.size[0] as isize).wrapping_add(ahead(x));
        for chunk in set_bits(chunks) {
            match &read_square(simd, image, &texels.positions, chunk, ahead) {
                Some(square) => texels.words[0].iter_mut().zip(square).for_each(|(to, &words)| to.store(chunk, words)),
                None => left |= 1 << chunk,
            }
        }
        left
    })
}

#[inline(always)]
fn read_square<S: Simd>(
    simd: S,
    image: &Image,
    [x, y, _]: &[Register; 3],
    chunk: usize,
    ahead: isize,
) -> Option<[Words<S>; 4]> {
    let ((left, _), (top, bottom)) = (extremes(x, chunk), extremes(y, chunk));
    let (left, top) = (left.min(image.size[0] - ROW as i32).max(0), top.max(0));
    let last = ((bottom + 1).min(image.size[1] - 1) - top).clamp(0, MOST_ROWS - 1);
    let across = (x.ints(simd, chunk) - left * FRACTION_ONE).to_bits();
    let down = (y.ints(simd, chunk) - top * FRACTION_ONE).to_bits();
    if !(across.simd_le((ROW as u32 - 1) << FRACTION_BITS) & down.simd_le((last as u32) << FRACTION_BITS)).all_true() {
        return None;
    }
    let (column, row, width) = (across >> FRACTION_BITS, (down >> FRACTION_BITS).cast_signed(), image.size[0] as usize);
    let (mut first, columns) = (top as usize * width + left as usize, [column, column + 1]);
    // Each row is taken by the lanes that are not above it, and so last by those that it is for.
    prefetch(image.words, first.wrapping_add_signed(ahead));
    let [mut a, mut b] = pair(image, first, columns);
    let (mut c, mut d, mut takes) = (a, b, Mask::splat(simd, true));
    for number in 0..last {
        first += width;
        prefetch(image.words, first.wrapping_add_signed(ahead));
        let [left, right] = pair(image, first, columns);
        (c, d) = (takes.select(left, c), takes.select(right, d));
        takes = row.simd_gt(number);
        (a, b) = (takes.select(left, a), takes.select(right, b));
    }
    Some([a, b, c, d])
}

/// The least and greatest texel at the corners of a block, which as a rule are those of all its lanes.
#[inline(always)]
fn extremes(positions: &Register, chunk: usize) -> (i32, i32) {
    let lanes = &positions.chunks()[chunk % CHUNKS];
    let [a, b, c, d] = [lanes[0] as i32, lanes[5] as i32, lanes[10] as i32, lanes[15] as i32];
    (a.min(b).min(c.min(d)) >> FRACTION_BITS, a.max(b).max(c.max(d)) >> FRACTION_BITS)
}

#[inline(always)]
fn pair<S: Simd>(image: &Image, first: usize, [left, right]: [Words<S>; 2]) -> [Words<S>; 2] {
    let texels: [u32; ROW] = bytemuck::pod_read_unaligned(image.words[first..first + ROW].as_flattened());
    [Words::look_up(&texels, left), Words::look_up(&texels, right)]
}
