//! Which samples of a block a triangle covers, and their depth.

use super::fragments::Span;
use crate::geometry::{Corner, Planes, SUBPIXEL_BITS, SUBPIXELS};
use crate::plan::Bounds;
use crate::shader::CHUNKS;
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, LANE_X, LANE_Y};

/// A patch is this many blocks across and down, and has the pixels of a batch. A tile has 32.
pub const PATCH: [usize; 2] = [4, 2];
pub const PATCHES_ACROSS: usize = BLOCKS_ACROSS / PATCH[0];

/// How far a block of a patch lies from its first.
#[inline(always)]
pub fn patch_block(index: usize) -> usize {
    index / PATCH[0] * BLOCKS_ACROSS + index % PATCH[0]
}

/// From a bit for each patch to a bit for each block of one row.
#[inline(always)]
pub fn columns_of_patches(patches: u32, row: usize) -> u32 {
    let of_row = patches >> (row / PATCH[1] * PATCHES_ACROSS);
    (0..PATCHES_ACROSS).map(|patch| (of_row >> patch & 1) * (0xf << (patch * PATCH[0]))).sum()
}

/// Direct3D's standard sample positions, in sixteenths of a pixel from its centre.
#[inline(always)]
fn sample_position(samples: usize, sample: usize) -> [i32; 2] {
    match samples {
        1 => [0, 0],
        2 => [[4, 4], [-4, -4]][sample % 2],
        4 => [[-2, -6], [6, -2], [-6, 2], [2, 6]][sample % 4],
        _ => [[1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7]][sample % 8],
    }
}

/// For each sample, a bit for each lane of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coverage<const N: usize>(pub [u16; N]);

impl<const N: usize> Coverage<N> {
    /// The lanes with a covered sample.
    #[inline(always)]
    pub fn any(&self) -> u16 {
        self.0.iter().fold(0, |any, lanes| any | lanes)
    }
}

/// A triangle's three edge functions within one tile, in steps of a pixel. None is negative at a covered sample.
pub struct Edges<S: Simd, const N: usize> {
    per_x: [i32; 3],
    per_y: [i32; 3],
    /// For each sample, the values in the tile's first pixel.
    first: [[i32; 3]; N],
    /// What each lane adds to the value in a block's first pixel.
    lanes: [Ints<S>; 3],
    samples: usize,
}

impl<S: Simd, const N: usize> Edges<S, N> {
    /// An edge function changes by less than this across a tile, so clamping to it keeps every sign.
    const LIMIT: i64 = 1 << 30;

    #[inline(always)]
    pub fn new(simd: S, corners: [Corner; 3], origin: [i32; 2], samples: usize) -> Self {
        let (lane_x, lane_y) = (Ints::load_array(simd, LANE_X), Ints::load_array(simd, LANE_Y));
        let mut edges = Self { per_x: [0; 3], per_y: [0; 3], first: [[0; 3]; N], lanes: [lane_x; 3], samples };
        for edge in 0..3 {
            let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
            let (per_x, per_y) = (from[1] - to[1], to[0] - from[0]);
            let is_top_or_left = 2 * per_x + i32::from(per_y > 0) > 0;
            for (sample, first) in edges.first.iter_mut().enumerate().take(samples) {
                let position = sample_position(samples, sample);
                let offset =
                    |axis: usize| origin[axis] * SUBPIXELS + (8 + position[axis]) * (SUBPIXELS / 16) - from[axis];
                let exact = i64::from(per_x) * i64::from(offset(0)) + i64::from(per_y) * i64::from(offset(1));
                // Steps are whole pixels, so the sub-pixel bits can never change a sign.
                let value = (exact - i64::from(!is_top_or_left)) >> SUBPIXEL_BITS;
                first[edge] = value.clamp(-Self::LIMIT, Self::LIMIT) as i32;
            }
            (edges.per_x[edge], edges.per_y[edge]) = (per_x, per_y);
            edges.lanes[edge] = lane_x * per_x + lane_y * per_y;
        }
        edges
    }

    /// A bit for each block of a row that is not wholly outside some edge.
    #[inline(always)]
    pub fn reachable_columns(&self, row: usize) -> u32 {
        let simd = self.lanes[0].simd;
        let mut signs = Ints::splat(simd, 0);
        for edge in 0..3 {
            let (per_x, per_y) = (self.per_x[edge], self.per_y[edge]);
            let first = self.first.iter().take(self.samples).fold(i32::MIN, |most, first| most.max(first[edge]));
            let greatest = first + (per_x.max(0) + per_y.max(0)) * (BLOCK as i32 - 1) + per_y * (row * BLOCK) as i32;
            signs |= lane_numbers(simd) * (per_x * BLOCK as i32) + greatest;
        }
        signs.simd_ge(0).bits().into()
    }

    /// A bit for each patch that lies within the bounds and has all of its samples covered.
    #[inline(always)]
    pub fn covered_patches(&self, bounds: Bounds) -> u32 {
        let simd = self.lanes[0].simd;
        let [width, height] = [(PATCH[0] * BLOCK) as i32, (PATCH[1] * BLOCK) as i32];
        let mut covered = 0;
        for first_patch in [0, WIDTH] {
            let patches = lane_numbers(simd) + first_patch as i32;
            let (x, y) =
                ((patches & (PATCHES_ACROSS as i32 - 1)) * width, (patches >> PATCHES_ACROSS.ilog2()) * height);
            let mut signs = (x - bounds.min[0]) | (y - bounds.min[1]);
            signs |= (-x + (bounds.max[0] + 1 - width)) | (-y + (bounds.max[1] + 1 - height));
            for edge in 0..3 {
                let (per_x, per_y) = (self.per_x[edge], self.per_y[edge]);
                let first = self.first.iter().take(self.samples).fold(i32::MAX, |least, first| least.min(first[edge]));
                signs |= x * per_x + y * per_y + (first + per_x.min(0) * (width - 1) + per_y.min(0) * (height - 1));
            }
            covered |= u32::from(signs.simd_ge(0).bits()) << first_patch;
        }
        covered
    }

    /// The covered samples among some lanes of a block.
    #[inline(always)]
    pub fn cover(&self, block: usize, lanes: u16) -> Coverage<N> {
        let (column, row) = (block % BLOCKS_ACROSS, block / BLOCKS_ACROSS);
        let mut coverage = [0; N];
        for (covered, first) in coverage.iter_mut().zip(&self.first).take(self.samples) {
            let mut signs = Ints::splat(self.lanes[0].simd, 0);
            for (edge, first) in first.iter().enumerate() {
                let step = self.per_x[edge] * (column * BLOCK) as i32 + self.per_y[edge] * (row * BLOCK) as i32;
                signs |= self.lanes[edge] + (first + step);
            }
            *covered = signs.simd_ge(0).bits() & lanes;
        }
        Coverage(coverage)
    }
}

/// The column and row within its tile of each lane of a block.
#[inline(always)]
pub fn block_pixels<S: Simd>(simd: S, block: usize) -> [Ints<S>; 2] {
    let (x, y) = (block % BLOCKS_ACROSS * BLOCK, block / BLOCKS_ACROSS * BLOCK);
    [Ints::load_array(simd, LANE_X) + x as i32, Ints::load_array(simd, LANE_Y) + y as i32]
}

/// How far each lane of each block of a patch lies from a point. The blocks share their columns and rows.
#[inline(always)]
pub fn offsets_of_patch<S: Simd>(simd: S, first: usize, point: [f32; 2]) -> [[Floats<S>; 2]; CHUNKS] {
    let [x, y] = block_pixels(simd, first);
    let (x, y) = (x.to_float(), y.to_float());
    let mut offsets = [[x, y]; CHUNKS];
    for (chunk, offsets) in offsets.iter_mut().enumerate() {
        *offsets =
            [(x + (chunk % PATCH[0] * BLOCK) as f32) - point[0], (y + (chunk / PATCH[0] * BLOCK) as f32) - point[1]];
    }
    offsets
}

/// The origin of the planes, as one sample sees it.
#[inline(always)]
fn origin_for(planes: &Planes, samples: usize, sample: usize) -> [f32; 2] {
    let [x, y] = sample_position(samples, sample);
    [planes.origin[0] - x as f32 / 16.0, planes.origin[1] - y as f32 / 16.0]
}

/// The depth of one sample in each lane of a block.
#[inline(always)]
pub fn depth_at<S: Simd>(simd: S, planes: &Planes, block: usize, samples: usize, sample: usize) -> Floats<S> {
    let ([x, y], origin) = (block_pixels(simd, block), origin_for(planes, samples, sample));
    saturate(planes.depth.at([x.to_float() - origin[0], y.to_float() - origin[1]]))
}

/// The same for each block of a patch.
#[inline(always)]
pub fn depths_of_patch<S: Simd>(
    simd: S,
    planes: &Planes,
    first: usize,
    samples: usize,
    sample: usize,
) -> [Floats<S>; CHUNKS] {
    let mut depths = [Floats::splat(simd, 0.0); CHUNKS];
    for (depth, at) in depths.iter_mut().zip(offsets_of_patch(simd, first, origin_for(planes, samples, sample))) {
        *depth = saturate(planes.depth.at(at));
    }
    depths
}

/// The pixels of a tile that a draw may touch.
pub struct Scissor {
    pub bounds: Bounds,
    /// For each column of blocks, and for each row, the lanes within the bounds.
    lanes: [[u16; BLOCKS_ACROSS]; 2],
}

impl Scissor {
    /// The bounds lie within the tile.
    pub fn new(bounds: Bounds) -> Self {
        // The lanes that lie at least 0, 1, 2, 3 or 4 pixels into a block.
        const AT_LEAST: [[u16; 5]; 2] = [[0xffff, 0xfafa, 0xf0f0, 0xa0a0, 0], [0xffff, 0xffcc, 0xff00, 0xcc00, 0]];
        let mut lanes = [[0; BLOCKS_ACROSS]; 2];
        for (axis, lanes) in lanes.iter_mut().enumerate() {
            let (min, max) = (bounds.min[axis] as usize, bounds.max[axis] as usize);
            lanes[min / BLOCK..=max / BLOCK].fill(u16::MAX);
            lanes[min / BLOCK] &= AT_LEAST[axis][min % BLOCK];
            lanes[max / BLOCK] &= !AT_LEAST[axis][max % BLOCK + 1];
        }
        Self { bounds, lanes }
    }

    /// Uncovers what lies outside, and gives whether anything is left.
    pub fn narrow(&self, spans: &mut [Span]) -> bool {
        spans.iter_mut().fold(false, |any, span| {
            span.covered = span.covered.map(|lanes| lanes & self.lanes(span.block.into()));
            any | (span.any_covered() != 0)
        })
    }

    #[inline(always)]
    pub fn lanes(&self, block: usize) -> u16 {
        self.lanes[0][block % BLOCKS_ACROSS] & self.lanes[1][block / BLOCKS_ACROSS % BLOCKS_ACROSS]
    }
}
