//! Makes triangles of shaded vertices, and drops those that are culled or out of view.

use super::vertex::{BEYOND_SIDES, NEEDS_CLIPPING, NOT_FINITE, Projected, Vertices, Viewport};
use super::{Corner, Facing, Packet, Triangle, clip};
use crate::plan::Plan;
use crate::simd::*;

#[inline(never)]
pub fn assemble<S: Simd>(simd: S, plan: &Plan, vertices: &Vertices, packet: &mut Packet) {
    kernel!(simd, {
        let [clockwise, anticlockwise] = facings(plan);
        let (projected, outcodes) = (&vertices.projected[..], &vertices.outcodes[..vertices.projected.len()]);
        for indices in vertices.numbering.indices.as_chunks::<3>().0 {
            let [a, b, c] = [indices[0] as usize, indices[1] as usize, indices[2] as usize];
            let any = outcodes[a] | outcodes[b] | outcodes[c];
            if any != 0 {
                if outcodes[a] & outcodes[b] & outcodes[c] & BEYOND_SIDES != 0 || any & NOT_FINITE != 0 {
                    continue;
                } else if any & NEEDS_CLIPPING != 0 {
                    add_clipped(plan, vertices, [a, b, c], packet);
                    continue;
                }
            }
            let area = double_area([projected[a].corner, projected[b].corner, projected[c].corner]);
            let (facing, b, c) = if area > 0 { (clockwise, b, c) } else { (anticlockwise, c, b) };
            if let Some(facing) = facing
                && area != 0
            {
                let triangle = Triangle { vertices: [a as u16, b as u16, c as u16], facing, clipped: None };
                add(packet, triangle, [&projected[a], &projected[b], &projected[c]], area.abs());
            }
        }
        packet.locate(simd, plan);
    });
}

/// Positive for a clockwise triangle.
#[inline(always)]
fn double_area([p, q, r]: [Corner; 3]) -> i64 {
    i64::from(q[0] - p[0]) * i64::from(r[1] - p[1]) - i64::from(r[0] - p[0]) * i64::from(q[1] - p[1])
}

/// Which way a clockwise triangle faces, and an anticlockwise one, unless it is culled.
#[inline(always)]
fn facings(plan: &Plan) -> [Option<Facing>; 2] {
    let state = &plan.draw.state;
    let kept = |facing: Facing| (!facing.is_culled_by(state.cull)).then_some(facing);
    let (front, back) = (kept(Facing::Front), kept(Facing::Back));
    if state.front_is_clockwise { [front, back] } else { [back, front] }
}

#[inline(always)]
fn add(packet: &mut Packet, triangle: Triangle, corners: [&Projected; 3], double_area: i64) {
    let (group, lane) = packet.grow();
    for (index, vertex) in corners.into_iter().enumerate() {
        [group.corners[index][0][lane], group.corners[index][1][lane]] = vertex.corner;
        (group.depth[index][lane], group.inverse_w[index][lane]) = (vertex.depth.to_bits(), vertex.inverse_w.to_bits());
    }
    (group.triangles[lane], group.double_area[lane]) = (triangle, double_area as f32);
}

#[cold]
fn add_clipped(plan: &Plan, vertices: &Vertices, indices: [usize; 3], packet: &mut Packet) {
    let triangle = indices.map(|vertex| clip::Vertex {
        position: vertices.position.each_ref().map(|list| f32::from_bits(list[vertex]).into()),
        corner: (vertices.outcodes[vertex] & NEEDS_CLIPPING == 0).then(|| vertices.projected[vertex].corner),
    });
    let Some(polygon) = clip::clip(triangle, &Viewport::new(plan.draw.viewport)) else { return };
    let [clockwise, anticlockwise] = facings(plan);
    let Some(facing) = (if polygon.clockwise { clockwise } else { anticlockwise }) else { return };
    let clipped = Some(packet.clipped.len() as u16);
    packet.clipped.push(polygon.planes);
    for pair in polygon.corners[1..].windows(2) {
        let corners = [polygon.corners[0], pair[0], pair[1]];
        let area = double_area(corners);
        if area > 0 {
            let triangle = Triangle { vertices: indices.map(|vertex| vertex as u16), facing, clipped };
            let corners = corners.map(|corner| Projected { corner, depth: polygon.greatest_depth, inverse_w: 1.0 });
            add(packet, triangle, corners.each_ref(), area);
        }
    }
}
