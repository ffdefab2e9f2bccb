//! Scalar types and the operations on them. [`crate::eval`] gives their exact meaning.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Float,
    /// 32 bits; the operation says whether they are signed.
    Int,
    /// As bits, false is 0 and true is all ones.
    Bool,
    /// The four floats of a [`crate::Inst::Sample`]. Only [`crate::Inst::Channel`] takes one.
    Texel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Neg,
    Abs,
    /// Clamps to 0..1; NaN becomes 0.
    Saturate,
    Floor,
    Ceil,
    Trunc,
    /// Halves go to the even neighbour.
    Round,
    Sqrt,
    /// `1 / sqrt(x)`, both exact.
    InverseSqrt,
    Exp2,
    Log2,
    Sin,
    Cos,
    IsNan,
    /// Truncates and saturates; NaN becomes 0.
    FloatToSigned,
    FloatToUnsigned,
    SignedToFloat,
    UnsignedToFloat,
    FloatToBits,
    BitsToFloat,
    BitNot,
    CountBits,
    ReverseBits,
    /// 32 for zero.
    LeadingZeros,
    TrailingZeros,
    Not,
}

impl UnaryOp {
    /// The operand's type and the result's.
    pub fn signature(self) -> (Type, Type) {
        use UnaryOp::*;
        match self {
            Neg | Abs | Saturate | Floor | Ceil | Trunc | Round | Sqrt | InverseSqrt | Exp2 | Log2 | Sin | Cos => {
                (Type::Float, Type::Float)
            }
            IsNan => (Type::Float, Type::Bool),
            FloatToSigned | FloatToUnsigned | FloatToBits => (Type::Float, Type::Int),
            SignedToFloat | UnsignedToFloat | BitsToFloat => (Type::Int, Type::Float),
            BitNot | CountBits | ReverseBits | LeadingZeros | TrailingZeros => (Type::Int, Type::Int),
            Not => (Type::Bool, Type::Bool),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    /// With one NaN operand, `Min` and `Max` give the other.
    Min,
    Max,
    /// `exp2(y * log2(x))`, so NaN for a negative base and for 0 to the 0.
    Pow,
    /// Comparisons with NaN are false, except `NotEqual`.
    Less,
    LessEqual,
    Equal,
    NotEqual,
    /// Integer arithmetic wraps.
    IntAdd,
    IntSub,
    IntMul,
    /// Division and remainder by zero give all ones.
    SignedDiv,
    SignedRem,
    UnsignedDiv,
    UnsignedRem,
    BitAnd,
    BitOr,
    BitXor,
    /// Shifts use the low five bits of the count.
    ShiftLeft,
    SignedShiftRight,
    UnsignedShiftRight,
    IntEqual,
    SignedLess,
    UnsignedLess,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    /// The type of both operands, and the result's.
    pub fn signature(self) -> (Type, Type) {
        use BinaryOp::*;
        match self {
            Add | Sub | Mul | Div | Min | Max | Pow => (Type::Float, Type::Float),
            Less | LessEqual | Equal | NotEqual => (Type::Float, Type::Bool),
            IntAdd | IntSub | IntMul | SignedDiv | SignedRem | UnsignedDiv | UnsignedRem | BitAnd | BitOr | BitXor
            | ShiftLeft | SignedShiftRight | UnsignedShiftRight => (Type::Int, Type::Int),
            IntEqual | SignedLess | UnsignedLess => (Type::Int, Type::Bool),
            And | Or | Xor => (Type::Bool, Type::Bool),
        }
    }
}

/// A difference within the 2x2 quad: right minus left, or the later row minus the earlier. A coarse one is the
/// top-left pixel's for the whole quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Derivative {
    CoarseX,
    CoarseY,
    FineX,
    FineY,
}
