//! From the derivatives of a coordinate to a mip level and an axis of anisotropy.

use litlab_frame::{Dimension, Filter};

use super::View;
use crate::shader::{CHUNKS, Register};
use crate::simd::*;

/// The change of three coordinates along x, and along y.
pub type Gradients<S> = [[Floats<S>; 3]; 2];

pub struct Footprint<S: Simd> {
    pub level: Floats<S>,
    pub stretch: Option<Stretch<S>>,
}

pub struct Stretch<S: Simd> {
    /// A whole number from 1 to the sampler's anisotropy.
    pub samples: Floats<S>,
    /// The longer gradient.
    pub axis: [Floats<S>; 2],
}

/// The levels of a whole batch, where the footprint [is round](Footprint::is_round). A quad's four lanes share theirs.
#[inline(always)]
pub fn levels_of_quads<S: Simd>(simd: S, view: &View, coordinates: &[Register; 3], levels: &mut Register) {
    for first in (0..CHUNKS).step_by(4) {
        let mut gradients = [[Floats::splat(simd, 0.0); 3]; 2];
        for (axis, register) in coordinates[..2].iter().enumerate() {
            let front = register.floats(simd, first).deinterleave(register.floats(simd, first + 1));
            let back = register.floats(simd, first + 2).deinterleave(register.floats(simd, first + 3));
            let ([corner, below], [right, _]) = (front[0].deinterleave(back[0]), front[1].deinterleave(back[1]));
            (gradients[0][axis], gradients[1][axis]) = (right - corner, below - corner);
        }
        let of_quads = Footprint::new(view, &gradients).level;
        for chunk in 0..4 {
            levels.store(first + chunk, of_quads.permute((lane_numbers(simd).to_bits() >> 2) + 4 * chunk as u32));
        }
    }
}

impl<S: Simd> Footprint<S> {
    /// Whether it is on a flat texture, and is never stretched.
    #[inline(always)]
    pub fn is_round(view: &View) -> bool {
        matches!(view.dimension, Dimension::D2 | Dimension::D2Array)
            && (view.sampler.anisotropy <= 1 || view.sampler.filter == Filter::Point)
    }

    #[inline(always)]
    pub fn new(view: &View, [x, y]: &Gradients<S>) -> Self {
        let (along_x, along_y) = (squared_texels(view, x), squared_texels(view, y));
        let longer = along_x.max(along_y);
        let flat = matches!(view.dimension, Dimension::D2 | Dimension::D2Array);
        if Self::is_round(view) || !flat {
            return Self { level: rough_log2(longer) * 0.5, stretch: None };
        }
        // Samples closer together than a texel would add nothing.
        let shorter = clamp(along_x.min(along_y), 1.0, f32::MAX);
        let ratio = clamp((longer / shorter).sqrt(), 1.0, f32::from(view.sampler.anisotropy));
        // The allowance keeps a footprint that is round, but for rounding, at one sample.
        let samples = (ratio - 1.0 / 64.0).ceil();
        let x_is_longer = along_x.simd_gt(along_y);
        let axis = [x_is_longer.select(x[0], y[0]), x_is_longer.select(x[1], y[1])];
        Self { level: rough_log2(longer) * 0.5 - rough_log2(ratio), stretch: Some(Stretch { samples, axis }) }
    }
}

#[inline(always)]
fn squared_texels<S: Simd>(view: &View, gradient: &[Floats<S>; 3]) -> Floats<S> {
    let (u, v) = (gradient[0] * view.size[0] as f32, gradient[1] * view.size[1] as f32);
    if view.dimension == Dimension::D3 {
        let w = gradient[2] * view.size[2] as f32;
        return u * u + v * v + w * w;
    }
    u * u + v * v
}

/// Exact for powers of two and otherwise within 0.001, which is finer than a mip level is kept.
#[inline(always)]
fn rough_log2<S: Simd>(x: Floats<S>) -> Floats<S> {
    let bits = clamp(x, f32::MIN_POSITIVE, f32::MAX).to_bits();
    let exponent = ((bits >> 23).cast_signed() - 127).to_float();
    let t = Floats::from_bits(bits & 0x7f_ffff | 1_f32.to_bits()) - 1.0;
    exponent + t + t * (t - 1.0) * (t * 0.156_386 - 0.420_865)
}
