//! Coverage for triangles that fit in 2x2 blocks, worked out for a whole group at once, with a triangle in each lane.
//!
//! One at a time, such triangles would cost more in set-up and mispredicted loops than in shading.

use crate::geometry::{Group, SUBPIXEL_BITS, SUBPIXELS};
use crate::plan::Bounds;
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, LANE_X, LANE_Y, TILE};

/// Up to this extent in sub-pixels, edge functions fit 32 bits.
const MAX_EXTENT: i32 = 32 * SUBPIXELS;

/// Four entries for each triangle of a group, one for each of its blocks.
pub struct SmallBlocks {
    /// The triangles that are not small. Each has one entry, to keep its place in the order.
    pub large: u16,
    /// A bit for each entry that has any lane.
    pub entries: u64,
    lanes: [Chunk; 4],
    first_block: [i32; WIDTH],
}

impl SmallBlocks {
    /// For when no triangle is to count as small.
    #[inline(always)]
    pub fn none(members: u16) -> Self {
        let entries = set_bits(members).fold(0, |entries, member| entries | 1 << (4 * member));
        Self { large: members, entries, lanes: [[0; _]; _], first_block: [0; _] }
    }

    /// For one sample a pixel, within bounds that lie in one tile.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, group: &Group, members: u16, bounds: Bounds) -> Self {
        let [min, max] = group.pixels(simd, 1, bounds);
        let (mut small, mut corners, mut reaches_second) =
            (Mask::from_bits(simd, members), [[min[0]; 3]; 2], [Mask::from_bits(simd, 0); 2]);
        for axis in 0..2 {
            let ([p, q, r], first) = (group.along(simd, axis), min[axis] & -(BLOCK as i32));
            small &=
                (max[axis] - first).simd_lt(2 * BLOCK as i32) & (p.max(q).max(r) - p.min(q).min(r)).simd_lt(MAX_EXTENT);
            reaches_second[axis] = (max[axis] - first).simd_ge(BLOCK as i32);
            let centre = (first << SUBPIXEL_BITS) + SUBPIXELS / 2;
            corners[axis] = [p - centre, q - centre, r - centre];
        }
        if !small.any_true() {
            return Self::none(members);
        }

        let (edges, [right, below]) = (GroupEdges::new(corners), reaches_second);
        let mut covered = [Words::splat(simd, 0); 4];
        for (block, wanted) in [small, small & right, small & below, small & right & below].into_iter().enumerate() {
            covered[block] = wanted.select(edges.cover([block % 2, block / 2]), covered[block]);
        }
        let large = members & !small.bits();
        covered[0] = Mask::from_bits(simd, large).select(Words::splat(simd, 1), covered[0]);
        let any = covered[0].min(1) | covered[1].min(1) << 8 | covered[2].min(1) << 16 | covered[3].min(1) << 24;
        let (column, row) =
            ((min[0] & (TILE as i32 - 1)) >> BLOCK.ilog2(), (min[1] & (TILE as i32 - 1)) >> BLOCK.ilog2());
        Self {
            large,
            entries: any.nonzero_bytes(),
            lanes: covered.map(Words::to_array),
            first_block: (row << BLOCKS_ACROSS.ilog2() | column).to_array(),
        }
    }

    /// An entry's block and covered lanes.
    #[inline(always)]
    pub fn entry(&self, entry: usize) -> (usize, u16) {
        let block = self.first_block[entry / 4 % WIDTH] as usize + entry % 2 + entry / 2 % 2 * BLOCKS_ACROSS;
        (block, self.lanes[entry % 4][entry / 4 % WIDTH] as u16)
    }
}

/// [`super::Edges`], with a triangle in each lane.
struct GroupEdges<S: Simd> {
    per_x: [Ints<S>; 3],
    per_y: [Ints<S>; 3],
    first: [Ints<S>; 3],
}

impl<S: Simd> GroupEdges<S> {
    /// The corners are counted from the centre of the first block's first pixel.
    #[inline(always)]
    fn new([x, y]: [[Ints<S>; 3]; 2]) -> Self {
        let mut edges = Self { per_x: x, per_y: x, first: x };
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let (per_x, per_y) = (y[from] - y[to], x[to] - x[from]);
            let is_top_or_left = per_x.simd_gt(0) | per_x.simd_eq(0) & per_y.simd_gt(0);
            let exact = -(per_x * x[from] + per_y * y[from]);
            (edges.per_x[from], edges.per_y[from]) = (per_x, per_y);
            edges.first[from] = is_top_or_left.select(exact, exact - 1) >> SUBPIXEL_BITS;
        }
        edges
    }

    /// For each triangle, a bit for each covered lane of one of its blocks.
    #[inline(always)]
    fn cover(&self, [column, row]: [usize; 2]) -> Words<S> {
        let (mut starts, mut outside) = (self.first, Words::splat(self.first[0].simd, 0));
        for (edge, start) in starts.iter_mut().enumerate() {
            *start += self.per_x[edge] * (column * BLOCK) as i32 + self.per_y[edge] * (row * BLOCK) as i32;
        }
        for lanes in LANES_BY_ROW {
            let [mut a, mut b, mut c] = starts;
            for lane in lanes {
                outside |= (a | b | c).to_bits() >> (31 - lane) & (1_u32 << lane);
                (a, b, c) = (a + self.per_x[0], b + self.per_x[1], c + self.per_x[2]);
            }
            starts = [starts[0] + self.per_y[0], starts[1] + self.per_y[1], starts[2] + self.per_y[2]];
        }
        outside ^ u32::from(u16::MAX)
    }
}

/// The lane of each pixel of a block.
const LANES_BY_ROW: [[u32; BLOCK]; BLOCK] = {
    let (mut lanes, mut lane) = ([[0; BLOCK]; BLOCK], 0);
    while lane < WIDTH {
        lanes[LANE_Y[lane] as usize][LANE_X[lane] as usize] = lane as u32;
        lane += 1;
    }
    lanes
};
