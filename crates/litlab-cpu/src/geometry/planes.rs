//! The linear functions of screen position that give a triangle's depth and barycentric weights.

use litlab_frame::RenderState;

use super::assemble::double_area;
use super::clip::Position;
use super::vertex::Viewport;
use super::{Corner, SUBPIXELS};
use crate::simd::*;

const PIXELS_PER_SUBPIXEL: f32 = 1.0 / SUBPIXELS as f32;

/// A value at the origin, and its change per pixel.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    base: f32,
    per_x: f32,
    per_y: f32,
}

impl Plane {
    /// Offsets from the origin are exact, so a pixel's value does not depend on how it was reached.
    #[inline(always)]
    pub fn at<S: Simd>(&self, [x, y]: [Floats<S>; 2]) -> Floats<S> {
        (x * self.per_x + y * self.per_y) + self.base
    }
}

#[derive(Clone, Copy, Default)]
pub struct Planes {
    /// In pixels.
    pub origin: [f32; 2],
    pub depth: Plane,
    pub inverse_w: Plane,
    /// The perspective-correct weights of the second and third vertices, divided by w.
    pub weights: [Plane; 2],
    /// Of those two vertices. Dividing `weights` by these gives the weights on the screen.
    pub vertex_inverse_w: [f32; 2],
}

impl Planes {
    /// For a whole triangle with the given depth and reciprocal of w at each corner.
    #[inline(always)]
    pub fn of_corners(corners: [Corner; 3], vertices: [[f32; 2]; 3], state: &RenderState) -> Self {
        let ([p, q, r], [[z0, w0], [z1, w1], [z2, w2]]) = (corners, vertices);
        let scale = SUBPIXELS as f32 / double_area(corners) as f32;
        let second = [(r[1] - p[1]) as f32 * scale, (p[0] - r[0]) as f32 * scale];
        let third = [(p[1] - q[1]) as f32 * scale, (q[0] - p[0]) as f32 * scale];
        let plane = |base: f32, to_second: f32, to_third: f32| Plane {
            base,
            per_x: second[0] * to_second + third[0] * to_third,
            per_y: second[1] * to_second + third[1] * to_third,
        };
        let weight = |[x, y]: [f32; 2], w: f32| Plane { base: 0.0, per_x: x * w, per_y: y * w };
        let mut planes = Self {
            origin: [p[0] as f32 * PIXELS_PER_SUBPIXEL, p[1] as f32 * PIXELS_PER_SUBPIXEL],
            depth: plane(z0, z1 - z0, z2 - z0),
            inverse_w: plane(w0, w1 - w0, w2 - w0),
            weights: [weight(second, w1), weight(third, w2)],
            vertex_inverse_w: [w1, w2],
        };
        if state.depth_bias != 0 || state.slope_bias != 0.0 {
            planes.bias(state, z0.max(z1).max(z2));
        }
        planes
    }

    /// For a triangle that may reach behind the eye, by inverting the matrix of its x, y and w (Olano and Greer,
    /// "Triangle Scan Conversion using 2D Homogeneous Coordinates"). Also tells whether it winds clockwise.
    pub fn of_positions(positions: [Position; 3], viewport: &Viewport, origin: Corner) -> Option<(Self, bool)> {
        let [a, b, c] = positions.map(|position| {
            let w = position[3];
            let pixels = |axis: usize| {
                let shift = f64::from(viewport.centre[axis]) - f64::from(origin[axis]);
                (position[axis] * f64::from(viewport.scale[axis]) + shift * w) / f64::from(SUBPIXELS)
            };
            [pixels(0), pixels(1), w]
        });
        let cross = |u: [f64; 3], v: [f64; 3]| {
            [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
        };
        let rows = [cross(b, c), cross(c, a), cross(a, b)];
        let determinant = a[0] * rows[0][0] + a[1] * rows[0][1] + a[2] * rows[0][2];
        let plane = |values: [f64; 3]| {
            let term = |i: usize| ((0..3).map(|row| rows[row][i] * values[row]).sum::<f64>() / determinant) as f32;
            Plane { per_x: term(0), per_y: term(1), base: term(2) }
        };
        let planes = Self {
            origin: origin.map(|subpixels| subpixels as f32 * PIXELS_PER_SUBPIXEL),
            depth: plane(positions.map(|position| position[2])),
            inverse_w: plane([1.0; 3]),
            weights: [plane([0.0, 1.0, 0.0]), plane([0.0, 0.0, 1.0])],
            vertex_inverse_w: [b, c].map(|vertex| (1.0 / vertex[2]) as f32),
        };
        (determinant != 0.0).then_some((planes, determinant > 0.0))
    }

    #[inline(always)]
    pub fn bias(&mut self, state: &RenderState, greatest_depth: f32) {
        let last_place = f32::from_bits(greatest_depth.to_bits() & f32::INFINITY.to_bits()) * f32::EPSILON;
        let slope = self.depth.per_x.abs().max(self.depth.per_y.abs());
        self.depth.base += state.depth_bias as f32 * last_place + state.slope_bias * slope;
    }
}
