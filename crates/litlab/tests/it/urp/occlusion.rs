//! Screen-space ambient occlusion, in the crease between a floor and a wall that the camera sees at 45 degrees each.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::Vec3;

use crate::harness::{Fixture, Shots};

const SIZE: u32 = 96;
/// From the camera to the crease, where the picture is 2 high.
const DISTANCE: f32 = 4.0;
const PERSPECTIVE: &str = "fov = 28.0725";
const UNLIT: &str = "shader = 'Universal Render Pipeline/Unlit'";
/// On the wall and on the floor, from far from the crease to near it. The blur mixes the two only in between.
const ROWS: [u32; 6] = [4, 36, 42, 53, 59, 91];

fn crease(lens: &str, material: &str, settings: &str) -> Shots {
    let mut fixture = Fixture::new();
    fixture.options.size = Some([SIZE; 2]);
    let side = DISTANCE * FRAC_1_SQRT_2;
    fixture.scene(&format!(
        "pipeline = 'urp'
        color_space = 'linear'
        camera = {{ position = [-{side}, {side}, 0], look_at = [0, 0, 0], {lens}, hdr = true }}
        objects = [{{ mesh = 'plane', {material} }}, {{ mesh = 'plane', rotation = [0, 0, 90], {material} }}]
        urp.hdr_alpha = true
        {settings}"
    ))
}

/// The mean of a row away from the picture's sides, on each engine.
fn row_means(shots: &Shots, row: u32) -> Vec<f32> {
    let mean = |picture: &litlab::Picture| (24..72).map(|x| picture.pixel(x, row).unwrap()[0]).sum::<f32>() / 48.0;
    shots.pictures().map(|(_, picture)| mean(picture)).collect()
}

/// Unity's formula in view space, for 8 random directions at a time, with an intensity of 1 and a falloff of 100.
fn openness(row: u32, perspective: bool, radius: f32, reach: fn(f32) -> f32) -> f32 {
    let seen_through = |at: Vec3| match perspective {
        true => at * DISTANCE / (at.z + at.y.abs()),
        false => at.with_z(DISTANCE - at.y.abs()),
    };
    let here = seen_through(Vec3::new(0.0, 1.0 - (2 * row + 1) as f32 / SIZE as f32, DISTANCE));
    let normal = Vec3::new(0.0, -here.y.signum(), -1.0).normalize();
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / 16_777_216.0
    };
    let mut hidden_by = |index: u32| {
        let (z, (y, x)) = (2.0 * random() - 1.0, (TAU * random()).sin_cos());
        let direction = (Vec3::new(x, y, 0.0) * (1.0 - z * z).sqrt()).with_z(z);
        let probe = here + direction * direction.dot(normal).signum() * radius * reach(index as f32);
        let there = seen_through(probe);
        let is_near = (there.z - if perspective { probe.z } else { here.z }).abs() < radius;
        let hides = ((there - here).dot(normal) - 0.004 * here.z).max(0.0) / (there.distance_squared(here) + 1e-4);
        if is_near { hides } else { 0.0 }
    };
    let strength = radius * (1.0 - here.z / 100.0).powi(2);
    let trial = |_| (strength * (0..8).map(&mut hidden_by).sum::<f32>() / 8.0).min(1.0).powf(0.6);
    1.0 - (0..2000).map(trial).sum::<f32>() / 2000.0
}

#[test]
fn a_crease_darkens_as_the_formula_says_and_flat_ground_does_not() {
    let gradient: fn(f32) -> f32 = |index| ((index + 1.0) / 8.0).sqrt();
    let blue: fn(f32) -> f32 = |index| 0.1 + 0.9 * (index / 8.0).powi(2);
    for (lens, keys, radius, reach) in [
        (PERSPECTIVE, "blue_noise = false", 0.6, gradient),
        (PERSPECTIVE, "blue_noise = true", 0.9, blue),
        (PERSPECTIVE, "blue_noise = false, from_normals = false", 0.6, gradient),
        (PERSPECTIVE, "blue_noise = false, half_size = true", 0.6, gradient),
        ("orthographic_size = 1", "blue_noise = false", 0.6, gradient),
    ] {
        let settings = format!("urp.ssao = {{ intensity = 1, radius = 0.6, after_opaque = true, {keys} }}");
        let shots = crease(lens, UNLIT, &settings);
        let expected = ROWS.map(|row| openness(row, lens == PERSPECTIVE, radius, reach));
        assert!(expected[0] > 0.99 && expected[2] < 0.8, "{expected:?}");
        // The formula has neither texels nor a blur, which count for more with short reaches or large texels.
        let tolerance = if keys.contains("= true") { 0.08 } else { 0.035 };
        for (row, expected) in ROWS.into_iter().zip(expected) {
            let found = row_means(&shots, row);
            let is_close = |mean: &f32| (mean - expected).abs() < tolerance && (mean - found[0]).abs() < 0.004;
            assert!(found.iter().all(is_close), "{lens}, {keys}: row {row} is {found:?}, not {expected}");
        }
    }
}

#[test]
fn nothing_is_occluded_beyond_the_falloff() {
    let shots = crease(PERSPECTIVE, UNLIT, "urp.ssao = { radius = 0.6, falloff = 2, after_opaque = true }");
    shots.expect([48, 46], &[1.0; 3]);
}

#[test]
fn lit_shaders_lose_all_of_it_in_ambient_light_and_a_share_in_direct_light() {
    let ssao = "urp.ssao = { intensity = 1, radius = 0.6, direct_strength = 0.25";
    let open = row_means(&crease(PERSPECTIVE, UNLIT, &format!("{ssao}, after_opaque = true }}")), 53)[0];
    assert!(open < 0.8, "{open}");
    let sun = "ambient.color = [0, 0, 0]\nlights = [{ rotation = [90, 0, 0] }]";
    for (light, expected) in [("ambient.color = [1, 1, 1]", open), (sun, 0.75 + 0.25 * open)] {
        let material = "shader = 'Universal Render Pipeline/Simple Lit'";
        let [with, without] = [format!("{light}\n{ssao} }}"), light.into()]
            .map(|settings| row_means(&crease(PERSPECTIVE, material, &settings), 53));
        for (with, without) in with.into_iter().zip(without) {
            assert!((with / without - expected).abs() < 0.005, "{light}: {with} of {without}, not {expected}");
        }
    }
}
