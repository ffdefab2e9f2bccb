//! Makes triangles of shaded vertices, and drops those that can cover no sample.

use litlab_frame::Cull;

use super::vertex::{BEYOND_SIDES, NEEDS_CLIPPING, NOT_FINITE, Vertices, Viewport};
use super::{Corner, Packet, SUBPIXEL_BITS, SUBPIXELS, TileRange, Triangle, clip};
use crate::plan::{Bounds, Plan};
use crate::simd::*;
use crate::surface::TILE;

#[inline(never)]
pub fn assemble<S: Simd>(simd: S, plan: &Plan, vertices: &Vertices, packet: &mut Packet) {
    simd.vectorize(
        #[inline(always)]
        || {
            for indices in vertices.indices.as_chunks::<3>().0 {
                let [a, b, c] = [indices[0] as usize, indices[1] as usize, indices[2] as usize];
                let codes = &vertices.outcodes;
                let (any, all) = (codes[a] | codes[b] | codes[c], codes[a] & codes[b] & codes[c]);
                if all & BEYOND_SIDES != 0 || any & NOT_FINITE != 0 {
                    continue;
                }
                if any & NEEDS_CLIPPING != 0 {
                    add_clipped(plan, vertices, [a, b, c], packet);
                    continue;
                }
                let [p, q, r] = [corner(vertices, a), corner(vertices, b), corner(vertices, c)];
                let area = double_area([p, q, r]);
                let Some(front) = facing(plan, area > 0).filter(|_| area != 0) else { continue };
                let (corners, b, c) = if area > 0 { ([p, q, r], b, c) } else { ([p, r, q], c, b) };
                add(plan, Triangle { corners, vertices: [a as u16, b as u16, c as u16], front, clipped: None }, packet);
            }
            for range in &packet.tile_ranges {
                for (union, bound) in packet.tiles.0.iter_mut().zip(range.to_ne_bytes()) {
                    *union = bound.min(*union);
                }
            }
        },
    );
}

#[inline(always)]
fn corner(vertices: &Vertices, vertex: usize) -> Corner {
    [vertices.screen[0][vertex] as i32, vertices.screen[1][vertex] as i32]
}

/// Positive for a clockwise triangle.
#[inline(always)]
pub fn double_area([p, q, r]: [Corner; 3]) -> i64 {
    i64::from(q[0] - p[0]) * i64::from(r[1] - p[1]) - i64::from(r[0] - p[0]) * i64::from(q[1] - p[1])
}

/// Whether a triangle is a front face, unless it is culled.
#[inline(always)]
fn facing(plan: &Plan, clockwise: bool) -> Option<bool> {
    let front = clockwise == plan.draw.state.front_is_clockwise;
    (plan.draw.state.cull != if front { Cull::Front } else { Cull::Back }).then_some(front)
}

impl Triangle {
    /// The pixels that have a sample within the corners' bounding box.
    #[inline(always)]
    pub fn bounds(&self, samples: usize) -> Bounds {
        let [p, q, r] = self.corners;
        let margin = if samples == 1 { SUBPIXELS / 2 - 1 } else { 0 };
        let first = |axis: usize| (p[axis].min(q[axis]).min(r[axis]) + margin) >> SUBPIXEL_BITS;
        let last = |axis: usize| (p[axis].max(q[axis]).max(r[axis]) - margin - 1) >> SUBPIXEL_BITS;
        Bounds { min: [first(0), first(1)], max: [last(0), last(1)] }
    }
}

#[inline(always)]
fn add(plan: &Plan, triangle: Triangle, packet: &mut Packet) {
    let bounds = triangle.bounds(plan.layout.samples).intersect(plan.bounds);
    if !bounds.is_empty() {
        let tile = |[x, y]: [i32; 2]| [(x as usize / TILE) as u8, (y as usize / TILE) as u8];
        packet.tile_ranges.push(TileRange::new(tile(bounds.min), tile(bounds.max)).word());
        packet.triangles.push(triangle);
    }
}

#[cold]
fn add_clipped(plan: &Plan, vertices: &Vertices, indices: [usize; 3], packet: &mut Packet) {
    let triangle = indices.map(|vertex| clip::Vertex {
        position: vertices.position.each_ref().map(|list| f32::from_bits(list[vertex]).into()),
        corner: (vertices.outcodes[vertex] & NEEDS_CLIPPING == 0).then(|| corner(vertices, vertex)),
    });
    let Some(polygon) = clip::clip(triangle, &Viewport::new(plan.draw.viewport), &plan.draw.state) else { return };
    let Some(front) = facing(plan, polygon.clockwise) else { return };
    let clipped = Some(packet.clipped.len() as u16);
    packet.clipped.push(polygon.planes);
    for pair in polygon.corners[1..].windows(2) {
        let corners = [polygon.corners[0], pair[0], pair[1]];
        if double_area(corners) > 0 {
            add(plan, Triangle { corners, vertices: indices.map(|vertex| vertex as u16), front, clipped }, packet);
        }
    }
}
