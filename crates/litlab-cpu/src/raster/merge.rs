//! Brings a shaded batch into the tile.

use litlab_frame::{Blend, BlendEquation, BlendFactor, BlendOp};

use super::batch::{Padded, Span};
use super::{Batch, DepthStencil, Triangles, blend, depth_at};
use crate::format::Format;
use crate::geometry::{Facing, Planes};
use crate::plan::Plan;
use crate::shader::{CHUNKS, File, Lanes, Operand, Shader};
use crate::simd::*;
use crate::surface::{MAX_SAMPLES, Tile};

/// What decides the coverage of a draw that is tested after shading.
pub struct LateTests<'a> {
    pub plan: &'a Plan<'a>,
    pub tests: &'a DepthStencil,
    pub triangles: Triangles<'a>,
    pub discarded: Lanes,
}

impl LateTests<'_> {
    /// Narrows each span's coverage by discards, alpha to coverage, the shader's own mask, and the depth and stencil tests.
    /// In a draw that is counted, gives the lanes that those tests would have spared from shading, had they come first.
    #[inline(never)]
    pub fn apply<S: Simd>(&self, simd: S, batch: &mut Batch, file: &File, mut tile: Option<&mut Tile>) -> Lanes {
        kernel!(simd, {
            let (chunks, samples) = (batch.lanes.div_ceil(WIDTH), self.plan.layout.samples);
            let (spans, [alphas, depths, masks, _]) = batch.parts();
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
                let (index, block) = (usize::from(span.triangle), usize::from(span.block));
                let (facing, planes) =
                    (self.triangles.packet.triangle(index).facing, self.triangles.planes[index / WIDTH].get(index));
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
                        self.tests.apply(simd, tile, [sample, block], depth, facing, span.covered[sample]);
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
                visible |= span.covered[sample] & self.tests.would_pass(simd, tile, [sample, block], depth, facing);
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

#[derive(Clone, Copy)]
enum Method {
    Replace,
    /// `Blend One One` into bytes, as every additional light does. Rounding the source first comes to the same.
    AddBytes,
    Blend(Blend),
}

/// How a draw's colour goes into its target.
#[derive(Clone, Copy)]
pub struct Merger {
    format: Format,
    method: Method,
    outputs: [Operand; 4],
    /// For each word of a pixel, the bits that may change.
    writable: [u32; 2],
}

impl Merger {
    pub fn new(plan: &Plan) -> Option<Self> {
        let (format, state) = (plan.layout.color?, &plan.draw.state);
        let adding = |destination| {
            let equation = BlendEquation { source: BlendFactor::One, destination, op: BlendOp::Add };
            Blend { color: equation, alpha: equation }
        };
        let method = match state.blend.filter(|&blend| blend != adding(BlendFactor::Zero)) {
            None => Method::Replace,
            Some(blend) if blend == adding(BlendFactor::One) && format == Format::Unorm => Method::AddBytes,
            Some(blend) => Method::Blend(blend),
        };
        let outputs = *plan.shader.fragment.outputs.first_chunk()?;
        state.color_mask.contains(&true).then(|| Self {
            format,
            method,
            outputs,
            writable: format.channel_bits(state.color_mask),
        })
    }

    /// Gives false if no lane's colour can have had a NaN.
    #[inline(never)]
    pub fn merge<S: Simd>(&self, simd: S, batch: &mut Batch, file: &File, tile: &mut Tile) -> bool {
        kernel!(simd, {
            tile.dirty([true; 2]);
            let chunks = batch.lanes.div_ceil(WIDTH);
            let (spans, results) = batch.parts();
            // Each common case gets a loop of its own, with no decision left in it.
            let sum = match (self.method, self.format) {
                (Method::Blend(_), _) => self.prepare(simd, None, file, chunks, results),
                (_, Format::Unorm) => self.prepare(simd, Some(Format::Unorm), file, chunks, results),
                (_, format) => self.prepare(simd, Some(format), file, chunks, results),
            };
            match self.method {
                Method::Replace => self.copy::<S, false>(simd, spans, results, tile),
                Method::AddBytes => self.copy::<S, true>(simd, spans, results, tile),
                Method::Blend(equations) => self.blend(simd, &equations, spans, results, tile),
            }
            sum.is_nan().any_true()
        })
    }

    /// Does what can be done while the lanes are still packed: encodes them, or else clamps them for blending. Gives
    /// the sum of all channels.
    #[inline(always)]
    fn prepare<S: Simd>(
        &self,
        simd: S,
        encoding: Option<Format>,
        file: &File,
        chunks: usize,
        results: &mut [Padded; 4],
    ) -> Floats<S> {
        let (mut registers, mut color) = ([None; 4], [Floats::splat(simd, 0.0); 4]);
        for (channel, &output) in self.outputs.iter().enumerate() {
            (registers[channel], color[channel]) =
                (file.registers.get(output.register()), file.floats(simd, output, 0));
        }
        let (mut sum, clamps) = (Floats::splat(simd, 0.0), self.format != Format::Half);
        for chunk in 0..chunks.min(CHUNKS) {
            for (channel, register) in color.iter_mut().zip(registers) {
                if let Some(register) = register {
                    *channel = register.floats(simd, chunk);
                }
            }
            sum += (color[0] + color[1]) + (color[2] + color[3]);
            if let Some(format) = encoding {
                let words = format.pack(color);
                store(words[0], &mut results[0][chunk * WIDTH..]);
                if format.words() == 2 {
                    store(words[1], &mut results[1][chunk * WIDTH..]);
                }
            } else {
                for (result, channel) in results.iter_mut().zip(color) {
                    store(if clamps { saturate(channel) } else { channel }.to_bits(), &mut result[chunk * WIDTH..]);
                }
            }
        }
        sum
    }

    #[inline(always)]
    fn copy<S: Simd, const ADD: bool>(&self, simd: S, spans: &[Span], results: &[Padded; 4], tile: &mut Tile) {
        for (plane, words) in results[..self.format.words()].iter().enumerate() {
            for sample in 0..tile.samples.min(MAX_SAMPLES) {
                let (blocks, writable) = (tile.plane(plane, sample), self.writable[plane]);
                for span in spans {
                    let (block, mut new) = (&mut blocks[usize::from(span.block)], span.spread(simd, words));
                    if ADD {
                        new = new.saturating_add_bytes(load(simd, block));
                    }
                    write(new, span.covered[sample], writable, block);
                }
            }
        }
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, equations: &Blend, spans: &[Span], results: &[Padded; 4], tile: &mut Tile) {
        for span in spans {
            let mut source = [Floats::splat(simd, 0.0); 4];
            for (channel, lanes) in source.iter_mut().zip(results) {
                *channel = span.spread(simd, lanes).bitcast();
            }
            let block = usize::from(span.block);
            // Inside a triangle the samples of a block are usually alike, and then one blend serves them all.
            let (mut old, mut new) = (tile.load(simd, self.format, 0, block), [Words::splat(simd, 0); 2]);
            for sample in 0..tile.samples {
                let stored = tile.load(simd, self.format, sample, block);
                if sample == 0 || !(stored[0].simd_eq(old[0]) & stored[1].simd_eq(old[1])).all_true() {
                    old = stored;
                    new = self.format.pack(blend::blend(equations, &source, &self.format.unpack(simd, stored)));
                }
                for (plane, &word) in new[..self.format.words()].iter().enumerate() {
                    write(word, span.covered[sample], self.writable[plane], tile.block(plane, sample, block));
                }
            }
        }
    }
}

#[inline(always)]
fn write<S: Simd>(new: Words<S>, lanes: u16, writable: u32, block: &mut Chunk) {
    if lanes == u16::MAX && writable == u32::MAX {
        return store(new, block);
    }
    let old = load(new.simd, block);
    store(Mask::from_bits(new.simd, lanes).select(new & writable | old & !writable, old), block);
}
