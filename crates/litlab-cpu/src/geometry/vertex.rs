//! Runs the vertex stage, and projects its positions onto the screen.

use bytemuck::{Pod, Zeroable};
use litlab_frame::{AttributeData, Rect};
use litlab_ir::Input;

use super::{Corner, Numbering, SUBPIXELS};
use crate::shader::{File, LANES, Machine, Operand, Register, Runaway, first_lanes};
use crate::simd::*;
use crate::stack::{Layer, Stack};

/// Triangles that stay within this many pixels of the viewport need no clipping at its sides.
const GUARD_BAND: f32 = 4096.0;

/// The bits of an outcode that say which sides of the view volume a vertex is beyond.
pub const BEYOND_SIDES: u32 = 0b11_1111;
pub const NEEDS_CLIPPING: u32 = 1 << 6;
pub const NOT_FINITE: u32 = 1 << 7;

/// From normalised device coordinates to sub-pixels.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub centre: [f32; 2],
    pub scale: [f32; 2],
    /// The guard band's edge in normalised device coordinates.
    pub guard: [f32; 2],
}

impl Viewport {
    pub fn new(rect: Rect) -> Self {
        let [half_width, half_height] = [rect.width, rect.height].map(|extent| extent as f32 / 2.0);
        let subpixels = |pixels: f32| pixels * SUBPIXELS as f32;
        Self {
            centre: [rect.x as f32 + half_width, rect.y as f32 + half_height].map(subpixels),
            scale: [half_width, -half_height].map(subpixels),
            guard: [half_width, half_height].map(|half| 1.0 + GUARD_BAND / half),
        }
    }
}

/// A vertex on the screen. It means nothing for one that needs clipping.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Projected {
    pub corner: Corner,
    pub depth: f32,
    pub inverse_w: f32,
}

/// The vertices of one packet, numbered from 0.
#[derive(Default)]
pub struct Vertices {
    /// Its `ids` are padded to whole vectors.
    pub(super) numbering: Numbering,
    /// Clip-space x, y, z and w.
    pub(super) position: [Vec<u32>; 4],
    pub(super) projected: Vec<Projected>,
    pub(super) outcodes: Vec<u32>,
    scalars: Vec<u32>,
}

impl Vertices {
    /// Replaces `kept` with the slots of each batch.
    #[inline(never)]
    pub fn shade<S: Simd>(
        &mut self,
        simd: S,
        stack: &Stack,
        indices: &[u32],
        machine: &mut Machine,
        kept: &mut Vec<Register>,
    ) -> Result<(), Runaway> {
        kernel!(simd, {
            let (count, viewport) = (self.number(indices), Viewport::new(stack.base().draw.viewport));
            kept.resize(count.div_ceil(LANES) * stack.slots(), Register::ZERO);
            let mut scalars = std::mem::take(&mut self.scalars);
            for (number, layer @ Layer { plan, .. }) in stack.layers.iter().enumerate() {
                if number > 0 && layer.own_slots.is_empty() {
                    continue;
                }
                let code = &plan.shader.vertex.code;
                code.prologue.evaluate(plan.context.frame.uniforms_of(&plan.draw.vertex), &mut scalars);
                let environment = plan.context.environment(&plan.draw.vertex, &scalars);
                machine.reserve(code);
                let source = |input: &Input| match *input {
                    Input::Attribute(attribute, component) => {
                        Some((plan.draw.geometry.attribute(attribute), component))
                    }
                    _ => None,
                };
                let sources: Vec<_> = plan.shader.vertex.inputs.iter().map(source).collect();
                for first in (0..count).step_by(LANES) {
                    let lanes = LANES.min(count - first);
                    let ids = &self.numbering.ids[first..first + lanes.next_multiple_of(WIDTH)];
                    for (register, &source) in machine.file(&[]).registers.iter_mut().zip(&sources) {
                        fetch(simd, source, ids, register);
                    }
                    machine.run(simd, code, &environment, first_lanes(lanes))?;
                    let file = machine.file(&scalars);
                    let (position, varyings) = code.outputs.split_at(4);
                    for chunk in 0..if number == 0 { lanes.div_ceil(WIDTH) } else { 0 } {
                        self.project(simd, &viewport, &file, position, first + chunk * WIDTH);
                    }
                    let slots = &mut kept[first / LANES * stack.slots()..];
                    for (input, &varying) in layer.inputs.iter().zip(varyings) {
                        if layer.own_slots.contains(&input.slot) {
                            file.copy(simd, varying, &mut slots[input.slot as usize]);
                        }
                    }
                }
            }
            self.scalars = scalars;
            Ok(())
        })
    }

    /// Chooses the vertices to shade, and gives their count.
    #[inline(always)]
    fn number(&mut self, indices: &[u32]) -> usize {
        self.numbering.share(indices);
        let ids = &mut self.numbering.ids;
        let (count, padded) = (ids.len(), ids.len().next_multiple_of(WIDTH));
        ids.resize(padded, ids[count - 1]);
        self.projected.resize(padded, Projected::zeroed());
        for list in self.position.iter_mut().chain([&mut self.outcodes]) {
            list.resize(padded, 0);
        }
        count
    }

    /// Records where a chunk of vertices lies.
    #[inline(always)]
    fn project<S: Simd>(&mut self, simd: S, viewport: &Viewport, file: &File, operands: &[Operand], first: usize) {
        let mut position = [Floats::splat(simd, 0.0); 4];
        let mut finite = Mask::splat(simd, true);
        for ((value, &operand), list) in position.iter_mut().zip(operands).zip(&mut self.position) {
            *value = file.floats(simd, operand, first % LANES / WIDTH);
            finite &= value.is_finite();
            store(value.to_bits(), &mut list[first..]);
        }
        let [x, y, z, w] = position;
        let inverse_w = w.recip();
        let mut safe = z.simd_ge(0.0) & z.simd_le(w) & w.simd_ge(f32::MIN_POSITIVE);
        let mut corner = [Words::splat(simd, 0); 2];
        for (axis, snapped) in corner.iter_mut().enumerate() {
            let normalised = position[axis] * inverse_w;
            safe &= normalised.abs().simd_le(viewport.guard[axis]);
            *snapped = ((normalised * viewport.scale[axis]).round_to_int() + viewport.centre[axis] as i32).to_bits();
        }
        let conditions =
            [x.simd_lt(-w), x.simd_gt(w), y.simd_lt(-w), y.simd_gt(w), z.simd_lt(0.0), z.simd_gt(w), !safe, !finite];
        let mut outcodes = Words::splat(simd, 0);
        for (bit, condition) in conditions.iter().enumerate() {
            outcodes = condition.select(outcodes | 1_u32 << bit, outcodes);
        }
        store(outcodes, &mut self.outcodes[first..]);
        let (even, odd) = (corner[0].interleave((z / w).to_bits()), corner[1].interleave(inverse_w.to_bits()));
        let ([a, b], [c, d]) = (even[0].interleave(odd[0]), even[1].interleave(odd[1]));
        let projected: &mut [Chunk] = bytemuck::cast_slice_mut(&mut self.projected[first..first + WIDTH]);
        for (quarter, vertices) in projected.iter_mut().zip([a, b, c, d]) {
            store(vertices, quarter);
        }
    }
}

/// Reads one component of an attribute, or else the vertices' numbers.
#[inline(always)]
pub fn fetch<S: Simd>(simd: S, source: Option<(AttributeData, u8)>, ids: &[u32], register: &mut Register) {
    match source {
        None => register.0[..ids.len()].copy_from_slice(ids),
        Some((AttributeData::Constant(value), component)) => register.0.fill(value[usize::from(component)].to_bits()),
        Some((AttributeData::PerVertex(values), component)) => {
            for (chunk, ids) in ids.chunks_exact(WIDTH).enumerate() {
                register.store(chunk, fetch_chunk(values, load(simd, ids), component));
            }
        }
    }
}

#[inline(always)]
fn fetch_chunk<S: Simd>(values: &[[f32; 4]], ids: Words<S>, component: u8) -> Words<S> {
    let (simd, words): (_, &[u32]) = (ids.simd, bytemuck::cast_slice(values));
    let consecutive = ids.simd_eq(lane_numbers(simd).to_bits() + ids.lane(0)).all_true();
    match words.get(4 * ids.lane(0) as usize + usize::from(component)..).and_then(<[u32]>::first_chunk::<{ 4 * WIDTH }>)
    {
        Some(run) if consecutive => {
            let [front, _] = load(simd, run).deinterleave(load(simd, &run[WIDTH..]));
            let [back, _] = load(simd, &run[2 * WIDTH..]).deinterleave(load(simd, &run[3 * WIDTH..]));
            front.deinterleave(back)[0]
        }
        _ => gather(words, (ids << 2 | u32::from(component)).cast_signed()),
    }
}
