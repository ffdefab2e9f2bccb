//! MikkTSpace tangents for welded triangles, in linear time.
//!
//! Each triangle's direction of increasing u is laid into the vertex's tangent plane, weighted by the corner's angle.
//! Triangles whose texture is mirrored are summed apart from the others, and get a vertex of their own.

use glam::{Vec2, Vec3};
use litlab_frame::{Attribute, Geometry};

use super::vertices::{angle, read, read_vector, set_per_corner};

const SIGNS: [f32; 2] = [-1.0, 1.0];

pub fn calculate(geometry: &mut Geometry) {
    let [positions, normals, uvs] =
        [Attribute::Position, Attribute::Normal, Attribute::TexCoord(0)].map(|attribute| geometry.attribute(attribute));
    let mut sums = vec![[Vec3::ZERO; 2]; geometry.vertex_count()];
    // For each triangle, an index into `SIGNS`; none if it has no area in the texture.
    let mut sides = Vec::new();
    for triangle in geometry.indices.as_chunks::<3>().0 {
        let points = triangle.map(|vertex| read_vector(positions, vertex));
        let [a, b, c] = triangle.map(|vertex| Vec2::from_slice(&read(uvs, vertex)));
        let area = (b - a).perp_dot(c - a);
        let side = area.is_normal().then_some(usize::from(area > 0.0));
        sides.push(side);
        let Some(side) = side else { continue };
        let along_u = ((points[1] - points[0]) * (c - a).y - (points[2] - points[0]) * (b - a).y) / area;
        for (at, &vertex) in triangle.iter().enumerate() {
            let flatten =
                |vector: Vec3| vector.reject_from_normalized(read_vector(normals, vertex)).normalize_or_zero();
            let [next, previous] = [1, 2].map(|step| flatten(points[(at + step) % 3] - points[at]));
            sums[vertex as usize][side] += flatten(along_u) * angle(next, previous);
        }
    }
    let tangent = |(corner, &vertex): (usize, &u32)| {
        let sums = sums[vertex as usize];
        let side = sides[corner / 3].unwrap_or(usize::from(sums[0] == Vec3::ZERO && sums[1] != Vec3::ZERO));
        let any = || read_vector(normals, vertex).normalize_or(Vec3::Z).any_orthonormal_vector();
        sums[side].try_normalize().unwrap_or_else(any).extend(SIGNS[side]).into()
    };
    let tangents: Vec<[f32; 4]> = geometry.indices.iter().enumerate().map(tangent).collect();
    set_per_corner(geometry, Attribute::Tangent, &tangents);
}
