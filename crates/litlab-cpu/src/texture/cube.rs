//! Directions, and the faces of a cube that they meet.

use super::footprint::Gradients;
use crate::simd::*;

/// The face that each lane's direction points at.
struct Faces<S: Simd> {
    is_y: Mask<S>,
    is_z: Mask<S>,
    negative: Mask<S>,
}

impl<S: Simd> Faces<S> {
    /// A tie goes to z, and then to y.
    #[inline(always)]
    fn towards([x, y, z]: [Floats<S>; 3]) -> Self {
        let is_z = z.abs().simd_ge(x.abs()) & z.abs().simd_ge(y.abs());
        let is_y = !is_z & y.abs().simd_ge(x.abs());
        Self { is_y, is_z, negative: is_z.select(z, is_y.select(y, x)).simd_lt(0.0) }
    }

    #[inline(always)]
    fn numbered(face: Ints<S>) -> Self {
        Self { is_y: (face >> 1).simd_eq(1), is_z: (face >> 1).simd_eq(2), negative: (face & 1).simd_eq(1) }
    }

    #[inline(always)]
    fn number(&self, simd: S) -> Ints<S> {
        let first =
            self.is_z.select(Ints::splat(simd, 4), self.is_y.select(Ints::splat(simd, 2), Ints::splat(simd, 0)));
        self.negative.select(first + 1, first)
    }

    #[inline(always)]
    fn signed(&self, value: Floats<S>) -> Floats<S> {
        self.negative.select(-value, value)
    }

    /// A vector as right, down and outwards on the face.
    #[inline(always)]
    fn to_face(&self, [x, y, z]: [Floats<S>; 3]) -> [Floats<S>; 3] {
        let right = self.is_y.select(x, self.signed(self.is_z.select(x, -z)));
        let down = self.is_y.select(self.signed(z), -y);
        [right, down, self.signed(self.is_z.select(z, self.is_y.select(y, x)))]
    }

    #[inline(always)]
    fn to_cube(&self, [right, down, out]: [Floats<S>; 3]) -> [Floats<S>; 3] {
        let x = self.is_y.select(right, self.signed(self.is_z.select(right, out)));
        let y = self.is_y.select(self.signed(out), -down);
        [x, y, self.signed(self.is_z.select(out, self.is_y.select(down, -right)))]
    }
}

/// The face, and coordinates from 0 to 1 on it.
#[inline(always)]
pub fn project<S: Simd>(direction: [Floats<S>; 3]) -> (Ints<S>, [Floats<S>; 2]) {
    let faces = Faces::towards(direction);
    let [right, down, out] = faces.to_face(direction);
    let scale = out.recip() * 0.5;
    (faces.number(out.simd), [right * scale + 0.5, down * scale + 0.5])
}

/// From the gradients of a direction to those of its coordinates on the face, by the quotient rule.
#[inline(always)]
pub fn project_gradients<S: Simd>(direction: [Floats<S>; 3], mut gradients: Gradients<S>) -> Gradients<S> {
    let faces = Faces::towards(direction);
    let [right, down, out] = faces.to_face(direction);
    let inverse = out.recip();
    for gradient in &mut gradients {
        let [d_right, d_down, d_out] = faces.to_face(*gradient);
        gradient[0] = (d_right - right * inverse * d_out) * inverse * 0.5;
        gradient[1] = (d_down - down * inverse * d_out) * inverse * 0.5;
    }
    gradients
}

/// Moves a texel that lies just past the edge of its face onto the neighbouring face.
#[inline(always)]
pub fn cross_seams<S: Simd>([x, y, face]: [Ints<S>; 3], size: i32) -> [Ints<S>; 3] {
    let outside = x.to_bits().simd_ge(size as u32) | y.to_bits().simd_ge(size as u32);
    if !outside.any_true() {
        return [x, y, face];
    }
    let (right, down) = (((x << 1) + (1 - size)).to_float(), ((y << 1) + (1 - size)).to_float());
    let (neighbour, [u, v]) = project(Faces::numbered(face).to_cube([right, down, Floats::splat(x.simd, size as f32)]));
    let (size, last) = (size as f32, size as f32 - 1.0);
    let (new_x, new_y) = (clamp(u * size, 0.0, last).to_int(), clamp(v * size, 0.0, last).to_int());
    [outside.select(new_x, x), outside.select(new_y, y), outside.select(neighbour, face)]
}
