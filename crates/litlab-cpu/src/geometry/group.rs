//! Sixteen triangles side by side, so that they can be set up as one.

use litlab_frame::Cull;

use super::{Corner, SUBPIXEL_BITS, SUBPIXELS};
use crate::plan::Bounds;
use crate::simd::*;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Back,
    Front,
}

impl Facing {
    #[inline(always)]
    pub fn is_culled_by(self, cull: Cull) -> bool {
        cull == if self == Self::Front { Cull::Front } else { Cull::Back }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Triangle {
    /// The vertices of the whole triangle, even if this is a clipped piece of it. The first is still the first.
    pub vertices: [u16; 3],
    pub facing: Facing,
    /// For a clipped piece, which of the packet's ready-made planes it has.
    pub clipped: Option<u16>,
}

#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Group {
    /// The x and y of each corner in sub-pixels, clockwise.
    pub(super) corners: [[[i32; WIDTH]; 2]; 3],
    /// At each corner. For a clipped piece, all three are the greatest of the whole polygon.
    pub(super) depth: [Chunk; 3],
    pub(super) inverse_w: [Chunk; 3],
    pub(super) double_area: [f32; WIDTH],
    pub triangles: [Triangle; WIDTH],
}

impl Group {
    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Corner; 3] {
        let corner = |[x, y]: &[[i32; WIDTH]; 2]| [x[lane % WIDTH], y[lane % WIDTH]];
        [corner(&self.corners[0]), corner(&self.corners[1]), corner(&self.corners[2])]
    }

    /// One coordinate of each of the three corners.
    #[inline(always)]
    pub fn along<S: Simd>(&self, simd: S, axis: usize) -> [Ints<S>; 3] {
        let [p, q, r] = &self.corners;
        [Ints::load_array(simd, p[axis]), Ints::load_array(simd, q[axis]), Ints::load_array(simd, r[axis])]
    }

    /// The first and last pixel within some bounds that may have a sample in each triangle.
    #[inline(always)]
    pub fn pixels<S: Simd>(&self, simd: S, samples: usize, bounds: Bounds) -> [[Ints<S>; 2]; 2] {
        let margin = if samples == 1 { SUBPIXELS / 2 - 1 } else { 0 };
        let (mut min, mut max) = ([Ints::splat(simd, 0); 2], [Ints::splat(simd, 0); 2]);
        for axis in 0..2 {
            let [p, q, r] = self.along(simd, axis);
            min[axis] = ((p.min(q).min(r) + margin) >> SUBPIXEL_BITS).max(bounds.min[axis]);
            max[axis] = ((p.max(q).max(r) - (margin + 1)) >> SUBPIXEL_BITS).min(bounds.max[axis]);
        }
        [min, max]
    }
}
