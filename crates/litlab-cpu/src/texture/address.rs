//! From coordinates to the words of the texels around them, within one mip level.

use litlab_frame::{Dimension, Wrap};

use super::filter::{Filtering, Taps};
use super::view::Image;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE, Points, cube};
use crate::shader::{CHUNKS, Register};
use crate::simd::*;

/// The texels that each lane reads.
#[derive(Default)]
pub struct Texels {
    /// Along each axis, in fixed point, from the centre of the first texel.
    pub positions: [Register; 3],
    /// The mip level that those are in, and what they have in common, unless the points have changed.
    pub located: Option<(i32, Spread)>,
    /// For each word of a texel, a square of texels, row after row.
    pub words: [[Register; 4]; 2],
    /// Of the first word of each of those texels.
    indices: [Register; 4],
    pairs: Pairs,
}

/// Two words for each lane.
#[derive(Default)]
#[repr(align(64))]
pub struct Pairs(pub [[Chunk; 2]; CHUNKS]);

impl Pairs {
    /// A chunk's first words, and its second ones.
    #[inline(always)]
    pub fn split<S: Simd>(&self, simd: S, chunk: usize) -> [Words<S>; 2] {
        let [front, back] = &self.0[chunk % CHUNKS];
        load(simd, front).deinterleave(load(simd, back))
    }
}

/// What the positions of all lanes have in common.
#[derive(Clone, Copy)]
pub struct Spread {
    /// Whether some lie between two texels.
    pub is_between: bool,
    /// Whether they all lie between the same two.
    pub is_one_cell: bool,
}

/// A coordinate's position, where the sampler clamps and filters.
#[inline(always)]
pub fn clamped_position<S: Simd>(coordinate: Floats<S>, size: i32) -> Ints<S> {
    let scaled = (saturate(coordinate) * (size * FRACTION_ONE) as f32).round_to_int();
    (scaled - FRACTION_ONE / 2).max(0).min((size - 1) * FRACTION_ONE)
}

impl Filtering<'_> {
    /// Folds a coordinate into the image.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, image: &Image, axis: usize, points: &Points, to: &mut Register) -> Spread {
        let (from, size) = (&points.coordinates[axis], image.size[axis]);
        if self.taps == Taps::Fetch {
            for chunk in set_bits(points.chunks) {
                let texel = from.ints(simd, chunk) + i32::from(self.offset[axis]);
                to.store(chunk, texel.to_bits().min(size as u32) << FRACTION_BITS);
            }
            return Spread { is_between: false, is_one_cell: false };
        }
        let offset = if self.offset[axis] == 0 { 0.0 } else { f32::from(self.offset[axis]) / size as f32 };
        let last = (size - 1) * FRACTION_ONE;
        let has_no_beyond = self.taps == Taps::Linear && !self.continues_past_edge(axis);
        let (least, most) = if has_no_beyond { (0, last) } else { (i32::MIN, i32::MAX) };
        let (mut union, mut common) = (Ints::splat(simd, 0), Ints::splat(simd, -1));
        // Each common case gets a loop of its own, with no decision left in it.
        macro_rules! each {
            ($wrap:expr, $taps:expr) => {
                for chunk in set_bits(points.chunks) {
                    let u = from.floats(simd, chunk) + offset;
                    let folded = match $wrap {
                        Wrap::Repeat => u - u.floor(),
                        Wrap::Clamp => u,
                        Wrap::Mirror => (u - (u * 0.5).round_ties_even() * 2.0).abs(),
                        Wrap::MirrorOnce => u.abs(),
                    };
                    let scaled = saturate(folded) * (size * FRACTION_ONE) as f32;
                    let position = match $taps {
                        Taps::Nearest => (scaled.to_int() & -FRACTION_ONE).min(last),
                        _ => (scaled.round_to_int() - FRACTION_ONE / 2).max(least).min(most),
                    };
                    (union, common) = (union | position, common & position);
                    to.store(chunk, position);
                }
            };
        }
        match (self.wrap[axis], self.taps) {
            (Wrap::Repeat, Taps::Linear) => each!(Wrap::Repeat, Taps::Linear),
            (Wrap::Clamp, Taps::Linear) => each!(Wrap::Clamp, Taps::Linear),
            (wrap, taps) => each!(wrap, taps),
        }
        let cell = union.permute(Words::splat(simd, 0));
        Spread {
            is_between: !(union & (FRACTION_ONE - 1)).simd_eq(0).all_true(),
            is_one_cell: (((union ^ cell) | (common ^ cell)) & -FRACTION_ONE).simd_eq(0).all_true(),
        }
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
        kernel!(simd, {
            let mut scattered = 0;
            for chunk in set_bits(points.chunks) {
                let [x, y, z] = &texels.positions;
                let (x, y) = (x.ints(simd, chunk) >> FRACTION_BITS, y.ints(simd, chunk) >> FRACTION_BITS);
                let slice =
                    if axes == 3 { z.ints(simd, chunk) >> FRACTION_BITS } else { points.slice.ints(simd, chunk) };
                let index = image.within(image.index([x, y, slice]));
                // A picture of the screen is often read a block at a time.
                let block = index.lane(0) & !(WIDTH as u32 - 1);
                image.prefetch_below(block);
                if image.is_tiled() && (index ^ block).simd_lt(WIDTH as u32).all_true() {
                    for word in 0..image.format.words() {
                        let start = block as usize + word * image.second_word as usize;
                        texels.words[word][0].store(chunk, consecutive(simd, image, start).permute(index));
                    }
                } else {
                    texels.indices[0].store(chunk, index);
                    scattered |= 1 << chunk;
                }
            }
            self.read_corners(simd, image, 1, scattered, texels);
        });
    }

    /// Reads the four texels around each position.
    #[inline(never)]
    pub fn read_square<S: Simd>(
        &self,
        simd: S,
        image: &Image,
        (slices, chunks): (&Register, Chunks),
        texels: &mut Texels,
    ) {
        kernel!(simd, {
            let (image, is_cube) = (&{ *image }, self.view.dimension == Dimension::Cube);
            let inner = |axis: usize| ((image.size[axis] - 1) * FRACTION_ONE) as u32;
            let (wraps_x, mut paired) = (self.continues_past_edge(0), 0);
            for chunk in set_bits(chunks) {
                let (x, y) = (texels.positions[0].ints(simd, chunk), texels.positions[1].ints(simd, chunk));
                let slice = slices.ints(simd, chunk);
                let is_inner = x.to_bits().simd_lt(inner(0)) & y.to_bits().simd_lt(inner(1));
                if is_inner.all_true() && image.has_pairs(x >> FRACTION_BITS) {
                    let top = image.index([x >> FRACTION_BITS, y >> FRACTION_BITS, slice]);
                    texels.indices[0].store(chunk, top);
                    texels.indices[2].store(chunk, top + image.next_row_offset(y >> FRACTION_BITS));
                    paired |= 1 << chunk;
                    continue;
                }
                let crosses_x = wraps_x && !x.to_bits().simd_lt(inner(0)).all_true();
                let indices = if is_cube && !is_inner.all_true() {
                    across_seams(simd, image, &[x >> FRACTION_BITS, y >> FRACTION_BITS, slice])
                } else {
                    let ([top, bottom], slice) = (self.neighbours(image, 1, y), image.slice(slice));
                    let (top, bottom) = (image.row(top) + slice, image.row(bottom) + slice);
                    // Past the end of a row, the next word in memory has no weight.
                    let column = image.column(x >> FRACTION_BITS);
                    let starts = [top + column, bottom + column];
                    if self.taps == Taps::Linear
                        && image.has_pairs(x >> FRACTION_BITS)
                        && !crosses_x
                        && starts[0].max(starts[1]).simd_lt(image.words.len() as i32 - 1).all_true()
                    {
                        texels.indices[0].store(chunk, starts[0]);
                        texels.indices[2].store(chunk, starts[1]);
                        paired |= 1 << chunk;
                        continue;
                    }
                    let [left, right] = self.neighbours(image, 0, x);
                    let (left, right) = (image.column(left), image.column(right));
                    [top + left, top + right, bottom + left, bottom + right]
                };
                image.prefetch_below(indices[3].to_bits().lane(WIDTH - 1));
                for (register, &index) in texels.indices.iter_mut().zip(&indices) {
                    register.store(chunk, index);
                }
            }
            if paired != 0 {
                let [a, b, c, d] = &mut texels.words[0];
                read_pairs(simd, image, &texels.indices[0], paired, &mut texels.pairs, [a, b]);
                read_pairs(simd, image, &texels.indices[2], paired, &mut texels.pairs, [c, d]);
            }
            if paired != chunks {
                self.read_corners(simd, image, 4, chunks & !paired, texels);
            }
        });
    }

    /// Reads the texels at the first few indices.
    #[inline(always)]
    fn read_corners<S: Simd>(&self, simd: S, image: &Image, corners: usize, chunks: Chunks, texels: &mut Texels) {
        let Texels { indices, pairs, words: [first, second], .. } = texels;
        for ((indices, first), second) in indices[..corners].iter().zip(first).zip(second) {
            if self.words == 0b11 && !image.is_tiled() {
                read_pairs(simd, image, indices, chunks, pairs, [first, second]);
                continue;
            }
            if self.words & 1 != 0 {
                gather_chunks(image.words, indices.chunks(), chunks, first.chunks_mut());
            }
            if self.words & 2 != 0 {
                gather_chunks(
                    &image.words[image.second_word as usize..],
                    indices.chunks(),
                    chunks,
                    second.chunks_mut(),
                );
            }
        }
    }
}

/// The indices of a square of a cube's texels, from its first, which may lie just off the face.
#[inline(never)]
fn across_seams<S: Simd>(simd: S, image: &Image, &[x, y, face]: &[Ints<S>; 3]) -> [Ints<S>; 4] {
    kernel!(simd, {
        let mut indices = [face; 4];
        for (corner, index) in (0..).zip(&mut indices) {
            *index = image.index(cube::cross_seams([x + corner % 2, y + corner / 2, face], image.size[0]));
        }
        indices
    })
}

/// Reads the word at each index and the one after it.
#[inline(always)]
fn read_pairs<S: Simd>(
    simd: S,
    image: &Image,
    indices: &Register,
    chunks: Chunks,
    pairs: &mut Pairs,
    [first, second]: [&mut Register; 2],
) {
    gather_pairs(image.words, indices.chunks(), chunks, &mut pairs.0);
    for chunk in set_bits(chunks) {
        let [even, odd] = pairs.split(simd, chunk);
        first.store(chunk, even);
        second.store(chunk, odd);
    }
}

#[inline(always)]
pub fn consecutive<S: Simd>(simd: S, image: &Image, start: usize) -> Words<S> {
    Words::load_array(simd, bytemuck::pod_read_unaligned(image.words[start..start + WIDTH].as_flattened()))
}
