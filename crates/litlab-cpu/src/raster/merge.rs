//! Brings a shaded batch into the tile.

use litlab_frame::{Blend, BlendEquation, BlendFactor, BlendOp};

use super::blend;
use super::coverage::patch_block;
use super::fragments::{Batch, Padded, Patch, Span};
use crate::format::{Color, Format};
use crate::plan::Plan;
use crate::shader::{CHUNKS, File, Operand, Register};
use crate::simd::*;
use crate::surface::{MAX_SAMPLES, Tile};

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
    /// The bits that are set by a batch that a gate has shut, if that is all it does.
    black: Option<u32>,
}

impl Merger {
    pub fn new(plan: &Plan, scalars: &[u32]) -> Option<Self> {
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
        let writable = format.channel_bits(state.color_mask);
        // Such a batch has zero for each output that varies. A light's pass gives 0 or 1 for alpha.
        let fixed = outputs.map(|output| scalars.get(output.scalar()).map_or(0.0, |&bits| f32::from_bits(bits)));
        let black = match fixed {
            _ if state.blend != Some(adding(BlendFactor::One)) || format.words() != 1 => None,
            [0.0, 0.0, 0.0, 0.0] => Some(0),
            [0.0, 0.0, 0.0, 1.0] => Some(0xff00_0000 & writable[0]),
            _ => None,
        };
        state.color_mask.contains(&true).then_some(Self { format, method, outputs, writable, black })
    }

    #[inline(always)]
    pub fn takes_patches(&self) -> bool {
        self.writable[..self.format.words()].iter().all(|&bits| bits == u32::MAX)
            && !matches!(self.method, Method::Blend(_))
    }

    /// A patch is only for a merger that [takes patches](Self::takes_patches). Gives false if no lane's colour can have
    /// had a NaN.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &self,
        simd: S,
        (batch, is_shut): (Batch<&[Span]>, bool),
        results: &mut [Padded; 4],
        file: &File,
        tile: &mut Tile,
    ) -> bool {
        match (batch, self.black.filter(|_| is_shut)) {
            (_, Some(0)) => false,
            (_, Some(bits)) => {
                batch.with_spans(tile.samples, |spans| set_bits_of(simd, bits, spans, tile));
                false
            }
            (Batch::Patch(patch), None) => self.merge_patch(simd, patch, file, tile),
            (Batch::Spans(spans), None) => self.merge_spans(simd, spans, results, file, tile),
        }
    }

    #[inline(never)]
    fn merge_patch<S: Simd>(&self, simd: S, patch: Patch, file: &File, tile: &mut Tile) -> bool {
        kernel!(simd, {
            tile.dirty([true; 2]);
            let (mut colors, first) = (self.colors(simd, file), usize::from(patch.first_block));
            macro_rules! each {
                ($format:expr, $new:ident, $old:ident => $merged:expr) => {
                    for chunk in 0..CHUNKS {
                        let words = $format.pack(colors.next(chunk));
                        for (plane, &$new) in words[..$format.words()].iter().enumerate() {
                            for sample in 0..tile.samples {
                                let $old = tile.block(plane, sample, first + patch_block(chunk));
                                store($merged, $old);
                            }
                        }
                    }
                };
            }
            match (self.method, self.format) {
                (Method::AddBytes, _) => each!(Format::Unorm, new, old => new.saturating_add_bytes(load(simd, old))),
                (_, Format::Unorm) => each!(Format::Unorm, new, old => new),
                (_, format) => each!(format, new, old => new),
            }
            colors.sum.is_nan().any_true()
        })
    }

    #[inline(never)]
    fn merge_spans<S: Simd>(
        &self,
        simd: S,
        spans: &[Span],
        results: &mut [Padded; 4],
        file: &File,
        tile: &mut Tile,
    ) -> bool {
        kernel!(simd, {
            tile.dirty([true; 2]);
            let (mut colors, chunks) = (self.colors(simd, file), Batch::Spans(spans).lanes().div_ceil(WIDTH));
            // Each common case gets a loop of its own, with no decision left in it.
            match (self.method, self.format) {
                (Method::Blend(_), _) => self.prepare(None, &mut colors, chunks, results),
                (_, Format::Unorm) => self.prepare(Some(Format::Unorm), &mut colors, chunks, results),
                (_, format) => self.prepare(Some(format), &mut colors, chunks, results),
            }
            match self.method {
                Method::Replace => self.copy::<S, false>(simd, spans, results, tile),
                Method::AddBytes => self.copy::<S, true>(simd, spans, results, tile),
                Method::Blend(equations) => self.blend(simd, &equations, spans, results, tile),
            }
            colors.sum.is_nan().any_true()
        })
    }

    #[inline(always)]
    fn colors<'a, S: Simd>(&self, simd: S, file: &'a File) -> Colors<'a, S> {
        let zero = Floats::splat(simd, 0.0);
        let mut colors = Colors { registers: [None; 4], color: [zero; 4], sum: zero };
        for (channel, &output) in self.outputs.iter().enumerate() {
            (colors.registers[channel], colors.color[channel]) =
                (file.registers.get(output.register()), file.floats(simd, output, 0));
        }
        colors
    }

    /// Does what can be done while the lanes are still packed: encodes them, or else clamps them for blending.
    #[inline(always)]
    fn prepare<S: Simd>(
        &self,
        encoding: Option<Format>,
        colors: &mut Colors<S>,
        chunks: usize,
        results: &mut [Padded; 4],
    ) {
        let clamps = self.format != Format::Half;
        for chunk in 0..chunks.min(CHUNKS) {
            let color = colors.next(chunk);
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

/// Reads the fragment stage's colour, a chunk at a time.
struct Colors<'a, S: Simd> {
    /// A channel without one is the same in all lanes.
    registers: [Option<&'a Register>; 4],
    color: Color<S>,
    /// Of all that has been read.
    sum: Floats<S>,
}

impl<S: Simd> Colors<'_, S> {
    #[inline(always)]
    fn next(&mut self, chunk: usize) -> Color<S> {
        for (channel, register) in self.color.iter_mut().zip(self.registers) {
            if let Some(register) = register {
                *channel = register.floats(self.sum.simd, chunk);
            }
        }
        self.sum += (self.color[0] + self.color[1]) + (self.color[2] + self.color[3]);
        self.color
    }
}

#[inline(never)]
fn set_bits_of<S: Simd>(simd: S, bits: u32, spans: &[Span], tile: &mut Tile) {
    kernel!(simd, {
        tile.dirty([true; 2]);
        for sample in 0..tile.samples.min(MAX_SAMPLES) {
            for span in spans {
                write(Words::splat(simd, bits), span.covered[sample], bits, tile.block(0, sample, span.block.into()));
            }
        }
    })
}

#[inline(always)]
fn write<S: Simd>(new: Words<S>, lanes: u16, writable: u32, block: &mut Chunk) {
    if lanes == u16::MAX && writable == u32::MAX {
        return store(new, block);
    }
    let old = load(new.simd, block);
    store(Mask::from_bits(new.simd, lanes).select(new & writable | old & !writable, old), block);
}
