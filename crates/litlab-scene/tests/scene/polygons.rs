//! Faces of many corners.

use std::f32::consts::TAU;

use glam::Vec2;
use litlab_frame::Attribute;
use proptest::prelude::*;

use crate::support::*;

fn obj(outline: &[Vec2]) -> String {
    let vertices: String = outline.iter().map(|point| format!("v {} {} 0\n", point.x, point.y)).collect();
    let corners: String = (1..=outline.len()).map(|number| format!(" {number}")).collect();
    format!("{vertices}f{corners}\n")
}

/// Triangles that all face one way and have the outline's area can neither overlap nor leave a gap.
#[track_caller]
fn assert_filled(outline: &[Vec2]) {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let area: f64 = edges.map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2())).sum();
    let (mesh, _) = load_mesh("a.obj", obj(outline)).unwrap();
    let corners =
        triangles(&mesh, Attribute::Position).into_iter().map(|corners| corners.map(|point| point.as_dvec3()));
    let areas: Vec<f64> = corners.map(|[a, b, c]| (b - a).cross(c - a).z / area).collect();
    assert!(areas.iter().all(|&share| share > -1e-9));
    assert!((areas.iter().sum::<f64>() - 1.0).abs() < 1e-6);
}

fn ring(count: usize, radius: impl Fn(usize) -> f32) -> Vec<Vec2> {
    (0..count).map(|at| Vec2::from_angle(TAU * at as f32 / count as f32) * radius(at)).collect()
}

/// Each has more corners than a tangled face may have.
#[test]
fn large_faces_are_filled_exactly() {
    let tooth =
        |at: u16| [[0.0, 1.0], [0.0, 9.0], [1.0, 9.0], [1.0, 1.0]].map(|[x, y]| Vec2::new(2.0 * f32::from(at) + x, y));
    let comb: Vec<Vec2> = (0..4500).flat_map(tooth).chain([Vec2::new(8999.0, 0.0), Vec2::ZERO]).collect();
    let arm = |at: u16, width: f32| Vec2::from_angle(f32::from(at) / 50.0) * (f32::from(at) / 50.0 + width);
    let spiral: Vec<Vec2> = (0..9000).map(|at| arm(at, 4.0)).chain((0..9000).rev().map(|at| arm(at, 1.0))).collect();
    // A hole, which the outline reaches along a slit.
    let [outer, inner] = [2.0, 1.0].map(|radius| [ring(9000, |_| radius), vec![Vec2::X * radius]].concat());
    let washer: Vec<Vec2> = outer.into_iter().chain(inner.into_iter().rev()).collect();
    for outline in [ring(18_000, |_| 1.0), ring(18_000, |at| 1.0 + (at % 2) as f32), comb, spiral, washer] {
        for turn in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let mut turned: Vec<Vec2> = outline.iter().map(|&point| turn.rotate(point)).collect();
            assert_filled(&turned);
            turned.reverse();
            assert_filled(&turned);
        }
    }
}

#[test]
fn a_quad_is_cut_along_its_shorter_diagonal_unless_that_lies_outside() {
    let shared_corners = |outline: [[f32; 2]; 4]| {
        let (mesh, _) = load_mesh("a.obj", obj(&outline.map(Vec2::from))).unwrap();
        let halves = triangles(&mesh, Attribute::Position);
        let is_shared = |&[x, y]: &[f32; 2]| halves.iter().all(|half| half.contains(&glam::Vec3::new(-x, y, 0.0)));
        outline.each_ref().map(is_shared)
    };
    assert_eq!(shared_corners([[1.0, 0.0], [0.0, 3.0], [-1.0, 0.0], [0.0, -3.0]]), [true, false, true, false]);
    assert_eq!(shared_corners([[3.0, 0.0], [0.0, 1.0], [-3.0, 0.0], [0.0, -1.0]]), [false, true, false, true]);
    assert_eq!(shared_corners([[1.0, 0.0], [0.0, 9.0], [-1.0, 0.0], [0.0, 1.0]]), [false, true, false, true]);
}

#[test]
fn a_tangled_face_is_drawn_up_to_a_limit() {
    let tangle = |count: usize| {
        let points = ring(count, |_| 1.0);
        obj(&(0..count).map(|at| points[at * 7 % count]).collect::<Vec<_>>())
    };
    assert!(!load_mesh("a.obj", tangle(300)).unwrap().0.geometry.indices.is_empty());
    assert!(load_mesh("a.obj", tangle(17_000)).unwrap_err().message.contains("MAX_TANGLED_CORNERS"));
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_jagged_face_is_filled_exactly(radii in prop::collection::vec(0.1_f32..9.0, 16_400..16_500)) {
        assert_filled(&ring(radii.len(), |at| radii[at]));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_small_jagged_face_is_filled_exactly(radii in prop::collection::vec(0.1_f32..9.0, 4..40)) {
        assert_filled(&ring(radii.len(), |at| radii[at]));
    }
}
