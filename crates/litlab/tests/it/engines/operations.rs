//! Every operation of the IR on awkward operands, against [`eval`].

use litlab_frame::{Pixels, TargetFormat};
use litlab_ir::{BinaryOp, Builder, NumberKind, Type, UnaryOp, Value, eval};

use super::sketch::{Engines, ONE_LEVEL, Sketch, cell, program};

const COUNT: usize = 16;
const INF: f32 = f32::INFINITY;
const FLOATS: [f32; COUNT] =
    [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.75, 3.0, 2147483648.0, -3e9, 5e9, INF, -INF, f32::NAN];
const INTS: [i32; COUNT] = [0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 255, 0x1234_5600, -0x1234_5600, i32::MAX, i32::MIN];

fn operands(ty: Type) -> [u32; COUNT] {
    match ty {
        Type::Int => INTS.map(|value| value as u32),
        Type::Bool => INTS.map(|value| eval::mask(value < 0)),
        _ => FLOATS.map(f32::to_bits),
    }
}

/// Shows a value's 32 bits as the four bytes of a pixel.
fn as_color(b: &mut Builder, value: Value) -> [Value; 4] {
    let bits = match b.stage().ty(value) {
        Type::Int => value,
        Type::Bool => {
            let (ones, zero) = (b.int(-1), b.int(0));
            b.select(value, ones, zero)
        }
        _ => b.unary(UnaryOp::FloatToBits, value),
    };
    [0, 8, 16, 24].map(|shift| {
        let (shift, mask, scale) = (b.int(shift), b.int(255), b.float(1.0 / 255.0));
        let shifted = b.binary(BinaryOp::UnsignedShiftRight, bits, shift);
        let byte = b.binary(BinaryOp::BitAnd, shifted, mask);
        let level = b.unary(UnaryOp::UnsignedToFloat, byte);
        b.binary(BinaryOp::Mul, level, scale)
    })
}

/// Applies an operation to each pair of operands, one pair to a pixel, and describes the results that are wrong.
/// `expected` gives `None` where GPUs may differ.
fn faults(
    engines: &mut Engines,
    (operand, result): (Type, Type),
    apply: impl FnOnce(&mut Builder, Value, Value) -> Value,
    expected: impl Fn(u32, u32) -> Option<u32>,
) -> Vec<String> {
    let kinds = [NumberKind::Float, NumberKind::Signed, NumberKind::Bool];
    let program = program(|b| {
        let kind = kinds.into_iter().find(|kind| kind.ty() == operand).unwrap();
        let table = b.declare_uniform("_Operands", kind, 1, 1, COUNT as u32);
        let [x, y] = [0, 1].map(|axis| {
            let index = cell(b, axis);
            b.uniform(table, index)
        });
        let value = apply(b, x, y);
        as_color(b, value)
    });
    let operands = operands(operand);
    let mut sketch = Sketch::new([COUNT as u32; 2], TargetFormat::Rgba8);
    sketch.draw(&program, &operands.map(f32::from_bits), &[]);
    let mut faults = Vec::new();
    for (engine, readback) in engines.draw(&sketch) {
        let Pixels::Bytes(pixels) = readback.pixels else { panic!("an 8-bit target reads back as bytes") };
        for (index, actual) in pixels.into_iter().map(u32::from_le_bytes).enumerate() {
            let (a, b) = (operands[index % COUNT], operands[index / COUNT]);
            if let Some(wanted) = expected(a, b).filter(|&wanted| !same(result, actual, wanted)) {
                let (a, b, actual, wanted) =
                    (show(operand, a), show(operand, b), show(result, actual), show(result, wanted));
                faults.push(format!("({a}, {b}) is {actual}, not {wanted}, on {engine}"));
            }
        }
    }
    faults
}

fn show(ty: Type, bits: u32) -> String {
    if ty == Type::Float { format!("{:?}", f32::from_bits(bits)) } else { (bits as i32).to_string() }
}

/// GPUs round quotients and transcendental functions in their own ways.
fn same(ty: Type, actual: u32, expected: u32) -> bool {
    let (x, y) = (f32::from_bits(actual), f32::from_bits(expected));
    let near = x == y || x.is_nan() && y.is_nan() || y.is_finite() && (x - y).abs() <= 1e-4 * y.abs().max(0.1);
    actual == expected || ty == Type::Float && near
}

#[test]
fn unary_operations_follow_the_ir() {
    use UnaryOp::*;
    let ops = [
        [Neg, Abs, Saturate, Floor, Ceil, Trunc, Round, Sqrt, InverseSqrt, Exp2, Log2, Sin, Cos].as_slice(),
        &[IsNan, FloatToSigned, FloatToUnsigned, SignedToFloat, UnsignedToFloat, FloatToBits],
        &[BitNot, CountBits, ReverseBits, LeadingZeros, TrailingZeros, Not],
    ];
    let mut engines = Engines::new();
    let mut wrong = Vec::new();
    for op in ops.concat() {
        let huge_angle = |a| matches!(op, Sin | Cos) && f32::from_bits(a).abs() > 100.0;
        let expected = |a, b| (b == 0 && !huge_angle(a)).then(|| eval::unary(op, a));
        let found = faults(&mut engines, op.signature(), |b, x, _| b.unary(op, x), expected);
        wrong.extend(found.iter().map(|fault| format!("{op:?}{fault}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn binary_operations_follow_the_ir() {
    use BinaryOp::*;
    let ops = [
        [Add, Sub, Mul, Div, Min, Max, Pow, Less, LessEqual, Equal, NotEqual].as_slice(),
        &[IntAdd, IntSub, IntMul, SignedDiv, SignedRem, UnsignedDiv, UnsignedRem, BitAnd, BitOr, BitXor],
        &[ShiftLeft, SignedShiftRight, UnsignedShiftRight, IntEqual, SignedLess, UnsignedLess, And, Or, Xor],
    ];
    let mut engines = Engines::new();
    let mut wrong = Vec::new();
    for op in ops.concat() {
        let found =
            faults(&mut engines, op.signature(), |b, x, y| b.binary(op, x, y), |a, b| Some(eval::binary(op, a, b)));
        wrong.extend(found.iter().map(|fault| format!("{op:?}{fault}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Shaders rely on these to get rid of NaN, and a driver's optimiser sees the constants.
#[test]
fn clamping_a_power_removes_nan() {
    let mut engines = Engines::new();
    for steps in [
        [(BinaryOp::Max, 0.0), (BinaryOp::Min, 1.0)].as_slice(),
        &[(BinaryOp::Min, 1.0), (BinaryOp::Max, 0.0)],
        &[(BinaryOp::Pow, 1.5), (BinaryOp::Max, 0.0)],
        &[(BinaryOp::Pow, 1.5), (BinaryOp::Min, 1.0)],
        &[(BinaryOp::Max, 0.0), (BinaryOp::Pow, 1.5)],
    ] {
        let apply = |b: &mut Builder, x, _| {
            steps.iter().fold(x, |value, &(op, constant)| {
                let constant = b.float(constant);
                b.binary(op, value, constant)
            })
        };
        let step = |bits, &(op, constant): &(BinaryOp, f32)| eval::binary(op, bits, constant.to_bits());
        let expected = |a, b| (b == 0).then(|| steps.iter().fold(a, step));
        let wrong = faults(&mut engines, (Type::Float, Type::Float), apply, expected);
        assert!(wrong.is_empty(), "{steps:?}: {}", wrong.join("\n"));
    }
}

#[test]
fn indices_out_of_range_read_zero_and_write_nothing() {
    let program = program(|b| {
        let (column, two) = (cell(b, 0), b.int(2));
        let index = b.binary(BinaryOp::IntSub, column, two);
        let tables = ["_Before", "_Table"].map(|name| b.declare_uniform(name, NumberKind::Float, 1, 1, 3));
        let (array, first, last, one) = (b.array(Type::Float, 3), b.int(0), b.int(2), b.float(1.0));
        let before = b.uniform(tables[0], first);
        b.store_element(array, index, before);
        let ends = [first, last].map(|end| b.load_element(array, end));
        [b.uniform(tables[1], index), b.load_element(array, index), b.binary(BinaryOp::Add, ends[0], ends[1]), one]
    });
    let mut sketch = Sketch::new([8, 1], TargetFormat::Rgba8);
    sketch.draw(&program, &[1.0, 1.0, 1.0, 0.2, 0.4, 0.6], &[]);
    Engines::new().expect(&sketch, ONE_LEVEL, |x, _| match x {
        2 => [0.2, 1.0, 1.0, 1.0],
        3 => [0.4, 1.0, 0.0, 1.0],
        4 => [0.6, 1.0, 1.0, 1.0],
        _ => [0.0, 0.0, 0.0, 1.0],
    });
}
