//! Fills the fragment stage's input registers for a batch.

use litlab_ir::{Input, eval};

use super::Batch;
use super::batch::Run;
use crate::geometry::Packet;
use crate::plan::Plan;
use crate::shader::{Register, Shader};
use crate::simd::*;

#[inline(never)]
pub fn interpolate<S: Simd>(
    simd: S,
    plan: &Plan,
    packet: &Packet,
    batch: &Batch,
    origin: [i32; 2],
    registers: &mut [Register],
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let runs = batch.runs();
            for (index, run) in runs.iter().enumerate() {
                let first = usize::from(run.first_lane);
                let end = runs.get(index + 1).map_or(batch.lanes, |next| next.first_lane.into());
                let [a, b, c] = run.vertices;
                let vertices = [packet.varyings(a), packet.varyings(b), packet.varyings(c)];
                // A run writes on to the end of its last chunk, and the next run writes over that.
                for chunk in first / WIDTH..end.div_ceil(WIDTH) {
                    let own = lane_numbers(simd).simd_ge(first as i32 - (chunk * WIDTH) as i32);
                    let pixels = load(simd, &batch.pixels[chunk * WIDTH..]).cast_signed();
                    let pixels = [(pixels & 0xffff).to_float(), (pixels >> 16).to_float()];
                    Inputs { simd, run, chunk, own, pixels }.write(plan.shader, &vertices, origin, registers);
                }
            }
        },
    );
}

/// One chunk of one run.
struct Inputs<'a, S: Simd> {
    simd: S,
    run: &'a Run,
    chunk: usize,
    own: Mask<S>,
    pixels: [Floats<S>; 2],
}

/// The varyings of a triangle's vertices, as registers and a lane.
type Vertices<'a> = [(&'a [Register], usize); 3];

impl<S: Simd> Inputs<'_, S> {
    #[inline(always)]
    fn write(&self, shader: &Shader, vertices: &Vertices, origin: [i32; 2], registers: &mut [Register]) {
        let (simd, planes) = (self.simd, &self.run.planes);
        let at = [self.pixels[0] - planes.origin[0], self.pixels[1] - planes.origin[1]];
        let (second, third, w) = (planes.weights[0].at(at), planes.weights[1].at(at), planes.inverse_w.at(at).recip());
        self.blend(vertices, 0..shader.perspective, [second * w, third * w], registers);
        if shader.perspective == shader.varyings && shader.system_inputs.is_empty() {
            return;
        }

        let first_flat = shader.perspective + shader.linear;
        if shader.linear > 0 {
            let weights = [second / planes.vertex_inverse_w[0], third / planes.vertex_inverse_w[1]];
            self.blend(vertices, shader.perspective..first_flat, weights, registers);
        }
        let (provoking, lane) = vertices[0];
        for (register, varying) in registers.iter_mut().zip(provoking).skip(first_flat) {
            self.store(register, Words::splat(simd, varying.0[lane]));
        }
        for (register, input) in registers[shader.varyings..].iter_mut().zip(&shader.system_inputs) {
            let value = match *input {
                Input::FragCoord(0) => (self.pixels[0] + (origin[0] as f32 + 0.5)).to_bits(),
                Input::FragCoord(1) => (self.pixels[1] + (origin[1] as f32 + 0.5)).to_bits(),
                Input::FragCoord(2) => saturate(planes.depth.at(at)).to_bits(),
                Input::FragCoord(_) => w.to_bits(),
                _ => Words::splat(simd, eval::mask(self.run.front)),
            };
            self.store(register, value);
        }
    }

    /// Working from differences keeps a value that all three vertices share exact.
    #[inline(always)]
    fn blend(
        &self,
        vertices: &Vertices,
        varyings: std::ops::Range<usize>,
        weights: [Floats<S>; 2],
        registers: &mut [Register],
    ) {
        let [(a, a_lane), (b, b_lane), (c, c_lane)] = *vertices;
        let (a, b, c) = (&a[varyings.clone()], &b[varyings.clone()], &c[varyings.clone()]);
        for (((register, a), b), c) in registers[varyings].iter_mut().zip(a).zip(b).zip(c) {
            let a = Floats::splat(self.simd, f32::from_bits(a.0[a_lane]));
            let b = Floats::splat(self.simd, f32::from_bits(b.0[b_lane]));
            let c = Floats::splat(self.simd, f32::from_bits(c.0[c_lane]));
            self.store(register, (a + ((b - a) * weights[0] + (c - a) * weights[1])).to_bits());
        }
    }

    #[inline(always)]
    fn store(&self, register: &mut Register, value: Words<S>) {
        register.store(self.chunk, self.own.select(value, register.load(self.simd, self.chunk)));
    }
}
