//! The short way for a texture of one row, such as the falloff that every point and spot light reads.
//!
//! Neighbouring pixels read neighbouring texels, so sixteen of those are decoded at once and serve many lanes.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::{clamped_position, consecutive};
use super::mix::mix;
use super::view::View;
use super::{Chunks, FRACTION_BITS, FRACTION_ONE, fraction};
use crate::format::Format;
use crate::shader::{File, Operand, SampleInstr, SampleLevel};
use crate::simd::*;

#[inline(always)]
pub fn serves(instr: &SampleInstr, view: &View) -> bool {
    let is_row =
        view.size[0] >= WIDTH as i32 && view.size[1] == 1 && view.dimension == Dimension::D2 && view.levels == 1;
    is_row
        && view.base.format == Format::Half
        && !view.base.is_tiled()
        && view.sampler.filter != Filter::Point
        && view.sampler.wrap[0] == Wrap::Clamp
        && instr.offset == [0; 3]
        && instr.reference.is_none()
        && !matches!(instr.level, SampleLevel::Fetch(_) | SampleLevel::Gather(_))
}

/// Gives the chunks that are left, since their lanes lie too far apart.
#[inline(never)]
pub fn sample<S: Simd>(simd: S, instr: &SampleInstr, view: &View, file: &mut File, chunks: Chunks) -> Chunks {
    kernel!(simd, {
        let (size, mut left) = (view.size[0], 0);
        let Some(&coordinates) = file.registers.get(instr.coordinates[0].register()) else { return chunks };
        for (channel, to) in instr.to.iter().enumerate().filter(|(_, to)| **to != Operand::NONE) {
            let to = &mut file.registers[to.register()];
            let (mut start, mut texels) = (Ints::splat(simd, i32::MIN / 2), Floats::splat(simd, 0.0));
            for chunk in set_bits(chunks) {
                let position = clamped_position(coordinates.floats(simd, chunk), size);
                if !fits(position - start) {
                    let first =
                        ((position.lane(WIDTH / 2) >> FRACTION_BITS) - WIDTH as i32 / 2).clamp(0, size - WIDTH as i32);
                    let [front, back] = [2 * first as usize, 2 * first as usize + WIDTH];
                    let [low, high] =
                        consecutive(simd, &view.base, front).deinterleave(consecutive(simd, &view.base, back));
                    [texels] = Format::Half.decode(simd, &[if channel < 2 { low } else { high }], channel);
                    start = Ints::splat(simd, first * FRACTION_ONE);
                    left |= u8::from(!fits(position - start)) << chunk;
                }
                let place = (position - start).to_bits() >> FRACTION_BITS;
                to.store(chunk, mix(texels.permute(place), texels.permute(place + 1), fraction(position)));
            }
        }
        left
    })
}

/// Whether sixteen texels have all that matter. The one after a position has no weight if that is a whole number.
#[inline(always)]
fn fits<S: Simd>(positions: Ints<S>) -> bool {
    positions.to_bits().simd_le((WIDTH as u32 - 1) << FRACTION_BITS).all_true()
}
