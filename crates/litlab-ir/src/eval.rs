//! The meaning of each operation, on bits. Constant folding and the CPU engine share it.

use crate::{BinaryOp, UnaryOp, math};

#[inline(always)]
pub fn mask(condition: bool) -> u32 {
    if condition { u32::MAX } else { 0 }
}

#[inline(always)]
fn min(x: f32, y: f32) -> f32 {
    if x < y || y.is_nan() { x } else { y }
}

#[inline(always)]
fn max(x: f32, y: f32) -> f32 {
    if x > y || y.is_nan() { x } else { y }
}

#[inline(always)]
pub fn unary(op: UnaryOp, a: u32) -> u32 {
    let x = f32::from_bits(a);
    match op {
        UnaryOp::Neg => (-x).to_bits(),
        UnaryOp::Abs => x.abs().to_bits(),
        UnaryOp::Saturate => min(max(x, 0.0), 1.0).to_bits(),
        UnaryOp::Floor => x.floor().to_bits(),
        UnaryOp::Ceil => x.ceil().to_bits(),
        UnaryOp::Trunc => x.trunc().to_bits(),
        UnaryOp::Round => x.round_ties_even().to_bits(),
        UnaryOp::Sqrt => x.sqrt().to_bits(),
        UnaryOp::InverseSqrt => (1.0 / x.sqrt()).to_bits(),
        UnaryOp::Exp2 => math::exp2(x).to_bits(),
        UnaryOp::Log2 => math::log2(x).to_bits(),
        UnaryOp::Sin => math::sin(x).to_bits(),
        UnaryOp::Cos => math::cos(x).to_bits(),
        UnaryOp::IsNan => mask(x.is_nan()),
        UnaryOp::FloatToSigned => x as i32 as u32,
        UnaryOp::FloatToUnsigned => x as u32,
        UnaryOp::SignedToFloat => (a as i32 as f32).to_bits(),
        UnaryOp::UnsignedToFloat => (a as f32).to_bits(),
        UnaryOp::FloatToBits | UnaryOp::BitsToFloat => a,
        UnaryOp::BitNot | UnaryOp::Not => !a,
        UnaryOp::CountBits => a.count_ones(),
        UnaryOp::ReverseBits => a.reverse_bits(),
        UnaryOp::LeadingZeros => a.leading_zeros(),
        UnaryOp::TrailingZeros => a.trailing_zeros(),
    }
}

#[inline(always)]
pub fn binary(op: BinaryOp, a: u32, b: u32) -> u32 {
    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    match op {
        BinaryOp::Add => (x + y).to_bits(),
        BinaryOp::Sub => (x - y).to_bits(),
        BinaryOp::Mul => (x * y).to_bits(),
        BinaryOp::Div => (x / y).to_bits(),
        BinaryOp::Min => min(x, y).to_bits(),
        BinaryOp::Max => max(x, y).to_bits(),
        BinaryOp::Pow => math::exp2(y * math::log2(x)).to_bits(),
        BinaryOp::Less => mask(x < y),
        BinaryOp::LessEqual => mask(x <= y),
        BinaryOp::Equal => mask(x == y),
        BinaryOp::NotEqual => mask(x != y),
        BinaryOp::IntAdd => a.wrapping_add(b),
        BinaryOp::IntSub => a.wrapping_sub(b),
        BinaryOp::IntMul => a.wrapping_mul(b),
        BinaryOp::SignedDiv | BinaryOp::SignedRem | BinaryOp::UnsignedDiv | BinaryOp::UnsignedRem if b == 0 => u32::MAX,
        BinaryOp::SignedDiv => (a as i32).wrapping_div(b as i32) as u32,
        BinaryOp::SignedRem => (a as i32).wrapping_rem(b as i32) as u32,
        BinaryOp::UnsignedDiv => a / b,
        BinaryOp::UnsignedRem => a % b,
        BinaryOp::BitAnd | BinaryOp::And => a & b,
        BinaryOp::BitOr | BinaryOp::Or => a | b,
        BinaryOp::BitXor | BinaryOp::Xor => a ^ b,
        BinaryOp::ShiftLeft => a.wrapping_shl(b),
        BinaryOp::SignedShiftRight => (a as i32).wrapping_shr(b) as u32,
        BinaryOp::UnsignedShiftRight => a.wrapping_shr(b),
        BinaryOp::IntEqual => mask(a == b),
        BinaryOp::SignedLess => mask((a as i32) < (b as i32)),
        BinaryOp::UnsignedLess => mask(a < b),
    }
}
