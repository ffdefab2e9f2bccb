//! Fills the fragment stage's input registers for a batch.

use litlab_ir::{self as ir, eval};

use super::coverage::{block_pixels, offsets_of_patch, patch_block};
use super::fragments::{Batch, Padded, Patch, Span, Triangles};
use crate::geometry::{Facing, Planes};
use crate::shader::{CHUNKS, LANES, Register};
use crate::simd::*;
use crate::stack::{Input, Layer};

/// The lanes that come from one triangle.
#[derive(Clone, Copy, Default)]
struct Run {
    triangle: u16,
    first_lane: u8,
}

/// Where the lanes of a batch lie.
pub struct Pixels {
    patch: Option<Patch>,
    /// Unless the batch is a patch: each lane's column within the tile, and 16 bits above it, its row.
    places: Padded,
    /// One more marks the end of the last.
    runs: [Run; LANES + 1],
    run_count: usize,
}

impl Default for Pixels {
    fn default() -> Self {
        Self { patch: None, places: [0; _], runs: [Run::default(); _], run_count: 0 }
    }
}

impl Pixels {
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, batch: Batch<&[Span]>) {
        self.patch = None;
        match batch {
            Batch::Spans(spans) => self.place(simd, spans),
            Batch::Patch(patch) => self.patch = Some(patch),
        }
    }

    #[inline(never)]
    fn place<S: Simd>(&mut self, simd: S, spans: &[Span]) {
        kernel!(simd, {
            let (mut runs, mut last) = (0, usize::MAX);
            for &Span { block, first_lane, triangle, shaded, .. } in spans {
                // Whether a new run starts is too hard to predict for a branch.
                self.runs[runs % LANES] = Run { triangle, first_lane };
                runs += usize::from(std::mem::replace(&mut last, triangle.into()) != triangle.into());
                let [x, y] = block_pixels(simd, block.into());
                let places = (x | y << 16).to_bits().compress(Mask::from_bits(simd, shaded));
                store(places, &mut self.places[usize::from(first_lane) % LANES..]);
            }
            (self.runs[runs].first_lane, self.run_count) = (Batch::Spans(spans).lanes() as u8, runs);
        })
    }

    /// Of the layer's perspective-correct varyings, only `inputs` are written.
    #[inline(always)]
    pub fn interpolate<S: Simd>(
        &self,
        simd: S,
        (layer, inputs): (&Layer, &[Input]),
        triangles: Triangles,
        origin: [i32; 2],
        registers: &mut [Register],
    ) {
        match self.patch {
            _ if inputs.is_empty() => {}
            Some(patch) => perspective_of_patch(simd, patch, inputs, triangles, registers),
            None => self.perspective(simd, inputs, triangles, registers),
        }
        let shader = layer.plan.shader;
        if shader.perspective < shader.varyings || !shader.system_inputs.is_empty() {
            self.others(simd, layer, triangles, origin, registers);
        }
    }

    /// Each lane's column and row in the tile.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, chunk: usize) -> [Floats<S>; 2] {
        let places = load(simd, &self.places[chunk % CHUNKS * WIDTH..]).cast_signed();
        [(places & 0xffff).to_float(), (places >> 16).to_float()]
    }

    /// Each run writes on past its own end, and the next run writes over that.
    #[inline(never)]
    fn perspective<S: Simd>(&self, simd: S, inputs: &[Input], triangles: Triangles, registers: &mut [Register]) {
        kernel!(simd, {
            for runs in self.runs[..=self.run_count].windows(2) {
                let (first, end) = (usize::from(runs[0].first_lane), usize::from(runs[1].first_lane));
                let source = Source::new(triangles, runs[0].triangle);
                if first == 0 && end > LANES / 2 {
                    let mut weights = [[Floats::splat(simd, 0.0); 2]; CHUNKS];
                    for (chunk, weights) in weights.iter_mut().enumerate() {
                        *weights = source.weights(source.offsets(self.at(simd, chunk)));
                    }
                    source.blend(Window::all(simd), inputs, &weights, registers);
                    continue;
                }
                for chunk in first / WIDTH..end.div_ceil(WIDTH) {
                    let weights = source.weights(source.offsets(self.at(simd, chunk)));
                    source.blend(Window::from(simd, first, chunk), inputs, &[weights], registers);
                }
            }
        })
    }

    /// Everything but the perspective-correct varyings.
    #[inline(never)]
    fn others<S: Simd>(
        &self,
        simd: S,
        layer: &Layer,
        triangles: Triangles,
        origin: [i32; 2],
        registers: &mut [Register],
    ) {
        kernel!(simd, {
            let whole = self
                .patch
                .map(|Patch { triangle, .. }| [0, LANES as u8].map(|first_lane| Run { triangle, first_lane }));
            for runs in whole.as_ref().map_or(&self.runs[..=self.run_count], |runs| runs).windows(2) {
                let (first, end) = (usize::from(runs[0].first_lane), usize::from(runs[1].first_lane));
                let source = Source::new(triangles, runs[0].triangle);
                for chunk in first / WIDTH..end.div_ceil(WIDTH) {
                    let pixels = match self.patch {
                        Some(patch) => {
                            let [x, y] = block_pixels(simd, usize::from(patch.first_block) + patch_block(chunk));
                            [x.to_float(), y.to_float()]
                        }
                        None => self.at(simd, chunk),
                    };
                    source.write_others(Window::from(simd, first, chunk), layer, pixels, origin, registers);
                }
            }
        })
    }
}

#[inline(never)]
fn perspective_of_patch<S: Simd>(
    simd: S,
    patch: Patch,
    inputs: &[Input],
    triangles: Triangles,
    registers: &mut [Register],
) {
    kernel!(simd, {
        let source = Source::new(triangles, patch.triangle);
        let mut weights = offsets_of_patch(simd, patch.first_block.into(), source.planes.origin);
        for weights in &mut weights {
            *weights = source.weights(*weights);
        }
        source.blend(Window::all(simd), inputs, &weights, registers);
    })
}

/// Some lanes of each of `N` chunks.
#[derive(Clone, Copy)]
struct Window<S: Simd, const N: usize> {
    chunk: usize,
    own: Mask<S>,
}

impl<S: Simd> Window<S, CHUNKS> {
    #[inline(always)]
    fn all(simd: S) -> Self {
        Self { chunk: 0, own: Mask::splat(simd, true) }
    }
}

impl<S: Simd> Window<S, 1> {
    /// Those of a chunk's lanes that do not come before this lane of the batch.
    #[inline(always)]
    fn from(simd: S, first: usize, chunk: usize) -> Self {
        Self { chunk, own: lane_numbers(simd).simd_ge(first as i32 - (chunk * WIDTH) as i32) }
    }
}

impl<S: Simd, const N: usize> Window<S, N> {
    #[inline(always)]
    fn store(self, register: &mut Register, offset: usize, value: Words<S>) {
        let chunk = self.chunk + offset;
        register
            .store(chunk, if N == CHUNKS { value } else { self.own.select(value, register.load(value.simd, chunk)) });
    }
}

/// One triangle.
struct Source<'a> {
    planes: Planes,
    /// The varyings of each vertex, as registers and a lane.
    vertices: [(&'a [Register], usize); 3],
    facing: Facing,
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn new(triangles: Triangles<'a>, number: u16) -> Self {
        let (packet, triangle, planes) = triangles.get(number);
        let [a, b, c] = triangle.vertices;
        Self { planes, vertices: [packet.varyings(a), packet.varyings(b), packet.varyings(c)], facing: triangle.facing }
    }

    #[inline(always)]
    fn offsets<S: Simd>(&self, [x, y]: [Floats<S>; 2]) -> [Floats<S>; 2] {
        [x - self.planes.origin[0], y - self.planes.origin[1]]
    }

    /// Those of the second and third vertices, correct for perspective.
    #[inline(always)]
    fn weights<S: Simd>(&self, at: [Floats<S>; 2]) -> [Floats<S>; 2] {
        let w = self.planes.inverse_w.at(at).recip();
        [self.planes.weights[0].at(at) * w, self.planes.weights[1].at(at) * w]
    }

    #[inline(always)]
    fn write_others<S: Simd>(
        &self,
        window: Window<S, 1>,
        layer: &Layer,
        pixels: [Floats<S>; 2],
        origin: [i32; 2],
        registers: &mut [Register],
    ) {
        let (simd, shader, planes, at) = (window.own.simd, layer.plan.shader, &self.planes, self.offsets(pixels));
        let (linear, flat) = layer.inputs[shader.perspective..].split_at(shader.linear);
        if !linear.is_empty() {
            let [second, third] = planes.vertex_inverse_w;
            let weights = [planes.weights[0].at(at) / second, planes.weights[1].at(at) / third];
            self.blend(window, linear, &[weights], registers);
        }
        let (provoking, lane) = self.vertices[0];
        for &Input { register, slot } in flat {
            window.store(&mut registers[register as usize], 0, Words::splat(simd, provoking[slot as usize].0[lane]));
        }
        for (register, input) in registers[shader.varyings..].iter_mut().zip(&shader.system_inputs) {
            let value = match *input {
                ir::Input::FragCoord(0) => (pixels[0] + (origin[0] as f32 + 0.5)).to_bits(),
                ir::Input::FragCoord(1) => (pixels[1] + (origin[1] as f32 + 0.5)).to_bits(),
                ir::Input::FragCoord(2) => saturate(planes.depth.at(at)).to_bits(),
                ir::Input::FragCoord(_) => planes.inverse_w.at(at).recip().to_bits(),
                _ => Words::splat(simd, eval::mask(self.facing == Facing::Front)),
            };
            window.store(register, 0, value);
        }
    }

    /// Working from differences keeps a value that all three vertices share exact.
    #[inline(always)]
    fn blend<S: Simd, const N: usize>(
        &self,
        window: Window<S, N>,
        inputs: &[Input],
        weights: &[[Floats<S>; 2]; N],
        registers: &mut [Register],
    ) {
        let [(a, a_lane), (b, b_lane), (c, c_lane)] = self.vertices;
        let mut sum = Floats::splat(window.own.simd, 0.0);
        for &[second, third] in weights {
            sum += second + third;
        }
        let is_finite = N == CHUNKS && sum.is_finite().all_true();
        for &Input { register, slot } in inputs {
            let (register, slot) = (&mut registers[register as usize], slot as usize);
            let a = f32::from_bits(a[slot].0[a_lane]);
            let (to_b, to_c) = (f32::from_bits(b[slot].0[b_lane]) - a, f32::from_bits(c[slot].0[c_lane]) - a);
            // A flat face has the same normal all over.
            if is_finite && to_b == 0.0 && to_c == 0.0 && a.to_bits() != (-0.0_f32).to_bits() {
                (0..N).for_each(|offset| window.store(register, offset, Words::splat(window.own.simd, a.to_bits())));
                continue;
            }
            for (offset, &[second, third]) in weights.iter().enumerate() {
                window.store(register, offset, ((second * to_b + third * to_c) + a).to_bits());
            }
        }
    }
}
