//! The first half of a draw: from indices to a [`Packet`] of triangles in screen space, ready for any tile.

mod assemble;
mod clip;
mod group;
mod numbering;
mod planes;
mod vertex;

use std::ops::Range;

pub use clip::{Position, snap};
pub use group::{Facing, Group, Triangle};
pub use numbering::Numbering;
pub use planes::{GroupPlanes, Planes};
pub use vertex::{Vertices, Viewport, fetch};

use crate::plan::Plan;
use crate::shader::{LANES, Machine, Register, Runaway};
use crate::simd::*;
use crate::stack::{Layer, Stack};
use crate::surface::TILE;

/// A packet starts from at most this many triangles, so they and their vertices can be numbered in 16 bits.
pub const PACKET_TRIANGLES: usize = 1024;

pub const SUBPIXEL_BITS: u32 = 8;
pub const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A point in sub-pixels.
pub type Corner = [i32; 2];

/// A run of one stack's triangles that survived culling, with their varyings.
#[derive(Default)]
pub struct Packet {
    /// Those past `tile_ranges` are left from an earlier use.
    groups: Vec<Group>,
    triangles: usize,
    /// For each triangle of each group, its [`TileRange`].
    tile_ranges: Vec<Chunk>,
    /// The tiles that any triangle may touch.
    pub tiles: TileRange,
    clipped: Vec<Planes>,
    /// For each batch of vertices, one register for each slot.
    varyings: Vec<Register>,
    varying_count: usize,
    /// Those of each layer's fragment stage.
    pub scalars: Vec<Vec<u32>>,
}

/// A byte each for the first tile's column and row, and for the complements of the last one's. So a range contains a
/// tile exactly when no byte exceeds that of the tile's own range.
#[derive(Clone, Copy)]
pub struct TileRange(u32);

impl Default for TileRange {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl TileRange {
    #[inline(always)]
    fn of_tiles<S: Simd>([left, top]: [Ints<S>; 2], [right, bottom]: [Ints<S>; 2]) -> Words<S> {
        (left | top << 8 | (right ^ 0xff) << 16 | (bottom ^ 0xff) << 24).to_bits()
    }

    /// Each tile's column and row.
    pub fn tiles(self) -> impl Iterator<Item = [usize; 2]> {
        let [left, top, right, bottom] = self.0.to_le_bytes();
        (top..=!bottom).flat_map(move |y| (left..=!right).map(move |x| [x.into(), y.into()]))
    }
}

impl Packet {
    /// The most that a packet of this many triangles takes, unless they are clipped.
    pub fn estimate_bytes(stack: &Stack, triangles: usize) -> usize {
        let vertices = (3 * triangles).min(stack.base().draw.geometry.vertex_count()).next_multiple_of(LANES);
        let scalars = stack.layers.iter().map(|layer| layer.plan.shader.fragment.prologue.scalar_count());
        let words = vertices * stack.slots() + scalars.sum::<usize>();
        words * size_of::<u32>() + triangles.div_ceil(WIDTH) * (size_of::<Group>() + size_of::<Chunk>())
    }

    /// Replaces the contents with a range of the stack's indices.
    #[inline(never)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        stack: &Stack,
        indices: Range<usize>,
        machine: &mut Machine,
        vertices: &mut Vertices,
    ) -> Result<(), Runaway> {
        self.clipped.clear();
        (self.triangles, self.varying_count) = (0, stack.slots());
        let indices = &stack.base().draw.geometry.indices[indices];
        vertices.shade(simd, stack, indices, machine, &mut self.varyings)?;
        assemble::assemble(simd, stack.base(), vertices, self);
        if self.triangles > 0 {
            self.scalars.resize_with(stack.layers.len().max(self.scalars.len()), Vec::new);
            for (Layer { plan, .. }, scalars) in stack.layers.iter().zip(&mut self.scalars) {
                plan.shader.fragment.prologue.evaluate(plan.context.frame.uniforms_of(&plan.draw.fragment), scalars);
            }
        }
        // Packets are reused, and one that was once large must not stay so.
        self.varyings.shrink_to(4 * self.varyings.len());
        self.groups.truncate(4 * self.tile_ranges.len());
        self.groups.shrink_to(2 * self.groups.len());
        Ok(())
    }

    /// The group and lane for one more triangle.
    #[inline(always)]
    fn grow(&mut self) -> (&mut Group, usize) {
        let (group, lane) = (self.triangles / WIDTH, self.triangles % WIDTH);
        self.triangles += 1;
        if group == self.groups.len() {
            self.groups.resize_with(group + 1, Group::default);
        }
        (&mut self.groups[group], lane)
    }

    /// Works out which tiles each triangle may touch.
    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, plan: &Plan) {
        let nowhere = Words::splat(simd, TileRange::default().0);
        let mut union = nowhere;
        self.tile_ranges.clear();
        for (group, first) in self.groups.iter().zip((0..self.triangles).step_by(WIDTH)) {
            let [min, max] = group.pixels(simd, plan.layout.samples, plan.bounds);
            let exists = lane_numbers(simd).simd_lt((self.triangles - first) as i32);
            let shift = TILE.ilog2();
            let ranges = TileRange::of_tiles([min[0] >> shift, min[1] >> shift], [max[0] >> shift, max[1] >> shift]);
            let ranges = (exists & min[0].simd_le(max[0]) & min[1].simd_le(max[1])).select(ranges, nowhere);
            union = union.min_bytes(ranges);
            self.tile_ranges.push(ranges.to_array());
        }
        let least = |shift: u32| union.to_array().iter().fold(0xff, |least, lane| (lane >> shift & 0xff).min(least));
        self.tiles = TileRange(least(0) | least(8) << 8 | least(16) << 16 | least(24) << 24);
    }

    #[inline(always)]
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.tile_ranges.len()]
    }

    /// A bit for each triangle of a group whose bounds meet a tile.
    #[inline(always)]
    pub fn touching<S: Simd>(&self, simd: S, group: usize, [column, row]: [usize; 2]) -> u16 {
        let tile = [Ints::splat(simd, column as i32), Ints::splat(simd, row as i32)];
        let (tile, ranges) = (TileRange::of_tiles(tile, tile), load(simd, &self.tile_ranges[group]));
        ranges.max_bytes(tile).simd_eq(tile).bits()
    }

    #[inline(always)]
    pub fn triangle(&self, group: usize, lane: usize) -> &Triangle {
        &self.groups[group].triangles[lane % WIDTH]
    }

    /// The registers that hold a vertex's varyings, and its lane in them.
    #[inline(always)]
    pub fn varyings(&self, vertex: u16) -> (&[Register], usize) {
        let vertex = usize::from(vertex);
        (&self.varyings[vertex / LANES * self.varying_count..][..self.varying_count], vertex % LANES)
    }
}
