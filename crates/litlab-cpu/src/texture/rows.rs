//! Reads the texels of a block of pixels from a few short rows, one load for each, where they lie close together.

use super::address::Texels;
use super::view::Image;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE};
use crate::shader::{CHUNKS, LANES, Register};
use crate::simd::*;

const MOST_ROWS: i32 = 11;

#[inline(always)]
pub fn serves(image: &Image) -> bool {
    !image.is_tiled() && image.format.words() == 1 && image.size[0] >= ROW as i32
}

/// Reads the four texels around each position; one that has no weight may be any. Gives the chunks that are left, since
/// their texels lie too far apart or over an edge.
#[inline(never)]
pub fn read<S: Simd>(simd: S, image: &Image, chunks: Chunks, texels: &mut Texels) -> Chunks {
    kernel!(simd, {
        let (Texels { positions: [x, y, _], words: [square, _], .. }, [width, height, _]) = (texels, image.size);
        // The blocks of a batch are mostly alike, and a number of rows that stays the same costs no wrong guesses.
        let first_chunk = chunks.trailing_zeros() as usize % CHUNKS;
        let ((leftmost, across), (topmost, down)) = (extent(x, first_chunk), extent(y, first_chunk));
        let last = (((down + down / 8) >> FRACTION_BITS) + 2).min(height - 1);
        if last >= MOST_ROWS || across >= (ROW as i32 - 1) * FRACTION_ONE {
            return chunks;
        }
        // A large texture comes from far away. If the batch is a patch, the one below it reads about this far on.
        let ahead = distance_below(y).wrapping_mul(width as isize).wrapping_add(distance_below(x));
        let (words, mut left) = (image.words, 0);
        for chunk in set_bits(chunks) {
            let column = (x.chunks()[chunk % CHUNKS][leftmost] as i32 >> FRACTION_BITS).min(width - ROW as i32).max(0);
            let row = (y.chunks()[chunk % CHUNKS][topmost] as i32 >> FRACTION_BITS).min(height - 1 - last).max(0);
            let across = (x.ints(simd, chunk) - column * FRACTION_ONE).to_bits();
            let down = (y.ints(simd, chunk) - row * FRACTION_ONE).to_bits();
            let fits = across.simd_le((ROW as u32 - 1) << FRACTION_BITS) & down.simd_le((last as u32) << FRACTION_BITS);
            left |= u8::from(!fits.all_true()) << chunk;

            let mut first = row as usize * width as usize + column as usize;
            let (columns, mut rows) = ([across >> FRACTION_BITS, (across >> FRACTION_BITS) + 1], down.cast_signed());
            // Each row is taken by the lanes that are not above it, and so last by those that it is for.
            let [mut a, mut b] = pair(words, first, ahead, columns);
            let (mut c, mut d, mut is_above) = (a, b, Mask::splat(simd, false));
            for _ in 0..last {
                (first, rows) = (first + width as usize, rows - FRACTION_ONE);
                let [left, right] = pair(words, first, ahead, columns);
                (c, d) = (is_above.select(c, left), is_above.select(d, right));
                is_above = rows.simd_lt(0);
                (a, b) = (is_above.select(a, left), is_above.select(b, right));
            }
            for (register, &words) in square.iter_mut().zip(&[a, b, c, d]) {
                register.store(chunk, words);
            }
        }
        left
    })
}

/// The lane that has a block's least position, if that changes evenly, and how much greater the greatest is.
#[inline(always)]
fn extent(positions: &Register, chunk: usize) -> (usize, i32) {
    // The top right and bottom left corners of a block. The last lane is the sum of both.
    const CORNERS: [usize; 2] = [5, 10];
    let lanes = &positions.chunks()[chunk];
    let [right, down] =
        [lanes[CORNERS[0]].wrapping_sub(lanes[0]) as i32, lanes[CORNERS[1]].wrapping_sub(lanes[0]) as i32];
    (usize::from(right < 0) * CORNERS[0] + usize::from(down < 0) * CORNERS[1], right.abs() + down.abs())
}

/// In texels, from a patch to the one below it.
#[inline(always)]
fn distance_below(positions: &Register) -> isize {
    (positions.0[LANES / 2].wrapping_sub(positions.0[0]) as i32 >> (FRACTION_BITS - 1)) as isize
}

#[inline(always)]
fn pair<S: Simd>(words: &[[u8; 4]], first: usize, ahead: isize, [left, right]: [Words<S>; 2]) -> [Words<S>; 2] {
    prefetch(words, first.wrapping_add_signed(ahead));
    let texels: [u32; ROW] = bytemuck::pod_read_unaligned(words[first..first + ROW].as_flattened());
    [Words::look_up(&texels, left), Words::look_up(&texels, right)]
}
