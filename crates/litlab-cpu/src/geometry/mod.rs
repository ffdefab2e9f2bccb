//! The first half of a draw: from indices to a [`Packet`] of triangles in screen space, ready for any tile.

mod assemble;
mod clip;
mod planes;
mod vertex;

use std::ops::Range;

pub use planes::Planes;

use crate::plan::Plan;
use crate::shader::{LANES, Machine, Register, Runaway};
use crate::simd::*;

/// A packet starts from at most this many triangles, so its vertices can be numbered in 16 bits.
pub const PACKET_TRIANGLES: usize = 1024;

pub const SUBPIXEL_BITS: u32 = 8;
pub const SUBPIXELS: i32 = 1 << SUBPIXEL_BITS;

/// A point in sub-pixels.
pub type Corner = [i32; 2];

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Clockwise.
    pub corners: [Corner; 3],
    /// The vertices of the whole triangle, even if this is a piece of it. The first is still the first.
    pub vertices: [u16; 3],
    pub front: bool,
    /// For a piece of a clipped triangle, an index into [`Packet::clipped`].
    pub clipped: Option<u16>,
}

/// A run of one draw's triangles that survived culling, with their shaded vertices.
#[derive(Default)]
pub struct Packet {
    pub triangles: Vec<Triangle>,
    /// For each triangle, its [`TileRange`]; padded to whole vectors.
    tile_ranges: Vec<u32>,
    /// The tiles that any triangle may touch.
    pub tiles: TileRange,
    clipped: Vec<Planes>,
    /// For each batch of vertices: depth, the reciprocal of w, and then the varyings.
    vertices: Vec<Register>,
    stride: usize,
    /// The fragment stage's.
    pub scalars: Vec<u32>,
}

/// The first tile's column and row, and the complements of the last one's. So the range contains a tile exactly when
/// no byte exceeds that of the tile's own range.
#[derive(Clone, Copy)]
pub struct TileRange([u8; 4]);

impl Default for TileRange {
    fn default() -> Self {
        Self([u8::MAX; 4])
    }
}

impl TileRange {
    #[inline(always)]
    pub fn new(first: [u8; 2], last: [u8; 2]) -> Self {
        Self([first[0], first[1], !last[0], !last[1]])
    }

    #[inline(always)]
    fn word(self) -> u32 {
        u32::from_ne_bytes(self.0)
    }

    /// Each tile's column and row.
    pub fn tiles(self) -> impl Iterator<Item = [usize; 2]> {
        let [left, top, right, bottom] = self.0;
        (top..=!bottom).flat_map(move |y| (left..=!right).map(move |x| [x.into(), y.into()]))
    }
}

/// One thread's memory for making packets.
#[derive(Default)]
pub struct Scratch {
    vertices: vertex::Vertices,
}

impl Packet {
    /// The words of each vertex that come before its varyings.
    const FIXED_WORDS: usize = 2;

    /// About what a packet of this many triangles will take.
    pub fn estimate_bytes(plan: &Plan, triangles: usize) -> usize {
        let vertices = (3 * triangles).min(plan.draw.geometry.vertex_count()).next_multiple_of(LANES);
        let words = vertices * (Self::FIXED_WORDS + plan.varyings()) + plan.shader.fragment.prologue.scalar_count();
        words * size_of::<u32>() + triangles * (size_of::<Triangle>() + size_of::<TileRange>())
    }

    /// Replaces the contents with a range of the draw's indices.
    #[inline(never)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        indices: Range<usize>,
        machine: &mut Machine,
        scratch: &mut Scratch,
    ) -> Result<(), Runaway> {
        self.triangles.clear();
        self.tile_ranges.clear();
        self.clipped.clear();
        self.vertices.clear();
        self.stride = Self::FIXED_WORDS + plan.varyings();
        self.tiles = TileRange::default();
        scratch.vertices.shade(simd, plan, &plan.draw.geometry.indices[indices], machine, &mut self.vertices)?;
        assemble::assemble(simd, plan, &scratch.vertices, self);
        self.tile_ranges.resize(self.tile_ranges.len().next_multiple_of(WIDTH), TileRange::default().word());
        if !self.triangles.is_empty() {
            plan.shader.fragment.prologue.evaluate(plan.uniforms(&plan.draw.fragment), &mut self.scalars);
        }
        // Packets are reused, and one that was once large must not stay so.
        self.vertices.shrink_to(4 * self.vertices.len());
        self.triangles.shrink_to(PACKET_TRIANGLES);
        Ok(())
    }

    /// Groups of sixteen triangles.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.tile_ranges.len() / WIDTH
    }

    /// A bit for each triangle of a group whose bounds meet a tile.
    #[inline(always)]
    pub fn touching<S: Simd>(&self, simd: S, group: usize, tile: [u8; 2]) -> u16 {
        let tile = Words::splat(simd, TileRange::new(tile, tile).word());
        let ranges = load(simd, &self.tile_ranges[group * WIDTH..]);
        bits(Words::from_bytes(ranges.to_bytes().max(tile.to_bytes())).simd_eq(tile))
    }

    /// The registers that hold a vertex, and its lane in them.
    #[inline(always)]
    fn vertex(&self, vertex: u16) -> (&[Register], usize) {
        let vertex = usize::from(vertex);
        (&self.vertices[vertex / LANES * self.stride..][..self.stride], vertex % LANES)
    }

    #[inline(always)]
    pub fn varyings(&self, vertex: u16) -> (&[Register], usize) {
        let (registers, lane) = self.vertex(vertex);
        (&registers[Self::FIXED_WORDS..], lane)
    }

    #[inline(always)]
    fn depth_and_inverse_w(&self, vertex: u16) -> [f32; 2] {
        let (registers, lane) = self.vertex(vertex);
        [f32::from_bits(registers[0].0[lane]), f32::from_bits(registers[1].0[lane])]
    }

    #[inline(always)]
    pub fn planes(&self, plan: &Plan, triangle: &Triangle) -> Planes {
        if let Some(index) = triangle.clipped {
            return self.clipped[usize::from(index)];
        }
        let [a, b, c] = triangle.vertices;
        let vertices = [self.depth_and_inverse_w(a), self.depth_and_inverse_w(b), self.depth_and_inverse_w(c)];
        Planes::of_corners(triangle.corners, vertices, &plan.draw.state)
    }
}
