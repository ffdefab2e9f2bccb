//! One scalar with its number kind, on which Rust's operators emit IR. It lets formulas be written as formulas.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Shl, Shr, Sub};

use litlab_ir::{self as ir, BinaryOp as Op, Builder, NumberKind, UnaryOp, Value};

use super::{Lowerer, Values};
use crate::{BinaryOp, Scalar, Type};

pub(super) fn kind_of(scalar: Scalar) -> NumberKind {
    match scalar {
        Scalar::Bool => NumberKind::Bool,
        Scalar::Uint | Scalar::Min16Uint => NumberKind::Unsigned,
        _ if scalar.is_float() => NumberKind::Float,
        _ => NumberKind::Signed,
    }
}

/// The kind of each component of a type. An object's number is unsigned.
pub(super) fn kinds(ty: &Type) -> smallvec::SmallVec<[NumberKind; 16]> {
    match ty {
        Type::Numeric(numeric) => smallvec::smallvec![kind_of(numeric.scalar); numeric.shape.components().into()],
        _ => ty.scalars().into_iter().map(|scalar| scalar.map_or(NumberKind::Unsigned, kind_of)).collect(),
    }
}

/// A builder that several lanes can share.
pub(super) trait Emit {
    fn emit(&self, build: &dyn Fn(&mut Builder) -> Value) -> Value;
}

impl Emit for RefCell<&mut Builder> {
    fn emit(&self, build: &dyn Fn(&mut Builder) -> Value) -> Value {
        build(&mut self.borrow_mut())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    ir: &'a dyn Emit,
    pub value: Value,
    pub kind: NumberKind,
}

pub(super) fn lanes<'a>(ir: &'a dyn Emit, values: &[Value], ty: &Type) -> Vec<Lane<'a>> {
    values.iter().zip(kinds(ty)).map(|(&value, kind)| Lane { ir, value, kind }).collect()
}

impl Lowerer<'_> {
    /// Works a formula out on scalars of one kind.
    pub fn compute<const N: usize>(
        &mut self,
        kind: NumberKind,
        values: [Value; N],
        formula: impl for<'l> FnOnce([Lane<'l>; N]) -> Lane<'l>,
    ) -> Value {
        let ir = RefCell::new(&mut self.ir);
        formula(values.map(|value| Lane { ir: &ir, value, kind })).value
    }

    pub fn convert_scalar(&mut self, value: Value, from: NumberKind, to: NumberKind) -> Value {
        if from == to { value } else { self.compute(from, [value], |[x]| x.to(to)) }
    }

    pub fn zeros(&mut self, ty: &Type) -> Values {
        kinds(ty).into_iter().map(|kind| self.ir.constant(kind.ty(), 0)).collect()
    }
}

/// A lane, or a number that takes the kind of the lane that it meets.
pub(super) trait Operand<'a> {
    fn beside(self, other: Lane<'a>) -> Lane<'a>;
}

impl<'a> Operand<'a> for Lane<'a> {
    fn beside(self, _: Lane<'a>) -> Lane<'a> {
        self
    }
}

impl<'a> Operand<'a> for f32 {
    fn beside(self, other: Lane<'a>) -> Lane<'a> {
        other.number(self)
    }
}

impl<'a> Operand<'a> for u32 {
    fn beside(self, other: Lane<'a>) -> Lane<'a> {
        other.bits(other.kind, self)
    }
}

impl<'a> Lane<'a> {
    pub fn emit(self, kind: NumberKind, build: impl Fn(&mut Builder) -> Value) -> Self {
        Self { value: self.ir.emit(&build), kind, ..self }
    }

    pub fn bits(self, kind: NumberKind, bits: u32) -> Self {
        self.emit(kind, |ir| ir.constant(kind.ty(), bits))
    }

    /// A constant of this lane's kind.
    pub fn number(self, number: f32) -> Self {
        let bits = match self.kind {
            NumberKind::Float => number.to_bits(),
            NumberKind::Bool => ir::eval::mask(number != 0.0),
            _ => number as i32 as u32,
        };
        self.bits(self.kind, bits)
    }

    pub fn apply(self, op: UnaryOp) -> Self {
        let kind = match op.signature().1 {
            ty if ty == self.kind.ty() => self.kind,
            ir::Type::Int => NumberKind::Unsigned,
            ir::Type::Bool => NumberKind::Bool,
            _ => NumberKind::Float,
        };
        self.emit(kind, |ir| ir.unary(op, self.value))
    }

    /// The operation for floats, for signed and for unsigned integers.
    fn combine(self, ops: [Op; 3], other: impl Operand<'a>) -> Self {
        let other = other.beside(self);
        let op = match self.kind {
            NumberKind::Float => ops[0],
            NumberKind::Signed => ops[1],
            _ => ops[2],
        };
        let kind = if op.signature().1 == ir::Type::Bool { NumberKind::Bool } else { self.kind };
        self.emit(kind, |ir| ir.binary(op, self.value, other.value))
    }

    /// The same bits as another kind; neither is `Bool`.
    pub fn reinterpret(self, kind: NumberKind) -> Self {
        match (self.kind.ty(), kind.ty()) {
            (ir::Type::Float, ir::Type::Int) => Self { kind, ..self.apply(UnaryOp::FloatToBits) },
            (ir::Type::Int, ir::Type::Float) => self.apply(UnaryOp::BitsToFloat),
            _ => Self { kind, ..self },
        }
    }

    /// The same number as another kind.
    pub fn to(self, kind: NumberKind) -> Self {
        use NumberKind::*;
        let converted = match (self.kind, kind) {
            (Bool, Bool) | (Float, Float) | (Signed | Unsigned, Signed | Unsigned) => self,
            (_, Bool) => self.differs(0.0),
            (Bool, _) => self.choose(Self { kind, ..self }.number(1.0), 0.0),
            (Float, Signed) => self.apply(UnaryOp::FloatToSigned),
            (Float, Unsigned) => self.apply(UnaryOp::FloatToUnsigned),
            (Signed, Float) => self.apply(UnaryOp::SignedToFloat),
            (Unsigned, Float) => self.apply(UnaryOp::UnsignedToFloat),
        };
        Self { kind, ..converted }
    }

    /// `self ? then : otherwise`
    pub fn choose(self, then: Self, otherwise: impl Operand<'a>) -> Self {
        let otherwise = otherwise.beside(then);
        self.emit(then.kind, |ir| ir.select(self.value, then.value, otherwise.value))
    }

    pub fn less(self, other: impl Operand<'a>) -> Self {
        self.combine([Op::Less, Op::SignedLess, Op::UnsignedLess], other)
    }

    pub fn greater(self, other: impl Operand<'a>) -> Self {
        other.beside(self).less(self)
    }

    pub fn at_least(self, other: impl Operand<'a>) -> Self {
        let other = other.beside(self);
        if self.kind == NumberKind::Float { other.combine([Op::LessEqual; 3], self) } else { !self.less(other) }
    }

    pub fn equals(self, other: impl Operand<'a>) -> Self {
        self.combine([Op::Equal, Op::IntEqual, Op::IntEqual], other)
    }

    pub fn differs(self, other: impl Operand<'a>) -> Self {
        if self.kind == NumberKind::Float { self.combine([Op::NotEqual; 3], other) } else { !self.equals(other) }
    }

    pub fn min(self, other: impl Operand<'a>) -> Self {
        let other = other.beside(self);
        if self.kind == NumberKind::Float {
            self.combine([Op::Min; 3], other)
        } else {
            self.less(other).choose(self, other)
        }
    }

    pub fn max(self, other: impl Operand<'a>) -> Self {
        let other = other.beside(self);
        if self.kind == NumberKind::Float {
            self.combine([Op::Max; 3], other)
        } else {
            self.less(other).choose(other, self)
        }
    }

    pub fn abs(self) -> Self {
        match self.kind {
            NumberKind::Float => self.apply(UnaryOp::Abs),
            NumberKind::Signed => self.max(-self),
            _ => self,
        }
    }

    pub fn pow(self, exponent: Self) -> Self {
        self.combine([Op::Pow; 3], exponent)
    }

    pub fn frac(self) -> Self {
        self - self.apply(UnaryOp::Floor)
    }

    /// With the sign of the dividend.
    pub fn remainder(self, divisor: Self) -> Self {
        if self.kind != NumberKind::Float {
            return self.combine([Op::SignedRem, Op::SignedRem, Op::UnsignedRem], divisor);
        }
        let divisor = (self * divisor).at_least(0.0).choose(divisor, -divisor);
        (self / divisor).frac() * divisor
    }

    pub fn binary(self, op: BinaryOp, other: Self) -> Self {
        match op {
            BinaryOp::Add => self + other,
            BinaryOp::Sub => self - other,
            BinaryOp::Mul => self * other,
            BinaryOp::Div => self / other,
            BinaryOp::Rem => self.remainder(other),
            BinaryOp::ShiftLeft => self << other,
            BinaryOp::ShiftRight => self >> other,
            BinaryOp::Less => self.less(other),
            BinaryOp::Greater => self.greater(other),
            BinaryOp::LessEqual => other.at_least(self),
            BinaryOp::GreaterEqual => self.at_least(other),
            BinaryOp::Equal => self.equals(other),
            BinaryOp::NotEqual => self.differs(other),
            BinaryOp::BitAnd | BinaryOp::And => self & other,
            BinaryOp::BitOr | BinaryOp::Or => self | other,
            BinaryOp::BitXor => self.combine([Op::BitXor; 3], other),
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident |$lane:ident| $ops:expr,)*) => {$(
        impl<'a, T: Operand<'a>> $trait<T> for Lane<'a> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let $lane = self;
                self.combine($ops, other)
            }
        }
    )*};
}

operators! {
    Add add |_lane| [Op::Add, Op::IntAdd, Op::IntAdd],
    Sub sub |_lane| [Op::Sub, Op::IntSub, Op::IntSub],
    Mul mul |_lane| [Op::Mul, Op::IntMul, Op::IntMul],
    Div div |_lane| [Op::Div, Op::SignedDiv, Op::UnsignedDiv],
    Shl shl |_lane| [Op::ShiftLeft; 3],
    Shr shr |_lane| [Op::SignedShiftRight, Op::SignedShiftRight, Op::UnsignedShiftRight],
    BitAnd bitand |lane| [if lane.kind == NumberKind::Bool { Op::And } else { Op::BitAnd }; 3],
    BitOr bitor |lane| [if lane.kind == NumberKind::Bool { Op::Or } else { Op::BitOr }; 3],
}

impl Neg for Lane<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.kind == NumberKind::Float { self.apply(UnaryOp::Neg) } else { self.number(0.0) - self }
    }
}

impl Not for Lane<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.apply(if self.kind == NumberKind::Bool { UnaryOp::Not } else { UnaryOp::BitNot })
    }
}
