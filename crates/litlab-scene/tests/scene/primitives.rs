//! The built-in meshes.

use glam::{Vec2, Vec3};
use litlab_frame::Attribute;
use litlab_scene::Primitive;

use crate::support::*;

#[test]
fn sizes_and_counts() {
    for (primitive, vertices, triangles, extents) in [
        (Primitive::Cube, 24, 12, [0.5, 0.5, 0.5]),
        (Primitive::Cylinder, 88, 80, [0.5, 1.0, 0.5]),
        // Unity's has two more, which are copies of one vertex.
        (Primitive::Sphere, 513, 768, [0.5, 0.5, 0.5]),
        (Primitive::Capsule, 550, 832, [0.5, 1.0, 0.5]),
        (Primitive::Plane, 121, 200, [5.0, 0.0, 5.0]),
        (Primitive::Quad, 4, 2, [0.5, 0.5, 0.0]),
    ] {
        let mesh = primitive.mesh();
        assert_eq!((mesh.geometry.vertex_count(), mesh.geometry.indices.len() / 3), (vertices, triangles));
        assert_near(mesh.bounds.extents, extents);
        assert_near(mesh.bounds.center, Vec3::ZERO);
        assert_consistent(&mesh);
    }
}

#[test]
fn flat_faces_have_unitys_uvs() {
    let cube = |p: Vec3, normal: Vec3| match normal.as_ivec3().to_array() {
        [1, 0, 0] => [p.z, p.y],
        [-1, 0, 0] => [-p.z, p.y],
        [0, 1, 0] => [-p.x, -p.z],
        [0, -1, 0] => [-p.x, p.z],
        [0, 0, 1] => [-p.x, p.y],
        _ => [-p.x, -p.y],
    };
    let rules: [fn(Vec3, Vec3) -> [f32; 2]; 3] = [cube, |p, _| [-p.x / 10.0, -p.z / 10.0], |p, _| [p.x, p.y]];
    for (primitive, rule) in [Primitive::Cube, Primitive::Plane, Primitive::Quad].into_iter().zip(rules) {
        let [points, normals, uvs] =
            [Attribute::Position, Attribute::Normal, Attribute::TexCoord(0)].map(|at| vectors(&primitive.mesh(), at));
        for (at, uv) in uvs.into_iter().enumerate() {
            assert_near(uv, (Vec2::from(rule(points[at], normals[at])) + 0.5).extend(0.0));
        }
    }
}

#[test]
fn closed_shapes_have_no_holes() {
    for primitive in [Primitive::Cube, Primitive::Cylinder, Primitive::Sphere, Primitive::Capsule] {
        let corners = triangles(&primitive.mesh(), Attribute::Position);
        let edges = |from: usize, to: usize| {
            let edges = corners.iter().flat_map(|all| (0..3).map(move |at| [from, to].map(|end| all[(at + end) % 3])));
            let mut edges: Vec<_> =
                edges.map(|ends| ends.map(|end| (end + 0.0).to_array().map(f32::to_bits))).collect();
            edges.sort_unstable();
            edges
        };
        assert!(edges(0, 1) == edges(1, 0), "{primitive:?}");
    }
}

#[test]
fn the_capsules_side_is_lit_as_if_it_bulged() {
    // Two of the four quads at the end of the side are upright, and two lean by half of the first ring's 11.67 degrees.
    let mesh = Primitive::Capsule.mesh();
    let at = vectors(&mesh, Attribute::Position).iter().position(|p| p.abs_diff_eq(Vec3::new(0.0, 0.5, 0.5), 1e-5));
    assert!((vectors(&mesh, Attribute::Normal)[at.unwrap()].y - (11.67f32 / 4.0).to_radians().sin()).abs() < 1e-3);
}
