//! From coordinates to the words of the texels around them, within one mip level.

use litlab_frame::{Dimension, Wrap};

use super::filter::{Filtering, Taps};
use super::view::Image;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE, Points, cube};
use crate::shader::Register;
use crate::simd::*;

/// The texels that each lane reads.
#[derive(Default)]
pub struct Texels {
    /// Along each axis, in fixed point, from the centre of the first texel.
    pub positions: [Register; 3],
    /// For each word of a texel, a square of texels, row after row.
    pub words: [[Register; 4]; 2],
}

impl Filtering<'_> {
    /// Folds a coordinate into the image. Gives whether some lane then lies between two texels.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, image: &Image, axis: usize, points: &Points, to: &mut Register) -> bool {
        let (from, size) = (&points.coordinates[axis], image.size[axis]);
        if self.taps == Taps::Fetch {
            for chunk in set_bits(points.chunks) {
                let texel = from.ints(simd, chunk) + i32::from(self.offset[axis]);
                to.store(chunk, texel.to_bits().min(size as u32) << FRACTION_BITS);
            }
            return false;
        }
        let offset = if self.offset[axis] == 0 { 0.0 } else { f32::from(self.offset[axis]) / size as f32 };
        let last = (size - 1) * FRACTION_ONE;
        let has_no_beyond = self.taps == Taps::Linear && !self.continues_past_edge(axis);
        let (least, most) = if has_no_beyond { (0, last) } else { (i32::MIN, i32::MAX) };
        let mut union = Ints::splat(simd, 0);
        for chunk in set_bits(points.chunks) {
            let u = from.floats(simd, chunk) + offset;
            let folded = match self.wrap[axis] {
                Wrap::Repeat => u - u.floor(),
                Wrap::Clamp => u,
                Wrap::Mirror => (u - (u * 0.5).round_ties_even() * 2.0).abs(),
                Wrap::MirrorOnce => u.abs(),
            };
            let scaled = saturate(folded) * (size * FRACTION_ONE) as f32;
            let position = match self.taps {
                Taps::Nearest => (scaled.to_int() & -FRACTION_ONE).min(last),
                _ => (scaled.round_to_int() - FRACTION_ONE / 2).max(least).min(most),
            };
            union |= position;
            to.store(chunk, position);
        }
        !(union & (FRACTION_ONE - 1)).simd_eq(0).all_true()
    }

    #[inline(always)]
    fn continues_past_edge(&self, axis: usize) -> bool {
        self.wrap[axis] == Wrap::Repeat || self.view.dimension == Dimension::Cube
    }

    /// The texels on both sides of a position.
    #[inline(always)]
    pub fn neighbours<S: Simd>(&self, image: &Image, axis: usize, position: Ints<S>) -> [Ints<S>; 2] {
        let (simd, low, last) = (position.simd, position >> FRACTION_BITS, image.size[axis] - 1);
        let (before, after) = if self.wrap[axis] == Wrap::Repeat { (last, 0) } else { (0, last) };
        [
            low.simd_lt(0).select(Ints::splat(simd, before), low),
            low.simd_lt(last).select(low + 1, Ints::splat(simd, after)),
        ]
    }

    /// Reads the one texel at each position.
    #[inline(never)]
    pub fn read_nearest<S: Simd>(&self, simd: S, image: &Image, points: &Points, axes: usize, texels: &mut Texels) {
        simd.vectorize(
            #[inline(always)]
            || {
                for chunk in set_bits(points.chunks) {
                    let [x, y, z] = &texels.positions;
                    let slice =
                        if axes == 3 { z.ints(simd, chunk) >> FRACTION_BITS } else { points.slice.ints(simd, chunk) };
                    let index = image.index([
                        x.ints(simd, chunk) >> FRACTION_BITS,
                        y.ints(simd, chunk) >> FRACTION_BITS,
                        slice,
                    ]);
                    // A picture of the screen is often read a block at a time.
                    let block = index.lane(0) as usize / WIDTH * WIDTH;
                    let found = if image.has_word_rows() || image.format.words() == 2 {
                        None
                    } else {
                        nearby(image.words, block, index)
                    };
                    match found {
                        Some(words) => texels.words[0][0].store(chunk, words),
                        None => read(image, index, &mut texels.words, [0, chunk]),
                    }
                }
            },
        );
    }

    /// Reads the two texels around each position of an image that is one row of words and does not repeat.
    #[inline(always)]
    pub fn read_ramp<S: Simd>(&self, simd: S, image: &Image, chunks: Chunks, texels: &mut Texels) {
        for chunk in set_bits(chunks) {
            let left = texels.positions[0].ints(simd, chunk) >> FRACTION_BITS;
            let start = (left.lane(0) as usize).saturating_sub(WIDTH / 2);
            let pair = match (nearby(image.words, start, left), nearby(&image.words[1..], start, left)) {
                (Some(left), Some(right)) => [left, right],
                _ => read_pair(image, left),
            };
            for (words, word) in texels.words[0].iter_mut().zip(pair) {
                words.store(chunk, word);
            }
        }
    }

    /// Reads the four texels around each position.
    #[inline(never)]
    pub fn read_square<S: Simd>(&self, simd: S, image: &Image, points: &Points, texels: &mut Texels) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (is_cube, has_pairs) =
                    (self.view.dimension == Dimension::Cube, image.has_word_rows() && self.taps == Taps::Linear);
                let inner = |axis: usize| ((image.size[axis] - 1) * FRACTION_ONE) as u32;
                for chunk in set_bits(points.chunks) {
                    let (x, y) = (texels.positions[0].ints(simd, chunk), texels.positions[1].ints(simd, chunk));
                    let slice = points.slice.ints(simd, chunk);
                    let crosses_x = self.continues_past_edge(0) && !x.to_bits().simd_lt(inner(0)).all_true();
                    let indices = if is_cube && (crosses_x || !y.to_bits().simd_lt(inner(1)).all_true()) {
                        across_seams(simd, image, &[x >> FRACTION_BITS, y >> FRACTION_BITS, slice])
                    } else {
                        let ([top, bottom], slice) = (self.neighbours(image, 1, y), image.slice(slice));
                        let (top, bottom) = (image.row(top) + slice, image.row(bottom) + slice);
                        if has_pairs && !crosses_x {
                            let ([a, b], [c, d]) = (
                                read_pair(image, top + (x >> FRACTION_BITS)),
                                read_pair(image, bottom + (x >> FRACTION_BITS)),
                            );
                            for (words, word) in texels.words[0].iter_mut().zip([a, b, c, d]) {
                                words.store(chunk, word);
                            }
                            continue;
                        }
                        let [left, right] = self.neighbours(image, 0, x);
                        let (left, right) = (image.column(left), image.column(right));
                        [top + left, top + right, bottom + left, bottom + right]
                    };
                    for (corner, &index) in indices.iter().enumerate() {
                        read(image, index, &mut texels.words, [corner, chunk]);
                    }
                }
            },
        );
    }
}

/// The indices of a square of a cube's texels, from its first, which may lie just off the face.
#[inline(never)]
fn across_seams<S: Simd>(simd: S, image: &Image, &[x, y, face]: &[Ints<S>; 3]) -> [Ints<S>; 4] {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut indices = [face; 4];
            for (corner, index) in (0..).zip(&mut indices) {
                *index = image.index(cube::cross_seams([x + corner % 2, y + corner / 2, face], image.size[0]));
            }
            indices
        },
    )
}

/// Reads every word of one texel.
#[inline(always)]
fn read<S: Simd>(image: &Image, index: Ints<S>, words: &mut [[Register; 4]; 2], [corner, chunk]: [usize; 2]) {
    if image.format.words() == 2 && image.second_word == 1 {
        let [first, second] = index.gather_pairs(image.words);
        words[0][corner].store(chunk, first);
        return words[1][corner].store(chunk, second);
    }
    for (word, words) in (0..).zip(&mut words[..image.format.words()]) {
        words[corner].store(chunk, (index + word * image.second_word).gather(image.words));
    }
}

/// A texel and the one after it in memory, which has no weight where it belongs to another row.
#[inline(always)]
fn read_pair<S: Simd>(image: &Image, index: Ints<S>) -> [Words<S>; 2] {
    let [left, right] = index.gather_pairs(image.words);
    [index.simd_eq(image.words.len() as i32 - 1).select(right, left), right]
}

/// A gather for the price of a load, if all indices lie within the vector at `start`.
#[inline(always)]
fn nearby<S: Simd>(words: &[[u8; 4]], start: usize, indices: Ints<S>) -> Option<Words<S>> {
    let (near, within) = (words.get(start..)?.first_chunk::<WIDTH>()?, indices.to_bits() - start as u32);
    if !within.simd_lt(WIDTH as u32).all_true() {
        return None;
    }
    Some(Words::load_array(indices.simd, bytemuck::cast(*near)).permute(within))
}
