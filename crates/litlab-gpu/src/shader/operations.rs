//! The IR's arithmetic, with the results that [`litlab_ir::eval`] gives at the edges.

use litlab_ir::{BinaryOp, UnaryOp};
use wgpu::naga::ScalarKind::{Float, Sint, Uint};
use wgpu::naga::{BinaryOperator as Op, MathFunction as Math, UnaryOperator};

use super::function::{Expr, Function};

pub fn unary(code: &mut Function, op: UnaryOp, a: Expr) -> Expr {
    match op {
        UnaryOp::Neg => code.unary(UnaryOperator::Negate, a),
        UnaryOp::Abs => code.math(Math::Abs, a),
        UnaryOp::Saturate => saturate(code, a),
        UnaryOp::Floor => code.math(Math::Floor, a),
        UnaryOp::Ceil => code.math(Math::Ceil, a),
        UnaryOp::Trunc => code.math(Math::Trunc, a),
        UnaryOp::Round => code.math(Math::Round, a),
        UnaryOp::Sqrt => code.math(Math::Sqrt, a),
        UnaryOp::InverseSqrt => code.math(Math::InverseSqrt, a),
        UnaryOp::Exp2 => code.math(Math::Exp2, a),
        UnaryOp::Log2 => code.math(Math::Log2, a),
        UnaryOp::Sin => code.math(Math::Sin, a),
        UnaryOp::Cos => code.math(Math::Cos, a),
        UnaryOp::IsNan => is_nan(code, a),
        UnaryOp::FloatToSigned => {
            let signed = code.convert(a, Sint);
            let converted = code.bitcast(signed, Uint);
            saturate_conversion(code, a, converted, i32::MAX as u32)
        }
        UnaryOp::FloatToUnsigned => {
            let converted = code.convert(a, Uint);
            saturate_conversion(code, a, converted, u32::MAX)
        }
        UnaryOp::SignedToFloat => {
            let signed = code.bitcast(a, Sint);
            code.convert(signed, Float)
        }
        UnaryOp::UnsignedToFloat => code.convert(a, Float),
        UnaryOp::FloatToBits => code.bitcast(a, Uint),
        UnaryOp::BitsToFloat => code.bitcast(a, Float),
        UnaryOp::BitNot => code.unary(UnaryOperator::BitwiseNot, a),
        UnaryOp::CountBits => code.math(Math::CountOneBits, a),
        UnaryOp::ReverseBits => code.math(Math::ReverseBits, a),
        UnaryOp::LeadingZeros => code.math(Math::CountLeadingZeros, a),
        UnaryOp::TrailingZeros => code.math(Math::CountTrailingZeros, a),
        UnaryOp::Not => code.not(a),
    }
}

pub fn binary(code: &mut Function, op: BinaryOp, a: Expr, b: Expr) -> Expr {
    match op {
        BinaryOp::Add | BinaryOp::IntAdd => code.binary(a, Op::Add, b),
        BinaryOp::Sub | BinaryOp::IntSub => code.binary(a, Op::Subtract, b),
        BinaryOp::Mul | BinaryOp::IntMul => code.binary(a, Op::Multiply, b),
        BinaryOp::Div => code.binary(a, Op::Divide, b),
        BinaryOp::Min => extremum(code, Math::Min, a, b),
        BinaryOp::Max => extremum(code, Math::Max, a, b),
        BinaryOp::Pow => pow(code, a, b),
        BinaryOp::Less | BinaryOp::UnsignedLess => code.binary(a, Op::Less, b),
        BinaryOp::LessEqual => code.binary(a, Op::LessEqual, b),
        BinaryOp::Equal | BinaryOp::IntEqual => code.binary(a, Op::Equal, b),
        // naga's own `!=` is false for NaN on Vulkan.
        BinaryOp::NotEqual => {
            let equal = code.binary(a, Op::Equal, b);
            code.not(equal)
        }
        BinaryOp::SignedDiv | BinaryOp::SignedRem | BinaryOp::UnsignedDiv | BinaryOp::UnsignedRem => {
            divide(code, op, a, b)
        }
        BinaryOp::BitAnd => code.binary(a, Op::And, b),
        BinaryOp::BitOr => code.binary(a, Op::InclusiveOr, b),
        BinaryOp::BitXor => code.binary(a, Op::ExclusiveOr, b),
        BinaryOp::ShiftLeft => shift(code, a, Op::ShiftLeft, b),
        BinaryOp::UnsignedShiftRight => shift(code, a, Op::ShiftRight, b),
        BinaryOp::SignedShiftRight => {
            let signed = code.bitcast(a, Sint);
            let shifted = shift(code, signed, Op::ShiftRight, b);
            code.bitcast(shifted, Uint)
        }
        BinaryOp::SignedLess => signed(code, a, Op::Less, b),
        BinaryOp::And => code.binary(a, Op::LogicalAnd, b),
        BinaryOp::Or => code.binary(a, Op::LogicalOr, b),
        BinaryOp::Xor => code.binary(a, Op::NotEqual, b),
    }
}

/// A cheaper form than [`unary`]'s, for a driver with [`super::Driver::direct3d_floats`].
pub fn native_unary(code: &mut Function, op: UnaryOp, a: Expr) -> Option<Expr> {
    (op == UnaryOp::Saturate).then(|| code.math(Math::Saturate, a))
}

/// The same for [`binary`].
pub fn native_binary(code: &mut Function, op: BinaryOp, a: Expr, b: Expr) -> Option<Expr> {
    match op {
        // Not `Min`: NVIDIA turns `max(min(x, 1), 0)` into `saturate(x)`, which is 0 for NaN rather than 1.
        BinaryOp::Max => Some(code.math2(Math::Max, a, b)),
        BinaryOp::Pow => Some(pow_by_logarithm(code, a, b)),
        _ => None,
    }
}

/// On bits, where a compiler that assumes finite numbers cannot fold it away.
fn is_nan(code: &mut Function, x: Expr) -> Expr {
    let bits = code.bitcast(x, Uint);
    let magnitude = code.binary(bits, Op::And, u32::MAX >> 1);
    code.binary(magnitude, Op::Greater, f32::INFINITY.to_bits())
}

pub fn saturate(code: &mut Function, x: Expr) -> Expr {
    let (nan, clamped) = (is_nan(code, x), code.math(Math::Saturate, x));
    code.select(nan, 0.0, clamped)
}

/// Vulkan lets `min` and `max` pass a NaN on, and lavapipe does.
fn extremum(code: &mut Function, fun: Math, a: Expr, b: Expr) -> Expr {
    let (a_is_nan, b_is_nan, of_numbers) = (is_nan(code, a), is_nan(code, b), code.math2(fun, a, b));
    let unless_a_is_nan = code.select(b_is_nan, a, of_numbers);
    code.select(a_is_nan, b, unless_a_is_nan)
}

/// naga clamps to the last float below `max`, and leaves NaN open.
fn saturate_conversion(code: &mut Function, x: Expr, converted: Expr, max: u32) -> Expr {
    let too_large = code.binary(x, Op::GreaterEqual, max as f32);
    let saturated = code.select(too_large, max, converted);
    let nan = is_nan(code, x);
    code.select(nan, 0, saturated)
}

/// Drivers fold the formula into a `pow` of their own, which is defined only for a positive base.
fn pow(code: &mut Function, x: Expr, y: Expr) -> Expr {
    let (y_positive, y_negative) = (code.binary(y, Op::Greater, 0.0), code.binary(y, Op::Less, 0.0));
    let unless_y_positive = code.select(y_negative, f32::INFINITY, f32::NAN);
    let of_zero = code.select(y_positive, 0.0, unless_y_positive);
    let (x_positive, x_zero) = (code.binary(x, Op::Greater, 0.0), code.binary(x, Op::Equal, 0.0));
    let unless_x_positive = code.select(x_zero, of_zero, f32::NAN);
    let power = pow_by_logarithm(code, x, y);
    code.select(x_positive, power, unless_x_positive)
}

fn pow_by_logarithm(code: &mut Function, x: Expr, y: Expr) -> Expr {
    let logarithm = code.math(Math::Log2, x);
    let exponent = code.binary(y, Op::Multiply, logarithm);
    code.math(Math::Exp2, exponent)
}

fn signed(code: &mut Function, a: Expr, op: Op, b: Expr) -> Expr {
    let (a, b) = (code.bitcast(a, Sint), code.bitcast(b, Sint));
    code.binary(a, op, b)
}

fn shift(code: &mut Function, a: Expr, op: Op, count: Expr) -> Expr {
    let count = code.binary(count, Op::And, 31);
    code.binary(a, op, count)
}

/// naga itself makes the lowest `int` divided by -1 wrap.
fn divide(code: &mut Function, op: BinaryOp, a: Expr, b: Expr) -> Expr {
    let by_zero = code.binary(b, Op::Equal, 0);
    let divisor = code.select(by_zero, 1, b);
    let mut result = if matches!(op, BinaryOp::SignedDiv | BinaryOp::SignedRem) {
        let quotient = signed(code, a, Op::Divide, divisor);
        code.bitcast(quotient, Uint)
    } else {
        code.binary(a, Op::Divide, divisor)
    };
    if matches!(op, BinaryOp::SignedRem | BinaryOp::UnsignedRem) {
        let whole = code.binary(result, Op::Multiply, divisor);
        result = code.binary(a, Op::Subtract, whole);
    }
    code.select(by_zero, u32::MAX, result)
}
