//! Runs chains of steps on an accumulator that stays in the processor's own vector registers.
//!
//! Storing each intermediate result would cost more than computing it. Those registers hold fewer lanes than a batch,
//! so a chain runs once for each window of that many lanes, and skips windows with no active lane.
//!
//! This serves where there is no machine code, and so is compiled only for a processor's baseline.

use std::hint::black_box;

use litlab_ir::math;

use super::code::{Op, Operand, Step};
use super::{Activity, File, LANES, Lanes, first_lanes};
use crate::simd::*;

/// How many vectors can stay in the processor's registers, with as many left for working on them.
const RESIDENT: usize = if cfg!(target_arch = "x86_64") { 2 } else { 4 };

type Window<S> = [Words<S>; RESIDENT];

/// A register's words from the window's first lane on, which may run into the next register.
type Shifted = [u32; LANES];

/// The file must end with a spare register.
#[inline(never)]
pub fn run<S: Simd>(simd: S, steps: &[Step], file: &mut File, lanes: &mut Activity) {
    let (width, words) = (RESIDENT * WIDTH, bytemuck::cast_slice_mut::<_, u32>(file.registers));
    let (entering, mut passed) = (std::mem::take(&mut lanes.active), 0);
    for start in (0..LANES / width).map(|window| window * width) {
        let part = |lanes: Lanes| lanes >> start & first_lanes(width);
        let mut window = Activity { present: part(lanes.present), active: part(entering), passed: part(lanes.passed) };
        if window.active != 0 {
            run_window(simd, steps, words[start..].as_chunks_mut().0, file.scalars, &mut window);
            lanes.active |= window.active << start;
            passed |= window.passed << start;
        }
    }
    lanes.passed = passed;
}

#[inline(always)]
fn load_window<S: Simd>(simd: S, register: &Shifted) -> Window<S> {
    let mut vectors = [Words::splat(simd, 0); RESIDENT];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = load(simd, &register[i * WIDTH..]);
    }
    vectors
}

#[inline(always)]
fn store_window<S: Simd>(vectors: &Window<S>, register: &mut Shifted) {
    for (i, &vector) in vectors.iter().enumerate() {
        store(vector, &mut register[i * WIDTH..]);
    }
}

/// The lanes of a window of booleans that are true.
#[inline(always)]
fn true_lanes<S: Simd>(booleans: &Window<S>) -> Lanes {
    let mut lanes = 0;
    for (i, boolean) in booleans.iter().enumerate() {
        lanes |= Lanes::from(boolean.cast_signed().simd_lt(0).bits()) << (i * WIDTH);
    }
    lanes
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

/// A loop that the compiler vectorises.
#[inline(always)]
fn map<S: Simd>(x: Floats<S>, function: impl Fn(f32) -> f32) -> Floats<S> {
    let mut lanes = x.to_array();
    for lane in &mut lanes {
        *lane = function(*lane);
    }
    Floats::load_array(x.simd, lanes)
}

#[inline(always)]
fn run_window<S: Simd>(simd: S, steps: &[Step], registers: &mut [Shifted], scalars: &[u32], lanes: &mut Activity) {
    let (zeros, ones) = (Words::splat(simd, 0), Words::splat(simd, u32::MAX));
    let is_number =
        |operand: Operand| scalars.get(operand.scalar()).is_some_and(|&bits| !f32::from_bits(bits).is_nan());
    let mut acc = [zeros; RESIDENT];

    // Hiding how an address was made keeps x86 from indexing, which doubles the cost of arithmetic on memory.
    macro_rules! register {
        ($operand:expr) => {
            load_window(simd, black_box(&registers[$operand.register()]))
        };
    }
    macro_rules! scalar {
        ($operand:expr) => {
            [Words::splat(simd, scalars[$operand.scalar()]); RESIDENT]
        };
    }
    // The body is expanded for each kind of operand, so that loads fold into the arithmetic.
    macro_rules! with {
        ($name:ident = $operand:expr => $body:expr) => {
            if $operand.register() < registers.len() {
                let $name = register!($operand);
                $body
            } else {
                let $name = scalar!($operand);
                $body
            }
        };
    }
    // Replaces each vector of the accumulator, seen as the given type, with an expression of it and of other windows.
    macro_rules! each {
        ($ty:ident: $x:ident $(, $other:ident $(= $window:expr)?)* => $value:expr) => {{
            $($(let $other = $window;)?)*
            for i in 0..RESIDENT {
                let $x: Vector<S, $ty> = acc[i].bitcast();
                $(let $other: Vector<S, $ty> = $other[i].bitcast();)*
                acc[i] = $value.to_bits();
            }
        }};
    }
    // The steps that also come in pairs.
    macro_rules! common {
        ($($op:ident($($operand:expr)?)),+) => {{ $(common!(@ $op $($operand)?);)+ }};
        (@ Load $a:expr) => { acc = load_window(simd, &registers[$a.register()]) };
        (@ Square) => { each!(f32: x => x * x) };
        (@ Add $a:expr) => { each!(f32: x, y = register!($a) => x + y) };
        (@ Sub $a:expr) => { each!(f32: x, y = register!($a) => x - y) };
        (@ Mul $a:expr) => { each!(f32: x, y = register!($a) => x * y) };
        (@ AddScalar $a:expr) => { each!(f32: x, y = scalar!($a) => x + y) };
        (@ SubScalar $a:expr) => { each!(f32: x, y = scalar!($a) => x - y) };
        (@ MulScalar $a:expr) => { each!(f32: x, y = scalar!($a) => x * y) };
    }

    for step in steps {
        macro_rules! binary {
            ($ty:ident: $x:ident, $y:ident => $value:expr) => { with!($y = step.a => each!($ty: $x, $y => $value)) };
        }
        macro_rules! compare {
            ($ty:ident: $x:ident, $y:ident => $mask:expr) => { binary!($ty: $x, $y => $mask.select(ones, zeros)) };
        }

        match step.op {
            Op::Keep => {}
            Op::Load => common!(Load(step.a)),
            Op::LoadScalar => acc = scalar!(step.a),
            Op::Square => common!(Square()),
            Op::Add => common!(Add(step.a)),
            Op::Sub => common!(Sub(step.a)),
            Op::Mul => common!(Mul(step.a)),
            Op::AddScalar => common!(AddScalar(step.a)),
            Op::SubScalar => common!(SubScalar(step.a)),
            Op::MulScalar => common!(MulScalar(step.a)),
            Op::LoadThenSquare => common!(Load(step.a), Square()),
            Op::LoadThenAdd => common!(Load(step.a), Add(step.b)),
            Op::LoadThenSub => common!(Load(step.a), Sub(step.b)),
            Op::LoadThenMul => common!(Load(step.a), Mul(step.b)),
            Op::LoadThenAddScalar => common!(Load(step.a), AddScalar(step.b)),
            Op::LoadThenSubScalar => common!(Load(step.a), SubScalar(step.b)),
            Op::LoadThenMulScalar => common!(Load(step.a), MulScalar(step.b)),
            Op::MulThenAdd => common!(Mul(step.a), Add(step.b)),
            Op::MulScalarThenAdd => common!(MulScalar(step.a), Add(step.b)),
            Op::MulScalarThenAddScalar => common!(MulScalar(step.a), AddScalar(step.b)),
            Op::AddScalarThenMulScalar => common!(AddScalar(step.a), MulScalar(step.b)),
            Op::SubScalarThenMulScalar => common!(SubScalar(step.a), MulScalar(step.b)),
            Op::AddSquare => each!(f32: x, a = load_window(simd, &registers[step.a.register()]) => x + a * a),
            Op::AddProduct => each!(f32: x, a = register!(step.a), b = register!(step.b) => x + a * b),
            Op::SubProduct => each!(f32: x, a = register!(step.a), b = register!(step.b) => x - a * b),
            Op::AddScaled => each!(f32: x, a = register!(step.a), b = scalar!(step.b) => x + a * b),
            Op::SubScaled => each!(f32: x, a = register!(step.a), b = scalar!(step.b) => x - a * b),
            Op::Neg => each!(f32: x => -x),
            Op::Abs => each!(f32: x => x.abs()),
            Op::Saturate => each!(f32: x => saturate(x)),
            Op::Floor => each!(f32: x => x.floor()),
            Op::Fraction => each!(f32: x => x - x.floor()),
            Op::Ceil => each!(f32: x => x.ceil()),
            Op::Trunc => each!(f32: x => x.trunc()),
            Op::Round => each!(f32: x => x.round_ties_even()),
            Op::Sqrt => each!(f32: x => x.sqrt()),
            Op::InverseSqrt => each!(f32: x => x.sqrt().recip()),
            Op::Exp2 | Op::Log2 | Op::Pow => {
                if step.op != Op::Exp2 {
                    each!(f32: x => map(x, math::log2));
                }
                if step.op == Op::Pow {
                    binary!(f32: x, y => x * y);
                }
                if step.op != Op::Log2 {
                    each!(f32: x => map(x, math::exp2));
                }
            }
            Op::FloatToSigned => each!(f32: x => float_to_signed(x)),
            Op::SignedToFloat => each!(i32: x => x.to_float()),
            Op::Not => each!(u32: x => !x),
            Op::SubSwapped => binary!(f32: x, y => y - x),
            Op::Div => binary!(f32: x, y => x / y),
            Op::DivSwapped => binary!(f32: x, y => y / x),
            Op::Min if is_number(step.a) => each!(f32: x, y = scalar!(step.a) => x.min(y)),
            Op::Max if is_number(step.a) => each!(f32: x, y = scalar!(step.a) => x.max(y)),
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
            Op::Select => with!(a = step.a => with!(b = step.b => each!(u32: x, a, b => x.simd_eq(0).select(b, a)))),
            Op::Assign => assign(simd, &acc, step, registers, lanes),
            Op::Test => lanes.passed = true_lanes(&acc),
            Op::BreakIf => lanes.active &= !true_lanes(&acc),
            Op::BreakUnless => lanes.active &= true_lanes(&acc),
        }
        if let Some(register) = registers.get_mut(step.store.register()) {
            store_window(&acc, register);
        }
    }
}

#[inline(always)]
fn assign<S: Simd>(simd: S, values: &Window<S>, step: &Step, registers: &mut [Shifted], lanes: &Activity) {
    let variable = step.a.register();
    if step.b.register() < registers.len() {
        let old = load_window(simd, &registers[variable]);
        store_window(&old, &mut registers[step.b.register()]);
    }
    if lanes.active == lanes.present {
        return store_window(values, &mut registers[variable]);
    }
    let mut merged = load_window(simd, &registers[variable]);
    for (i, merged) in merged.iter_mut().enumerate() {
        *merged = Mask::from_bits(simd, (lanes.active >> (i * WIDTH)) as u16).select(values[i], *merged);
    }
    store_window(&merged, &mut registers[variable]);
}
