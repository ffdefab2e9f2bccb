//! Fills the fragment stage's input registers for a batch.

use std::ops::Range;

use litlab_ir::{Input, eval};

use super::{Batch, Triangles};
use crate::geometry::{Facing, Planes};
use crate::shader::{CHUNKS, LANES, Register, Shader};
use crate::simd::*;

/// Each run writes on past its own end, and the next run writes over that.
#[inline(never)]
pub fn interpolate<S: Simd>(
    simd: S,
    shader: &Shader,
    triangles: Triangles,
    batch: &Batch,
    origin: [i32; 2],
    registers: &mut [Register],
) {
    kernel!(simd, {
        let runs = batch.runs();
        for (number, run) in runs.iter().enumerate() {
            let (index, first) = (usize::from(run.triangle), usize::from(run.first_lane));
            let end = runs.get(number + 1).map_or(batch.lanes, |next| next.first_lane.into());
            let (packet, triangle) = (triangles.packet, triangles.packet.triangle(index));
            let [a, b, c] = triangle.vertices;
            let source = Source {
                shader,
                planes: triangles.planes[index / WIDTH].get(index),
                vertices: [packet.varyings(a), packet.varyings(b), packet.varyings(c)],
                facing: triangle.facing,
                origin,
                batch,
            };
            if first == 0 && end > LANES / 2 {
                source.write::<S, CHUNKS>(Window { chunk: 0, own: Mask::splat(simd, true) }, registers);
                continue;
            }
            for chunk in first / WIDTH..end.div_ceil(WIDTH) {
                let own = lane_numbers(simd).simd_ge(first as i32 - (chunk * WIDTH) as i32);
                source.write::<S, 1>(Window { chunk, own }, registers);
            }
        }
    });
}

/// Some lanes of each of `N` chunks.
#[derive(Clone, Copy)]
struct Window<S: Simd, const N: usize> {
    chunk: usize,
    own: Mask<S>,
}

impl<S: Simd, const N: usize> Window<S, N> {
    #[inline(always)]
    fn store(self, register: &mut Register, offset: usize, value: Words<S>) {
        register.store(self.chunk + offset, self.own.select(value, register.load(value.simd, self.chunk + offset)));
    }
}

/// One triangle.
struct Source<'a> {
    shader: &'a Shader,
    planes: Planes,
    /// The varyings of each vertex, as registers and a lane.
    vertices: [(&'a [Register], usize); 3],
    facing: Facing,
    origin: [i32; 2],
    batch: &'a Batch,
}

impl Source<'_> {
    /// Each lane's column and row in the tile.
    #[inline(always)]
    fn pixels<S: Simd>(&self, simd: S, chunk: usize) -> [Floats<S>; 2] {
        let pixels = load(simd, &self.batch.pixels[chunk % CHUNKS * WIDTH..]).cast_signed();
        [(pixels & 0xffff).to_float(), (pixels >> 16).to_float()]
    }

    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, chunk: usize) -> [Floats<S>; 2] {
        let [x, y] = self.pixels(simd, chunk);
        [x - self.planes.origin[0], y - self.planes.origin[1]]
    }

    #[inline(always)]
    fn write<S: Simd, const N: usize>(&self, window: Window<S, N>, registers: &mut [Register]) {
        let (simd, shader, planes) = (window.own.simd, self.shader, &self.planes);
        if shader.perspective > 0 {
            let mut weights = [[Floats::splat(simd, 0.0); 2]; N];
            for (offset, weights) in weights.iter_mut().enumerate() {
                let at = self.offsets(simd, window.chunk + offset);
                let w = planes.inverse_w.at(at).recip();
                *weights = [planes.weights[0].at(at) * w, planes.weights[1].at(at) * w];
            }
            self.blend(window, 0..shader.perspective, &weights, registers);
        }
        if shader.perspective < shader.varyings || !shader.system_inputs.is_empty() {
            for chunk in window.chunk..window.chunk + N {
                self.write_others(Window { chunk, own: window.own }, registers);
            }
        }
    }

    /// Everything but the perspective-correct varyings.
    #[inline(always)]
    fn write_others<S: Simd>(&self, window: Window<S, 1>, registers: &mut [Register]) {
        let (simd, shader, planes) = (window.own.simd, self.shader, &self.planes);
        let (pixels, at) = (self.pixels(simd, window.chunk), self.offsets(simd, window.chunk));
        let first_flat = shader.perspective + shader.linear;
        if shader.linear > 0 {
            let [second, third] = planes.vertex_inverse_w;
            let weights = [planes.weights[0].at(at) / second, planes.weights[1].at(at) / third];
            self.blend(window, shader.perspective..first_flat, &[weights], registers);
        }
        let (provoking, lane) = self.vertices[0];
        for varying in first_flat..shader.varyings {
            window.store(&mut registers[varying], 0, Words::splat(simd, provoking[varying].0[lane]));
        }
        for (register, input) in registers[shader.varyings..].iter_mut().zip(&shader.system_inputs) {
            let value = match *input {
                Input::FragCoord(0) => (pixels[0] + (self.origin[0] as f32 + 0.5)).to_bits(),
                Input::FragCoord(1) => (pixels[1] + (self.origin[1] as f32 + 0.5)).to_bits(),
                Input::FragCoord(2) => saturate(planes.depth.at(at)).to_bits(),
                Input::FragCoord(_) => planes.inverse_w.at(at).recip().to_bits(),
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
        varyings: Range<usize>,
        weights: &[[Floats<S>; 2]; N],
        registers: &mut [Register],
    ) {
        let [(a, a_lane), (b, b_lane), (c, c_lane)] = self.vertices;
        let (a, b, c) = (&a[varyings.clone()], &b[varyings.clone()], &c[varyings.clone()]);
        for (((register, a), b), c) in registers[varyings].iter_mut().zip(a).zip(b).zip(c) {
            let a = f32::from_bits(a.0[a_lane]);
            let (to_b, to_c) = (f32::from_bits(b.0[b_lane]) - a, f32::from_bits(c.0[c_lane]) - a);
            for (offset, &[second, third]) in weights.iter().enumerate() {
                window.store(register, offset, ((second * to_b + third * to_c) + a).to_bits());
            }
        }
    }
}
