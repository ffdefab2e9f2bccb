//! The UV and Procedural nodes. Their UV has no wire, so it is the quad's.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use serde_json::json;

use super::{Cases, STEP, UV, frac, lerp, saturate};

const AT: Vec2 = Vec2::from_array(UV);

#[test]
fn they_follow_their_formulas() {
    cases().run();
}

pub fn cases() -> Cases {
    let mut cases = Cases::new();
    uvs(&mut cases);
    noises(&mut cases);
    shapes(&mut cases);
    cases
}

fn uvs(cases: &mut Cases) {
    let (center, strength, offset) = (vec2(0.4, 0.3), vec2(2.0, 3.0), vec2(0.05, -0.1));
    let (delta, about) = (AT - center, (1, &center.to_array()[..]));
    let warp = [about, (2, &strength.to_array()[..]), (3, &offset.to_array()[..])];
    cases.plain("TilingAndOffset", &[(1, &[2.0, 3.0]), (2, &[0.05, -0.1])], 3, (AT * strength + offset).to_array());
    for (unit, angle) in [(0, 0.6), (1, 0.6_f32.to_degrees())] {
        let expected = center + Vec2::from_angle(-0.6).rotate(delta);
        cases.add("Rotate", json!({ "m_Unit": unit }), &[about, (2, &[angle])], 3, expected.to_array());
    }
    cases.plain("Twirl", &warp, 4, (Vec2::from_angle(2.0 * delta.length()).rotate(delta) + center + offset).to_array());
    cases.plain(
        "RadialShear",
        &warp,
        4,
        (AT + vec2(delta.y, -delta.x) * delta.length_squared() * strength + offset).to_array(),
    );
    cases.plain("Spherize", &warp, 4, (AT + delta * delta.length().powi(4) * strength + offset).to_array());
    let turn = 2.0 * 157.0 / 50.0;
    cases.plain(
        "PolarCoordinates",
        &[about, (2, &[1.5]), (3, &[2.0])],
        4,
        [delta.length() * 3.0, delta.x.atan2(delta.y) / turn * 2.0],
    );
    // Of 4 by 3 tiles, number 18 is the third of the second row.
    for (back_x, back_y, cell) in [(false, false, vec2(2.0, 1.0)), (true, true, vec2(1.0, 1.0))] {
        let fields = json!({ "m_InvertX": back_x, "m_InvertY": back_y });
        cases.add(
            "Flipbook",
            fields,
            &[(1, &[4.0]), (2, &[3.0]), (3, &[18.3])],
            4,
            ((AT + cell) / vec2(4.0, 3.0)).to_array(),
        );
    }
    cases.plain(
        "Flipbook",
        &[(1, &[4.0]), (2, &[3.0]), (3, &[1.0])],
        4,
        ((AT + vec2(1.0, 2.0)) / vec2(4.0, 3.0)).to_array(),
    );
}

fn deterministic(cell: Vec2) -> Vec2 {
    let y = cell.y as i32 as u32 ^ 1_103_515_245;
    let mut x = (cell.x as i32 as u32).wrapping_add(y).wrapping_mul(y);
    x = (x ^ (x >> 5)).wrapping_mul(0x27d4_eb2d);
    vec2((x >> 8) as f32, ((y ^ (x << 3)) >> 8) as f32) / 0xff_ffff as f32
}

/// Blends the values at the corners of a point's cell.
fn blended(at: Vec2, ease: fn(f32) -> f32, corner: impl Fn(Vec2) -> f32) -> f32 {
    let (cell, share) = (at.floor(), at.fract_gl().map(ease));
    let row = |y| lerp(corner(cell + vec2(0.0, y)), corner(cell + vec2(1.0, y)), share.x);
    lerp(row(0.0), row(1.0), share.y)
}

fn noises(cases: &mut Cases) {
    for (version, hash_type) in [(1, 0), (1, 1), (0, 0)] {
        let (fields, is_legacy) =
            (json!({ "m_SGVersion": version, "m_HashType": hash_type }), (version, hash_type) != (1, 0));
        let value = |cell: Vec2| match is_legacy {
            true => frac(43_758.547 * cell.dot(vec2(12.9898, 78.233)).sin()),
            false => deterministic(cell).x,
        };
        let octave = |number: i32| {
            blended(AT * 5.0 / 2.0_f32.powi(number), |t| t * t * (3.0 - 2.0 * t), value) * 0.5_f32.powi(3 - number)
        };
        // The sine hash multiplies its sine's rounding by 43,758.
        cases.add("Noise", fields.clone(), &[(1, &[5.0])], 2, [(0..3).map(octave).sum()]).within(if is_legacy {
            0.01
        } else {
            1e-4
        });

        let at = AT * -7.0;
        let slope = |cell: Vec2| {
            // Direct3D takes a remainder through the quotient's fraction, and this hash magnifies the rounding of that.
            let wrapped = |n: f32| (n / 289.0).fract() * 289.0;
            let permuted = |n: f32| wrapped((34.0 * n + 1.0) * n);
            let legacy = frac(permuted(permuted(wrapped(cell.x)) + wrapped(cell.y)) / 41.0) * 2.0 - 1.0;
            let x = if is_legacy { legacy } else { deterministic(cell).x };
            vec2(x - (x + 0.5).floor(), x.abs() - 0.5).normalize().dot(at - cell)
        };
        let expected = 0.5 + blended(at, |t| t * t * t * (t * (t * 6.0 - 15.0) + 10.0), slope);
        cases.add("GradientNoise", fields.clone(), &[(1, &[-7.0])], 2, [expected]);

        let at = AT * 4.0;
        let site = |cell: Vec2| {
            let legacy =
                vec2(cell.dot(vec2(15.27, 99.41)), cell.dot(vec2(47.63, 89.98))).map(|angle| frac(angle.sin()));
            let hash = if is_legacy { legacy } else { deterministic(cell) };
            let offset = vec2((hash.y * 3.0).sin(), (hash.x * 3.0).cos()) * 0.5 + 0.5;
            (at.distance(cell + offset), offset.x)
        };
        let sites = (0..9).map(|it| site(at.floor() + vec2((it % 3) as f32, (it / 3) as f32) - 1.0));
        let (distance, cell) = sites.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        for (output, expected) in [(3, distance), (4, cell)] {
            cases.add("Voronoi", fields.clone(), &[(1, &[3.0]), (2, &[4.0])], output, [expected]);
        }
    }
}

/// A function of the centred UV, and its `fwidth`.
fn with_width(function: impl Fn(Vec2) -> f32) -> (f32, f32) {
    let [here, right, above] = [AT, AT + STEP * Vec2::X, AT + STEP * Vec2::Y].map(|uv| function(2.0 * uv - 1.0));
    (here, (right - here).abs() + (above - here).abs())
}

/// The sizes put the pixel on each shape's blurred edge, where every term counts.
fn shapes(cases: &mut Cases) {
    let mut edge = |kind, fields, inputs: &[(i64, &[f32])], output, expected: f32| {
        assert!(0.05 < expected && expected < 0.95, "{kind}: {expected}");
        cases.add(kind, fields, inputs, output, [expected]).within(1e-3);
    };
    let inside = |(reach, width): (f32, f32)| (1.0 - reach) / width;
    edge(
        "Ellipse",
        json!({}),
        &[(2, &[0.6]), (3, &[0.45])],
        4,
        inside(with_width(|at| (at / vec2(0.6, 0.45)).length())),
    );
    let (outside, width) = with_width(|at| at.x.abs() - 0.39);
    edge("Rectangle", json!({}), &[(1, &[0.39]), (2, &[0.9])], 3, 1.0 - outside / width);
    edge("Rectangle", json!({ "m_ClampType": 1 }), &[(1, &[0.39]), (2, &[0.9])], 3, 0.5 - outside / width);
    let rounded = |at: Vec2| (at.abs() - vec2(0.5, 0.4) + 0.2).max(Vec2::ZERO).length() / 0.2;
    edge("RoundedRectangle", json!({}), &[(1, &[0.5]), (2, &[0.4]), (3, &[0.1])], 4, inside(with_width(rounded)));
    let polygon = |at: Vec2| {
        let (at, sector) = (at / (vec2(0.65, 0.6) * (PI / 5.0).cos()), TAU / 5.0);
        let angle = at.x.atan2(-at.y);
        ((0.5 + angle / sector).floor() * sector - angle).cos() * at.length()
    };
    edge("Polygon", json!({}), &[(1, &[5.0]), (2, &[0.65]), (3, &[0.6])], 4, inside(with_width(polygon)));
    let rounded_polygon = |at: Vec2| {
        let (at, half) = (at / (0.7 * (PI / 4.0).cos()), PI / 4.0);
        let (chamfer, straight) = (0.6 * half, 0.4 * half);
        let center = Vec2::from_angle(half) * straight.tan() / half.tan() / half.cos();
        let (a, b) = (center.length(), 1.0 - center.x);
        let angle = ((at.y.atan2(at.x) + 2.5 * PI + half) % (2.0 * half) - half).abs();
        assert!(angle > straight);
        at.length() / (a * a + b * b - 2.0 * a * b * (PI - half * (1.0 - (angle - straight) / chamfer)).cos()).sqrt()
    };
    edge(
        "RoundedPolygon",
        json!({}),
        &[(1, &[0.7]), (2, &[0.7]), (3, &[4.0]), (4, &[0.6])],
        5,
        inside(with_width(rounded_polygon)),
    );

    let (frequency, per_pixel) = (vec2(5.0, 2.0), vec2(5.0, 2.0) * STEP);
    let distance = 4.0 * (((AT + 0.5) * frequency + 0.25).fract_gl() - 0.5).abs() - 1.0;
    let stripes = (distance * 0.35 / per_pixel).clamp(-Vec2::ONE, Vec2::ONE);
    let share = 0.5 + 0.5 * stripes.x * stripes.y * saturate(1.1 - per_pixel.max_element()).sqrt();
    cases.plain(
        "Checkerboard",
        &[(1, &[0.0]), (2, &[1.0, 2.0, 3.0]), (3, &[5.0, 2.0])],
        4,
        [1.0, 2.0, 3.0].map(|it| it * share),
    );
}
