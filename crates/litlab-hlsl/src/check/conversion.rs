//! Which types turn into which, and how willingly.

use litlab_source::Code;

use super::Checker;
use super::report::failed;
use crate::{Expr, ExprKind, Numeric, ObjectKind, Scalar, Shape, Type};

/// Whether a value converts without a cast.
pub(super) fn is_implicit(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Numeric(from), Type::Numeric(to)) => shape_converts(from.shape, to.shape),
        (Type::Error, _) | (_, Type::Error) => true,
        _ if from == to => true,
        (Type::Object(from), Type::Object(to)) => samplers_match(from.kind, to.kind),
        (Type::Struct(from), Type::Struct(to)) if from.lineage().any(|base| base == &**to) => true,
        (Type::Struct(_) | Type::Array(..), Type::Struct(_) | Type::Array(..)) => {
            from.components() == to.components() && from.scalars() == to.scalars()
        }
        _ => false,
    }
}

fn samplers_match(a: ObjectKind, b: ObjectKind) -> bool {
    use ObjectKind::{Sampler, SamplerState};
    matches!((a, b), (SamplerState, Sampler(_)) | (Sampler(_), SamplerState))
}

fn shape_converts(from: Shape, to: Shape) -> bool {
    let (have, need) = (from.components(), to.components());
    match (from, to) {
        _ if have == 1 || need == 1 => true,
        (Shape::Matrix(rows, columns), Shape::Matrix(to_rows, to_columns)) => rows >= to_rows && columns >= to_columns,
        (Shape::Vector(_) | Shape::Matrix(1, _) | Shape::Matrix(_, 1), Shape::Vector(_) | Shape::Matrix(1, _)) => {
            have >= need
        }
        _ => have == need,
    }
}

/// Whether a value converts with a cast.
pub(super) fn is_explicit(from: &Type, to: &Type) -> bool {
    let (have, need) = (from.components(), to.components());
    match (from, to) {
        _ if is_implicit(from, to) => true,
        (_, Type::Void) => true,
        (Type::Numeric(_), Type::Numeric(_)) | (Type::Void | Type::Object(_), _) | (_, Type::Object(_)) => false,
        (Type::Numeric(_), _) if have == 1 => true,
        (Type::Numeric(Numeric { shape: Shape::Matrix(2.., 2..), .. }), _)
        | (_, Type::Numeric(Numeric { shape: Shape::Matrix(2.., _), .. })) => have == need,
        _ => have >= need && from.scalars().iter().zip(to.scalars()).all(|(from, to)| from.is_some() == to.is_some()),
    }
}

/// What passing an argument loses or changes, as counts that compare from the worst kind of change to the mildest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub truncations: u32,
    class_changes: u32,
    narrowings: u32,
    promotions: u32,
    spreads: u32,
    /// Decides between `half` and `float` for an integer.
    imprecisions: u32,
}

impl Cost {
    pub fn add(&mut self, from: &Type, to: &Type) {
        let (Type::Numeric(from), Type::Numeric(to)) = (from, to) else {
            self.class_changes += u32::from(from != to);
            return;
        };
        self.truncations += u32::from(from.shape.components() > to.shape.components());
        self.spreads += u32::from(from.shape.components() < to.shape.components());
        use Scalar::*;
        match (from.scalar, to.scalar) {
            (from, to) if from.concrete() == to => {}
            (LiteralInt, Uint) => {}
            (from, to) if (from.is_float(), from.is_integer()) != (to.is_float(), to.is_integer()) => {
                self.class_changes += 1;
                self.imprecisions += u32::from(to.is_float() && to != Float);
            }
            (Uint, Int) => self.promotions += 1,
            (from, to) if from < to => self.promotions += 1,
            _ => self.narrowings += 1,
        }
    }
}

/// The shape in which two operands meet.
pub(super) fn common_shape(a: Shape, b: Shape) -> Option<Shape> {
    let is_line = |shape| matches!(shape, Shape::Vector(_) | Shape::Matrix(1, _) | Shape::Matrix(_, 1));
    match (a, b) {
        (_, Shape::Scalar) => Some(a),
        _ if a.components() == 1 => Some(b),
        _ if b.components() == 1 => Some(a),
        (Shape::Matrix(..), Shape::Matrix(..)) if shape_converts(a, b) => Some(b),
        (Shape::Matrix(..), Shape::Matrix(..)) => shape_converts(b, a).then_some(a),
        _ if a.components() == b.components() => Some(a),
        _ if is_line(a) && is_line(b) => Some(if a.components() < b.components() { a } else { b }),
        _ => None,
    }
}

/// The scalar type in which two operands meet.
pub(super) fn common_scalar(a: Scalar, b: Scalar) -> Scalar {
    if matches!(a.min(b), Scalar::LiteralInt | Scalar::LiteralFloat) { a.max(b) } else { a.max(b).concrete() }
}

/// Wraps a value in an implicit conversion that is known to be allowed.
pub(super) fn converted(value: Expr, to: &Type) -> Expr {
    if value.ty == *to || value.ty.is_error() || to.is_error() {
        return value;
    }
    let span = value.span;
    let kind = match (&value.kind, value.ty.numeric(), to.numeric()) {
        (&ExprKind::Literal(bits), Some(from), Some(Numeric { scalar, shape: Shape::Scalar })) => match from.scalar {
            Scalar::LiteralFloat | Scalar::Float if scalar.is_float() => Some(ExprKind::Literal(bits)),
            Scalar::LiteralInt if scalar.is_integer() => Some(ExprKind::Literal(bits)),
            Scalar::LiteralInt if scalar.is_float() => Some(ExprKind::Literal((bits as i32 as f32).to_bits())),
            _ => None,
        },
        _ => None,
    };
    let kind = kind.unwrap_or_else(|| ExprKind::Convert { operand: Box::new(value), implicit: true });
    Expr { kind, ty: to.clone(), span }
}

impl Checker<'_> {
    /// Converts implicitly, or says why that cannot be.
    pub fn convert(&mut self, value: Expr, to: &Type) -> Expr {
        if is_implicit(&value.ty, to) {
            return converted(value, to);
        }
        let from = &value.ty;
        let message = match from {
            Type::Void => format!("this has no value, but a `{to}` is needed"),
            _ => format!("a `{from}` cannot become a `{to}`"),
        };
        let mut error = self.diagnostic(Code::TypeMismatch, value.span, message);
        if let (Some(Shape::Vector(have)), Some(Shape::Vector(need))) = (shape(from), shape(to)) {
            let padding = ["0", "0", "0", "1"][have.into()..need.into()].join(", ");
            error =
                error.with_help(format!("A vector never grows by itself. Give the rest, as in `{to}(v, {padding})`."));
        } else if is_explicit(from, to) {
            error = error.with_help(format!("If that is meant, write the cast `({to})`."));
        }
        self.report(error);
        failed(value.span, vec![value])
    }
}

fn shape(ty: &Type) -> Option<Shape> {
    ty.numeric().map(|numeric| numeric.shape)
}
