//! The instructions that go from memory to memory: sines, rare operations, and indexing.

use litlab_ir::{BinaryOp, Derivative, UnaryOp, eval};

use super::{CHUNKS, File, LANES, Lanes, Operand, Register, active_chunks};
use crate::simd::*;

/// The lanes of a polynomial that are skipped together. Several vectors at once hide its latency.
const GROUP: usize = 32;

#[inline(never)]
pub fn unary<S: Simd>(simd: S, op: UnaryOp, file: &mut File, [to, a]: [Operand; 2], active: Lanes) {
    kernel!(simd, {
        macro_rules! apply {
            ($op:expr) => {
                map(
                    simd,
                    file,
                    [to, a, a],
                    active,
                    #[inline(always)]
                    |a, _| eval::unary($op, a),
                )
            };
        }
        match op {
            UnaryOp::Sin => apply!(UnaryOp::Sin),
            UnaryOp::Cos => apply!(UnaryOp::Cos),
            UnaryOp::UnsignedToFloat => apply!(UnaryOp::UnsignedToFloat),
            _ => one_by_one(file, [to, a, a], active, &|a, _| eval::unary(op, a)),
        }
    });
}

#[inline(never)]
pub fn binary<S: Simd>(simd: S, op: BinaryOp, file: &mut File, operands: [Operand; 3], active: Lanes) {
    kernel!(simd, {
        macro_rules! apply {
            ($op:expr) => {
                map(
                    simd,
                    file,
                    operands,
                    active,
                    #[inline(always)]
                    |a, b| eval::binary($op, a, b),
                )
            };
        }
        match op {
            BinaryOp::ShiftLeft => apply!(BinaryOp::ShiftLeft),
            BinaryOp::UnsignedShiftRight => apply!(BinaryOp::UnsignedShiftRight),
            BinaryOp::SignedShiftRight => apply!(BinaryOp::SignedShiftRight),
            BinaryOp::UnsignedLess => apply!(BinaryOp::UnsignedLess),
            _ => one_by_one(file, operands, active, &|a, b| eval::binary(op, a, b)),
        }
    });
}

/// A loop that the compiler vectorises.
#[inline(always)]
fn map<S: Simd>(simd: S, file: &mut File, [to, a, b]: [Operand; 3], active: Lanes, op: impl Fn(u32, u32) -> u32) {
    for start in (0..LANES).step_by(GROUP) {
        if (active >> start) & super::first_lanes(GROUP) == 0 {
            continue;
        }
        let (mut left, mut right) = ([0; GROUP], [0; GROUP]);
        for at in (0..GROUP).step_by(WIDTH) {
            store(file.read(simd, a, (start + at) / WIDTH), &mut left[at..]);
            store(file.read(simd, b, (start + at) / WIDTH), &mut right[at..]);
        }
        let results = &mut file.registers[to.register()].0[start..start + GROUP];
        for lane in 0..GROUP {
            results[lane] = op(left[lane], right[lane]);
        }
    }
}

#[inline(never)]
fn one_by_one(file: &mut File, [to, a, b]: [Operand; 3], active: Lanes, op: &dyn Fn(u32, u32) -> u32) {
    for (chunk, _) in active_chunks(active) {
        for lane in chunk * WIDTH..(chunk + 1) * WIDTH {
            file.registers[to.register()].0[lane] = op(file.lane(a, lane), file.lane(b, lane));
        }
    }
}

#[inline(always)]
pub fn derivative<S: Simd>(simd: S, derivative: Derivative, file: &mut File, [to, a]: [Operand; 2], active: Lanes) {
    for (chunk, _) in active_chunks(active) {
        file.write(to, chunk, quad_difference(file.floats(simd, a, chunk), derivative).to_bits());
    }
}

#[inline(always)]
pub fn is_zero<S: Simd>(simd: S, file: &File, a: Operand, lanes: Lanes) -> bool {
    for (chunk, lanes) in active_chunks(lanes) {
        if !file.floats(simd, a, chunk).simd_eq(0.0).bits() & lanes != 0 {
            return false;
        }
    }
    true
}

/// The index, if all lanes have the same one, as they do for a loop's counter.
#[inline(always)]
fn shared<S: Simd>(indices: Words<S>) -> Option<usize> {
    indices.simd_eq(indices.lane(0)).all_true().then_some(indices.lane(0) as usize)
}

#[inline(never)]
pub fn uniforms_at<S: Simd>(
    simd: S,
    words: &[u32],
    file: &mut File,
    (to, index): (&[(Operand, u32)], Operand),
    active: Lanes,
) {
    kernel!(simd, {
        let word = |index: u32, distance: u32| words.get(index.wrapping_add(distance) as usize).copied().unwrap_or(0);
        let (first, mut scattered) = (file.lane(index, active.trailing_zeros() as usize), 0_u8);
        for (chunk, _) in active_chunks(active) {
            scattered |= u8::from(!file.read(simd, index, chunk).simd_eq(first).all_true()) << chunk;
        }
        for &(to, distance) in to {
            let (register, words) = (&mut file.registers[to.register()], Words::splat(simd, word(first, distance)));
            (0..CHUNKS).for_each(|chunk| register.store(chunk, words));
        }
        for chunk in set_bits(scattered) {
            let indices = file.read(simd, index, chunk);
            let differing = !indices.simd_eq(first);
            // Lanes that differ mostly have two indices between them, such as those of two cascades.
            let second = indices.lane(differing.bits().trailing_zeros() as usize % WIDTH);
            let has_two = (!differing | indices.simd_eq(second)).all_true();
            for &(to, distance) in to {
                let (register, places) = (&mut file.registers[to.register()], indices + distance);
                let found = if has_two || words.is_empty() {
                    differing.select(Words::splat(simd, word(second, distance)), register.load(simd, chunk))
                } else {
                    places
                        .simd_lt(words.len() as u32)
                        .select(gather(words, places.cast_signed()), Words::splat(simd, 0))
                };
                register.store(chunk, found);
            }
        }
    })
}

#[inline(always)]
pub fn load_element<S: Simd>(simd: S, array: &[Register], file: &mut File, [to, index]: [Operand; 2], active: Lanes) {
    for (chunk, _) in active_chunks(active) {
        let indices = file.read(simd, index, chunk);
        let zero = Words::splat(simd, 0);
        let values = match shared(indices) {
            Some(index) if index < array.len() => array[index].load(simd, chunk),
            None if !array.is_empty() => {
                let places = indices.cast_signed() * LANES as i32 + lane_numbers(simd) + (chunk * WIDTH) as i32;
                indices.simd_lt(array.len() as u32).select(gather(bytemuck::cast_slice(array), places), zero)
            }
            _ => zero,
        };
        file.write(to, chunk, values);
    }
}

#[inline(always)]
pub fn store_element<S: Simd>(simd: S, array: &mut [Register], file: &File, operands: [Operand; 2], active: Lanes) {
    for (chunk, lanes) in active_chunks(active) {
        let (indices, values) = (file.read(simd, operands[0], chunk), file.read(simd, operands[1], chunk));
        if let Some(index) = shared(indices) {
            if let Some(element) = array.get_mut(index) {
                element.store(chunk, Mask::from_bits(simd, lanes).select(values, element.load(simd, chunk)));
            }
            continue;
        }
        for lane in set_bits(lanes) {
            if let Some(element) = array.get_mut(indices.lane(lane) as usize) {
                element.0[chunk * WIDTH + lane] = values.lane(lane);
            }
        }
    }
}
