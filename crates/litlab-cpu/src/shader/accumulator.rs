//! Runs chains of steps on an accumulator that stays in eight of the processor's own vector registers.
//!
//! Storing each intermediate result would cost more than computing it. Where eight vectors hold fewer lanes than a
//! batch, a chain runs once for each window of that many lanes, and skips windows with no active lane.

use super::code::{Op, Step};
use super::{CHUNKS, File, Lanes, Register};
use crate::simd::*;

/// Only the first [`Simd::RESIDENT`] are used.
type Window<S> = [Words<S>; CHUNKS];

/// The lanes that a chain works on.
#[derive(Clone, Copy)]
pub struct Activity {
    pub active: Lanes,
    /// Whether some lane of the batch is inactive, so that its variables must be left alone.
    pub diverged: bool,
}

/// Gives the lanes that passed the chain's last [`Op::Test`].
#[inline(never)]
pub fn run<S: Simd>(simd: S, steps: &[Step], file: &mut File, activity: Activity) -> Lanes {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut passed = 0;
            for start in (0..CHUNKS / S::RESIDENT).map(|window| window * S::RESIDENT) {
                let active = (activity.active >> (start * WIDTH)) & super::first_lanes(S::RESIDENT * WIDTH);
                if active != 0 {
                    let activity = Activity { active, ..activity };
                    passed |= run_window(simd, steps, file.registers, file.scalars, start, activity) << (start * WIDTH);
                }
            }
            passed
        },
    )
}

#[inline(always)]
fn load_window<S: Simd>(simd: S, register: &Register, start: usize) -> Window<S> {
    let mut vectors = [Words::splat(simd, 0); CHUNKS];
    for (i, vector) in vectors[..S::RESIDENT].iter_mut().enumerate() {
        *vector = load(simd, &register.0[(start + i) * WIDTH..]);
    }
    vectors
}

#[inline(always)]
fn store_window<S: Simd>(vectors: &Window<S>, register: &mut Register, start: usize) {
    for (i, &vector) in vectors[..S::RESIDENT].iter().enumerate() {
        store(vector, &mut register.0[(start + i) * WIDTH..]);
    }
}

/// [`litlab_ir::eval`]'s minimum, which prefers a number to a NaN.
#[inline(always)]
fn min<S: Simd>(x: Floats<S>, y: Floats<S>) -> Floats<S> {
    y.is_nan().select(x, x.min(y))
}

#[inline(always)]
fn max<S: Simd>(x: Floats<S>, y: Floats<S>) -> Floats<S> {
    y.is_nan().select(x, x.max(y))
}

/// Saturates, and NaN becomes 0.
#[inline(always)]
fn float_to_signed<S: Simd>(x: Floats<S>) -> Ints<S> {
    let limit = -(i32::MIN as f32);
    let fitting = x.simd_lt(limit).select(x.max(-limit).to_int(), Ints::splat(x.simd, 0));
    x.simd_ge(limit).select(Ints::splat(x.simd, i32::MAX), fitting)
}

/// `start` is the window's first chunk.
#[inline(always)]
fn run_window<S: Simd>(
    simd: S,
    steps: &[Step],
    registers: &mut [Register],
    scalars: &[u32],
    start: usize,
    activity: Activity,
) -> Lanes {
    let (zeros, ones) = (Words::splat(simd, 0), Words::splat(simd, u32::MAX));
    let is_number =
        |operand: super::Operand| scalars.get(operand.scalar()).is_some_and(|&bits| !f32::from_bits(bits).is_nan());
    let mut acc = [zeros; CHUNKS];
    let mut passed = 0;

    macro_rules! register {
        ($operand:expr) => {
            load_window(simd, &registers[$operand.register()], start)
        };
    }
    macro_rules! scalar {
        ($operand:expr) => {
            [Words::splat(simd, scalars[$operand.scalar()]); CHUNKS]
        };
    }
    // The body is expanded for each kind of operand, so that loads fold into the arithmetic.
    macro_rules! with {
        ($name:ident = $operand:expr => $body:expr) => {
            match registers.get($operand.register()) {
                Some(register) => {
                    let $name = load_window(simd, register, start);
                    $body
                }
                None => {
                    let $name = scalar!($operand);
                    $body
                }
            }
        };
    }
    // Replaces each vector of the accumulator, seen as the given type, with an expression of it and of other windows.
    macro_rules! each {
        ($ty:ident: $x:ident $(, $other:ident)* => $value:expr) => {
            for i in 0..S::RESIDENT {
                let $x: Vector<S, $ty> = acc[i].bitcast();
                $(let $other: Vector<S, $ty> = $other[i].bitcast();)*
                acc[i] = $value.to_bits();
            }
        };
    }

    for step in steps {
        macro_rules! binary {
            ($ty:ident: $x:ident, $y:ident => $value:expr) => { with!($y = step.a => each!($ty: $x, $y => $value)) };
        }
        macro_rules! compare {
            ($ty:ident: $x:ident, $y:ident => $mask:expr) => { binary!($ty: $x, $y => $mask.select(ones, zeros)) };
        }
        macro_rules! product {
            ($x:ident, $a:ident, $b:ident = $window:expr => $value:expr) => {{
                let ($a, $b) = (register!(step.a), $window);
                each!(f32: $x, $a, $b => $value)
            }};
        }

        if step.load != super::Operand::NONE {
            with!(loaded = step.load => acc = loaded);
        }
        match step.op {
            Op::Keep => {}
            Op::Neg => each!(f32: x => -x),
            Op::Abs => each!(f32: x => x.abs()),
            Op::Saturate => each!(f32: x => saturate(x)),
            Op::Floor => each!(f32: x => x.floor()),
            Op::Ceil => each!(f32: x => x.ceil()),
            Op::Trunc => each!(f32: x => x.trunc()),
            Op::Round => each!(f32: x => x.round_ties_even()),
            Op::Sqrt => each!(f32: x => x.sqrt()),
            Op::InverseSqrt => each!(f32: x => x.inverse_sqrt()),
            Op::Square => each!(f32: x => x * x),
            Op::FloatToSigned => each!(f32: x => float_to_signed(x)),
            Op::SignedToFloat => each!(i32: x => x.to_float()),
            Op::Not => each!(u32: x => !x),
            Op::Add => binary!(f32: x, y => x + y),
            Op::Sub => binary!(f32: x, y => x - y),
            Op::SubSwapped => binary!(f32: x, y => y - x),
            Op::Mul => binary!(f32: x, y => x * y),
            Op::Div => binary!(f32: x, y => x / y),
            Op::DivSwapped => binary!(f32: x, y => y / x),
            Op::Min if is_number(step.a) => each!(f32: x => x.min(f32::from_bits(scalars[step.a.scalar()]))),
            Op::Max if is_number(step.a) => each!(f32: x => x.max(f32::from_bits(scalars[step.a.scalar()]))),
            Op::Min => binary!(f32: x, y => min(x, y)),
            Op::MinSwapped => binary!(f32: x, y => min(y, x)),
            Op::Max => binary!(f32: x, y => max(x, y)),
            Op::MaxSwapped => binary!(f32: x, y => max(y, x)),
            Op::Less => compare!(f32: x, y => x.simd_lt(y)),
            Op::LessSwapped => compare!(f32: x, y => y.simd_lt(x)),
            Op::LessEqual => compare!(f32: x, y => x.simd_le(y)),
            Op::LessEqualSwapped => compare!(f32: x, y => y.simd_le(x)),
            Op::Equal => compare!(f32: x, y => x.simd_eq(y)),
            Op::NotEqual => compare!(f32: x, y => !x.simd_eq(y)),
            Op::IntAdd => binary!(u32: x, y => x + y),
            Op::IntSub => binary!(u32: x, y => x - y),
            Op::IntMul => binary!(u32: x, y => x * y),
            Op::And => binary!(u32: x, y => x & y),
            Op::Or => binary!(u32: x, y => x | y),
            Op::Xor => binary!(u32: x, y => x ^ y),
            Op::ShiftLeft => each!(u32: x => x << (scalars[step.a.scalar()] & 31)),
            Op::SignedShiftRight => each!(i32: x => x >> (scalars[step.a.scalar()] & 31)),
            Op::UnsignedShiftRight => each!(u32: x => x >> (scalars[step.a.scalar()] & 31)),
            Op::IntEqual => compare!(u32: x, y => x.simd_eq(y)),
            Op::SignedLess => compare!(i32: x, y => x.simd_lt(y)),
            Op::SignedLessSwapped => compare!(i32: x, y => y.simd_lt(x)),
            Op::AddProduct => product!(x, a, b = register!(step.b) => x + a * b),
            Op::SubProduct => product!(x, a, b = register!(step.b) => x - a * b),
            Op::AddScaled => product!(x, a, b = scalar!(step.b) => x + a * b),
            Op::SubScaled => product!(x, a, b = scalar!(step.b) => x - a * b),
            Op::Select => with!(a = step.a => with!(b = step.b => each!(u32: x, a, b => x.simd_eq(0).select(b, a)))),
            Op::Assign => assign(simd, &acc, step, registers, start, activity),
            Op::Test => {
                passed = 0;
                for (i, x) in acc[..S::RESIDENT].iter().enumerate() {
                    passed |= Lanes::from(!x.simd_eq(0).bits()) << (i * WIDTH);
                }
            }
        }
        if let Some(register) = registers.get_mut(step.store.register()) {
            store_window(&acc, register, start);
        }
    }
    passed
}

#[inline(always)]
fn assign<S: Simd>(
    simd: S,
    values: &Window<S>,
    step: &Step,
    registers: &mut [Register],
    start: usize,
    activity: Activity,
) {
    let variable = step.a.register();
    if step.b.register() < registers.len() {
        let old = load_window(simd, &registers[variable], start);
        store_window(&old, &mut registers[step.b.register()], start);
    }
    if !activity.diverged {
        return store_window(values, &mut registers[variable], start);
    }
    let mut merged = load_window(simd, &registers[variable], start);
    for (i, merged) in merged[..S::RESIDENT].iter_mut().enumerate() {
        let active = Mask::from_bits(simd, (activity.active >> (i * WIDTH)) as u16);
        *merged = active.select(values[i], *merged);
    }
    store_window(&merged, &mut registers[variable], start);
}
