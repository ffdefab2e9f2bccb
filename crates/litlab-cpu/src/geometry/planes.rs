//! The linear functions of screen position that give a triangle's depth and barycentric weights.

use super::clip::Position;
use super::vertex::Viewport;
use super::{Corner, Group, Packet, SUBPIXELS};
use crate::plan::Plan;
use crate::simd::*;

const PIXELS_PER_SUBPIXEL: f32 = 1.0 / SUBPIXELS as f32;

/// A value at the origin, and its change per pixel.
#[derive(Clone, Copy)]
pub struct Plane<T = f32> {
    base: T,
    per_x: T,
    per_y: T,
}

impl Plane {
    /// Offsets from the origin are exact, so a pixel's value does not depend on how it was reached.
    #[inline(always)]
    pub fn at<S: Simd>(&self, [x, y]: [Floats<S>; 2]) -> Floats<S> {
        (x * self.per_x + y * self.per_y) + self.base
    }
}

#[derive(Clone, Copy)]
pub struct Planes<T = f32> {
    /// In pixels.
    pub origin: [T; 2],
    pub depth: Plane<T>,
    pub inverse_w: Plane<T>,
    /// The perspective-correct weights of the second and third vertices, divided by w.
    pub weights: [Plane<T>; 2],
    /// Of those two vertices. Dividing `weights` by these gives the weights on the screen.
    pub vertex_inverse_w: [T; 2],
}

const FIELDS: usize = size_of::<Planes>() / size_of::<f32>();

impl<T: Copy> Planes<T> {
    #[inline(always)]
    fn fields(&self) -> [T; FIELDS] {
        let Self { origin: [x, y], depth: z, inverse_w: w, weights: [b, c], vertex_inverse_w: [b_w, c_w] } = *self;
        [
            x, y, z.base, z.per_x, z.per_y, w.base, w.per_x, w.per_y, b.base, b.per_x, b.per_y, c.base, c.per_x,
            c.per_y, b_w, c_w,
        ]
    }

    #[inline(always)]
    fn from_fields(field: impl Fn(usize) -> T) -> Self {
        Self {
            origin: [field(0), field(1)],
            depth: Plane { base: field(2), per_x: field(3), per_y: field(4) },
            inverse_w: Plane { base: field(5), per_x: field(6), per_y: field(7) },
            weights: [
                Plane { base: field(8), per_x: field(9), per_y: field(10) },
                Plane { base: field(11), per_x: field(12), per_y: field(13) },
            ],
            vertex_inverse_w: [field(14), field(15)],
        }
    }
}

/// The planes of a group's triangles, for one tile. They take a pixel's column and row in it, and give the values at
/// that pixel's centre.
#[derive(Default)]
#[repr(align(64))]
pub struct GroupPlanes([[f32; WIDTH]; FIELDS]);

impl GroupPlanes {
    /// Takes a triangle's number in its group or in its packet.
    #[inline(always)]
    pub fn get(&self, triangle: usize) -> Planes {
        Planes::from_fields(
            #[inline(always)]
            |field| self.0[field][triangle % WIDTH],
        )
    }

    #[inline(always)]
    pub fn set_up<S: Simd>(&mut self, simd: S, plan: &Plan, packet: &Packet, group: &Group, tile: [i32; 2]) {
        let mut fields = Planes::of_corners(simd, group).fields();
        if !packet.clipped.is_empty() {
            for (lane, triangle) in group.triangles.iter().enumerate() {
                let Some(planes) = triangle.clipped.and_then(|index| packet.clipped.get(usize::from(index))) else {
                    continue;
                };
                for (field, value) in fields.iter_mut().zip(planes.fields()) {
                    *field = lane_numbers(simd).simd_eq(lane as i32).select(Floats::splat(simd, value), *field);
                }
            }
        }
        let mut planes = Planes::from_fields(
            #[inline(always)]
            |field| fields[field],
        );
        planes.origin = [planes.origin[0] - (tile[0] as f32 + 0.5), planes.origin[1] - (tile[1] as f32 + 0.5)];
        let state = &plan.draw.state;
        if state.depth_bias != 0 || state.slope_bias != 0.0 {
            let [a, b, c] = three(simd, &group.depth);
            let last_place = Floats::from_bits(a.max(b).max(c).to_bits() & f32::INFINITY.to_bits()) * f32::EPSILON;
            let slope = planes.depth.per_x.abs().max(planes.depth.per_y.abs());
            planes.depth.base += last_place * state.depth_bias as f32 + slope * state.slope_bias;
        }
        for (lanes, field) in self.0.iter_mut().zip(planes.fields()) {
            *lanes = field.to_array();
        }
    }
}

#[inline(always)]
fn three<S: Simd>(simd: S, [a, b, c]: &[Chunk; 3]) -> [Floats<S>; 3] {
    [load_floats(simd, a), load_floats(simd, b), load_floats(simd, c)]
}

impl<S: Simd> Planes<Floats<S>> {
    /// For triangles that are whole.
    #[inline(always)]
    fn of_corners(simd: S, group: &Group) -> Self {
        let ([px, qx, rx], [py, qy, ry]) = (group.along(simd, 0), group.along(simd, 1));
        let scale = Floats::splat(simd, SUBPIXELS as f32) / Floats::load_array(simd, group.double_area);
        let second = [scale * (ry - py).to_float(), scale * (px - rx).to_float()];
        let third = [scale * (py - qy).to_float(), scale * (qx - px).to_float()];
        let (inverse_w, base) = (three(simd, &group.inverse_w), Floats::splat(simd, 0.0));
        Self {
            origin: [px.to_float() * PIXELS_PER_SUBPIXEL, py.to_float() * PIXELS_PER_SUBPIXEL],
            depth: Plane::through(three(simd, &group.depth), second, third),
            inverse_w: Plane::through(inverse_w, second, third),
            weights: [
                Plane { base, per_x: second[0] * inverse_w[1], per_y: second[1] * inverse_w[1] },
                Plane { base, per_x: third[0] * inverse_w[2], per_y: third[1] * inverse_w[2] },
            ],
            vertex_inverse_w: [inverse_w[1], inverse_w[2]],
        }
    }
}

impl<S: Simd> Plane<Floats<S>> {
    /// From a value at each corner, and the gradients of the second and third corners' weights on the screen.
    #[inline(always)]
    fn through([base, b, c]: [Floats<S>; 3], second: [Floats<S>; 2], third: [Floats<S>; 2]) -> Self {
        let (to_b, to_c) = (b - base, c - base);
        Self { base, per_x: second[0] * to_b + third[0] * to_c, per_y: second[1] * to_b + third[1] * to_c }
    }
}

impl Planes {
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
}
