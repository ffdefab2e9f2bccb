//! Runs chains of steps on an accumulator that stays in eight of the processor's own vector registers.
//!
//! Storing each intermediate result would cost more than computing it. Where eight vectors hold fewer lanes than a
//! batch, a chain runs once for each window of that many lanes, and skips windows with no active lane.

use super::code::{Op, Step};
use super::{File, LANES, Lanes, Register};
use crate::simd::*;

const VECTORS: usize = 8;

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
            let width = VECTORS * S::u32s::LEN;
            let mut passed = 0;
            for start in (0..LANES / width).map(|window| window * width) {
                let active = (activity.active >> start) & super::first_lanes(width);
                if active != 0 {
                    let activity = Activity { active, ..activity };
                    passed |= run_window(simd, steps, file.registers, file.scalars, start, activity) << start;
                }
            }
            passed
        },
    )
}

#[inline(always)]
fn load_window<S: Simd>(simd: S, register: &Register, start: usize) -> [S::u32s; VECTORS] {
    let mut vectors = [S::u32s::splat(simd, 0); VECTORS];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = S::u32s::from_slice(simd, &register.0[start + i * S::u32s::LEN..][..S::u32s::LEN]);
    }
    vectors
}

#[inline(always)]
fn store_window<S: Simd>(vectors: &[S::u32s; VECTORS], register: &mut Register, start: usize) {
    for (i, vector) in vectors.iter().enumerate() {
        vector.store_slice(&mut register.0[start + i * S::u32s::LEN..][..S::u32s::LEN]);
    }
}

/// [`litlab_ir::eval`]'s minimum, which prefers a number to a NaN.
#[inline(always)]
fn min<S: Simd>(x: S::f32s, y: S::f32s) -> S::f32s {
    y.is_nan().select(x, x.simd_lt(y).select(x, y))
}

#[inline(always)]
fn max<S: Simd>(x: S::f32s, y: S::f32s) -> S::f32s {
    y.is_nan().select(x, x.simd_gt(y).select(x, y))
}

#[inline(always)]
fn run_window<S: Simd>(
    simd: S,
    steps: &[Step],
    registers: &mut [Register],
    scalars: &[u32],
    start: usize,
    activity: Activity,
) -> Lanes {
    let (zeros, ones) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, u32::MAX));
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    let mut acc = [zeros; VECTORS];
    let mut passed = 0;

    // The body is expanded for each kind of operand, so that loads fold into the arithmetic.
    macro_rules! with {
        ($name:ident = $operand:expr => $body:expr) => {
            match registers.get($operand.register()) {
                Some(register) => {
                    let $name = load_window(simd, register, start);
                    $body
                }
                None => {
                    let $name = [S::u32s::splat(simd, scalars[$operand.scalar()]); VECTORS];
                    $body
                }
            }
        };
    }
    // Replaces each vector of the accumulator, seen as the given type, with an expression of it and of other windows.
    macro_rules! each {
        ($ty:ident: $x:ident $(, $other:ident)* => $value:expr) => {
            for i in 0..VECTORS {
                let $x: S::$ty = acc[i].bitcast();
                $(let $other: S::$ty = $other[i].bitcast();)*
                acc[i] = $value.bitcast();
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
            ($x:ident, $a:ident, $b:ident => $value:expr) => {{
                let $a = load_window(simd, &registers[step.a.register()], start);
                with!($b = step.b => each!(f32s: $x, $a, $b => $value))
            }};
        }

        if step.load != super::Operand::NONE {
            with!(loaded = step.load => acc = loaded);
        }
        match step.op {
            Op::Keep => {}
            Op::Neg => each!(f32s: x => -x),
            Op::Abs => each!(f32s: x => x.abs()),
            Op::Saturate => each!(f32s: x => min::<S>(max::<S>(x, zero), one)),
            Op::Floor => each!(f32s: x => x.floor()),
            Op::Ceil => each!(f32s: x => x.ceil()),
            Op::Trunc => each!(f32s: x => x.trunc()),
            Op::Round => each!(f32s: x => x.round_ties_even()),
            Op::Sqrt => each!(f32s: x => x.sqrt()),
            Op::InverseSqrt => each!(f32s: x => one / x.sqrt()),
            Op::Square => each!(f32s: x => x * x),
            Op::FloatToSigned => each!(f32s: x => x.to_int_precise::<S::i32s>()),
            Op::SignedToFloat => each!(i32s: x => x.to_float::<S::f32s>()),
            Op::Not => each!(u32s: x => !x),
            Op::Add => binary!(f32s: x, y => x + y),
            Op::Sub => binary!(f32s: x, y => x - y),
            Op::SubSwapped => binary!(f32s: x, y => y - x),
            Op::Mul => binary!(f32s: x, y => x * y),
            Op::Div => binary!(f32s: x, y => x / y),
            Op::DivSwapped => binary!(f32s: x, y => y / x),
            Op::Min => binary!(f32s: x, y => min::<S>(x, y)),
            Op::MinSwapped => binary!(f32s: x, y => min::<S>(y, x)),
            Op::Max => binary!(f32s: x, y => max::<S>(x, y)),
            Op::MaxSwapped => binary!(f32s: x, y => max::<S>(y, x)),
            Op::Less => compare!(f32s: x, y => x.simd_lt(y)),
            Op::LessSwapped => compare!(f32s: x, y => y.simd_lt(x)),
            Op::LessEqual => compare!(f32s: x, y => x.simd_le(y)),
            Op::LessEqualSwapped => compare!(f32s: x, y => y.simd_le(x)),
            Op::Equal => compare!(f32s: x, y => x.simd_eq(y)),
            Op::NotEqual => compare!(f32s: x, y => !x.simd_eq(y)),
            Op::IntAdd => binary!(u32s: x, y => x + y),
            Op::IntSub => binary!(u32s: x, y => x - y),
            Op::IntMul => binary!(u32s: x, y => x * y),
            Op::And => binary!(u32s: x, y => x & y),
            Op::Or => binary!(u32s: x, y => x | y),
            Op::Xor => binary!(u32s: x, y => x ^ y),
            Op::ShiftLeft => binary!(u32s: x, y => x << (y & 31)),
            Op::UnsignedShiftRight => binary!(u32s: x, y => x >> (y & 31)),
            Op::IntEqual => compare!(u32s: x, y => x.simd_eq(y)),
            Op::SignedLess => compare!(i32s: x, y => x.simd_lt(y)),
            Op::SignedLessSwapped => compare!(i32s: x, y => y.simd_lt(x)),
            Op::AddProduct => product!(x, a, b => x + a * b),
            Op::SubProduct => product!(x, a, b => x - a * b),
            Op::Select => with!(a = step.a => with!(b = step.b => each!(u32s: x, a, b => x.simd_eq(0).select(b, a)))),
            Op::Assign => assign(simd, &acc, step, registers, start, activity),
            Op::Test => {
                passed = 0;
                for (i, x) in acc.iter().enumerate() {
                    passed |= Lanes::from(x.simd_ne(0).to_bitmask()) << (i * S::u32s::LEN);
                }
            }
        }
        if let Some(register) = registers.get_mut(step.store.register()) {
            store_window::<S>(&acc, register, start);
        }
    }
    passed
}

#[inline(always)]
fn assign<S: Simd>(
    simd: S,
    values: &[S::u32s; VECTORS],
    step: &Step,
    registers: &mut [Register],
    start: usize,
    activity: Activity,
) {
    let variable = step.a.register();
    if step.b.register() < registers.len() {
        let old = load_window(simd, &registers[variable], start);
        store_window::<S>(&old, &mut registers[step.b.register()], start);
    }
    if !activity.diverged {
        return store_window::<S>(values, &mut registers[variable], start);
    }
    let mut merged = load_window(simd, &registers[variable], start);
    for (i, merged) in merged.iter_mut().enumerate() {
        let active = S::mask32s::from_bitmask(simd, (activity.active >> (i * S::u32s::LEN)) as u64);
        *merged = active.select(values[i], *merged);
    }
    store_window::<S>(&merged, &mut registers[variable], start);
}
