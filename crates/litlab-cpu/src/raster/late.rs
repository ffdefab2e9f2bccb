//! The tests of a draw whose fragment stage decides what is covered.

use super::fragments::{Padded, Span, Triangles};
use super::{DepthStencil, depth_at};
use crate::geometry::{Facing, Planes};
use crate::plan::Plan;
use crate::shader::{File, Lanes, Shader};
use crate::simd::*;
use crate::surface::Tile;

/// What decides the coverage of a draw that is tested after shading.
pub struct LateTests<'a> {
    pub plan: &'a Plan<'a>,
    pub triangles: Triangles<'a>,
    pub discarded: Lanes,
    pub lanes: usize,
}

impl LateTests<'_> {
    /// Narrows each span's coverage by discards, alpha to coverage, the shader's own mask, and the depth and stencil tests.
    /// In a draw that is counted, gives the lanes that those tests would have spared from shading, had they come first.
    #[inline(never)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        spans: &mut [Span],
        [alphas, depths, masks, _]: &mut [Padded; 4],
        file: &File,
        mut tile: Option<&mut Tile>,
    ) -> Lanes {
        kernel!(simd, {
            let (chunks, samples) = (self.lanes.div_ceil(WIDTH), self.plan.layout.samples);
            let tests = DepthStencil::new(self.plan);
            tile.iter_mut().for_each(|tile| tests.dirty(tile));
            let mask = self.plan.shader.fragment.outputs[Shader::COVERAGE_OUTPUT];
            for chunk in 0..chunks {
                let [alpha, depth] = self.alpha_and_depth(simd, file, chunk);
                store(alpha.to_bits(), &mut alphas[chunk * WIDTH..]);
                store(depth.to_bits(), &mut depths[chunk * WIDTH..]);
                if self.plan.shader.writes_coverage {
                    store(file.floats(simd, mask, chunk).to_bits(), &mut masks[chunk * WIDTH..]);
                }
            }
            let mut hidden = 0;
            for span in spans {
                let ((_, triangle, planes), block) = (self.triangles.get(span.triangle), usize::from(span.block));
                let facing = triangle.facing;
                if self.plan.shader.counted
                    && !self.plan.shader.writes_depth
                    && let Some(tile) = &mut tile
                {
                    hidden |= self.hidden_lanes(simd, span, &planes, facing, tile);
                }
                let alpha = Floats::from_bits(span.spread(simd, alphas));
                for sample in 0..samples {
                    span.covered[sample] &= alpha_covers(alpha, samples, sample);
                    if self.plan.shader.writes_coverage {
                        let bit = Words::splat(simd, 1 << sample);
                        span.covered[sample] &= (span.spread(simd, masks) & bit).simd_eq(bit).bits();
                    }
                    let Some(tile) = &mut tile else { continue };
                    let depth = if self.plan.shader.writes_depth {
                        span.spread(simd, depths).bitcast()
                    } else {
                        depth_at(simd, &planes, block, samples, sample)
                    };
                    span.covered[sample] =
                        tests.apply(simd, tile, [sample, block], depth, facing, span.covered[sample]);
                }
            }
            hidden
        })
    }

    #[cold]
    #[inline(never)]
    fn hidden_lanes<S: Simd>(&self, simd: S, span: &Span, planes: &Planes, facing: Facing, tile: &mut Tile) -> Lanes {
        kernel!(simd, {
            let (block, samples, mut visible) = (usize::from(span.block), self.plan.layout.samples, 0);
            for sample in 0..samples {
                let depth = depth_at(simd, planes, block, samples, sample);
                visible |= span.covered[sample]
                    & DepthStencil::new(self.plan).would_pass(simd, tile, [sample, block], depth, facing);
            }
            span.in_batch(!visible)
        })
    }

    /// The alpha is 0 for a discarded lane, and otherwise 1 unless it is to decide coverage.
    #[inline(always)]
    fn alpha_and_depth<S: Simd>(&self, simd: S, file: &File, chunk: usize) -> [Floats<S>; 2] {
        let outputs = &self.plan.shader.fragment.outputs;
        let alpha = if self.plan.draw.state.alpha_to_coverage {
            file.floats(simd, outputs[Shader::ALPHA_OUTPUT], chunk)
        } else {
            Floats::splat(simd, 1.0)
        };
        let discarded = Mask::from_bits(simd, (self.discarded >> (chunk * WIDTH)) as u16);
        [
            discarded.select(Floats::splat(simd, 0.0), alpha),
            saturate(file.floats(simd, outputs[Shader::DEPTH_OUTPUT], chunk)),
        ]
    }
}

/// The lanes in which alpha to coverage keeps a sample.
#[inline(always)]
pub fn alpha_covers<S: Simd>(alpha: Floats<S>, samples: usize, sample: usize) -> u16 {
    (alpha * samples as f32).simd_ge(sample as f32 + 0.5).bits()
}
