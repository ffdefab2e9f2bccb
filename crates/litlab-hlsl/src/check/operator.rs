//! Operators and assignment.

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::conversion::{common_scalar, common_shape, converted, is_implicit};
use super::report::failed;
use crate::{BinaryOp, Expr, ExprKind, Fixity, Numeric, Scalar, Shape, Type, UnaryOp};

/// Arithmetic on booleans is done in integers.
pub(super) fn promoted(scalar: Scalar) -> Scalar {
    scalar.max(Scalar::LiteralInt)
}

/// The type that an operator works in, or why there is none.
fn operand_type(op: BinaryOp, left: &Type, right: &Type) -> Result<Numeric, String> {
    use BinaryOp::*;
    let mismatch = || format!("`{}` cannot combine a `{left}` with a `{right}`", op.text());
    let (a, b) = left.numeric().zip(right.numeric()).ok_or_else(mismatch)?;
    let shape = common_shape(a.shape, b.shape).ok_or_else(mismatch)?;
    let common = common_scalar(a.scalar, b.scalar);
    let scalar = match op {
        And | Or => Scalar::Bool,
        BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight if common.is_float() => {
            return Err(format!("`{}` needs integers, but this has a `{left}` and a `{right}`", op.text()));
        }
        ShiftLeft | ShiftRight => promoted(a.scalar),
        _ => promoted(common),
    };
    Ok(Numeric { scalar, shape })
}

impl Checker<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> Expr {
        let operand = self.expr(operand);
        let ty: Type = match operand.ty.numeric() {
            Some(numeric) if op == UnaryOp::Not => numeric.with_scalar(Scalar::Bool).into(),
            Some(numeric) if op != UnaryOp::BitNot || !numeric.scalar.is_float() => {
                numeric.with_scalar(promoted(numeric.scalar)).into()
            }
            _ => {
                let message = format!("this operator cannot take a `{}`", operand.ty);
                return self.fail(Code::TypeMismatch, span, message, vec![operand]);
            }
        };
        // The lowest `int` is written as the negation of a number that only fits a `uint`.
        if let (UnaryOp::Negate, ExprKind::Literal(bits @ 0x8000_0000)) = (op, &operand.kind)
            && ty == Scalar::Uint.into()
        {
            return Expr { kind: ExprKind::Literal(*bits), ty: Scalar::LiteralInt.into(), span };
        }
        Expr { kind: ExprKind::Unary(op, Box::new(converted(operand, &ty))), ty, span }
    }

    pub fn step(&mut self, op: BinaryOp, fixity: Fixity, target: &ast::Expr, span: Span) -> Expr {
        let target = self.expr(target);
        if target.ty.numeric().is_none() {
            let message = format!("a `{}` cannot be counted up or down", target.ty);
            return self.fail(Code::TypeMismatch, span, message, vec![target]);
        }
        self.write_to(&target);
        Expr { ty: target.ty.clone(), kind: ExprKind::Step { op, fixity, target: Box::new(target) }, span }
    }

    pub fn binary(&mut self, op: BinaryOp, [left, right]: &[ast::Expr; 2], span: Span) -> Expr {
        let (left, right) = (self.expr(left), self.expr(right));
        let operands = match operand_type(op, &left.ty, &right.ty) {
            Ok(operands) => operands,
            Err(message) => return self.mismatched(op, message, [left, right], span),
        };
        let ty = if op.is_comparison() { operands.with_scalar(Scalar::Bool) } else { operands };
        let [left, right] = [left, right].map(|operand| Box::new(converted(operand, &operands.into())));
        Expr { kind: ExprKind::Binary { op, left, right }, ty: ty.into(), span }
    }

    fn mismatched(&mut self, op: BinaryOp, message: String, operands: [Expr; 2], span: Span) -> Expr {
        let shapes = operands.each_ref().map(|operand| operand.ty.numeric().map(|numeric| numeric.shape));
        let help = match (op, shapes) {
            (BinaryOp::Mul, [Some(_), Some(_)]) => {
                "`*` works component by component. The matrix product is `mul(a, b)`."
            }
            (BinaryOp::BitXor, [Some(_), Some(_)]) => "`^` is the exclusive or of bits. A power is `pow(a, b)`.",
            _ => return self.fail(Code::TypeMismatch, span, message, operands.into()),
        };
        self.report(self.diagnostic(Code::TypeMismatch, span, message).with_help(help));
        failed(span, operands.into())
    }

    pub fn assign(&mut self, op: Option<BinaryOp>, [target, value]: &[ast::Expr; 2], span: Span) -> Expr {
        let (target, value) = (self.expr(target), self.expr(value));
        self.write_to(&target);
        let value = match op.map(|op| (op, operand_type(op, &target.ty, &value.ty))) {
            None => self.convert(value, &target.ty),
            Some((op, Err(message))) => return self.mismatched(op, message, [target, value], span),
            Some((_, Ok(operands))) if is_implicit(&operands.into(), &target.ty) => converted(value, &operands.into()),
            Some(_) => self.convert(value, &target.ty),
        };
        Expr {
            ty: target.ty.clone(),
            kind: ExprKind::Assign { op, target: Box::new(target), value: Box::new(value) },
            span,
        }
    }

    pub fn conditional(&mut self, [condition, then, otherwise]: &[ast::Expr; 3], span: Span) -> Expr {
        let condition = self.expr(condition);
        let outer = std::mem::replace(&mut self.context.conditional, true);
        let (then, otherwise) = (self.expr(then), self.expr(otherwise));
        self.context.conditional = outer;
        let Some((shape, ty)) = conditional_types(&condition.ty, &then.ty, &otherwise.ty) else {
            let message =
                format!("a `{}` cannot choose between a `{}` and a `{}`", condition.ty, then.ty, otherwise.ty);
            return self.fail(Code::TypeMismatch, span, message, vec![condition, then, otherwise]);
        };
        let condition = Box::new(converted(condition, &Numeric { scalar: Scalar::Bool, shape }.into()));
        let [then, otherwise] = [then, otherwise].map(|side| Box::new(converted(side, &ty)));
        Expr { kind: ExprKind::Conditional { condition, then, otherwise }, ty, span }
    }
}

/// The shape of the condition of `?:`, and the type of its result.
fn conditional_types(condition: &Type, then: &Type, otherwise: &Type) -> Option<(Shape, Type)> {
    let condition = condition.numeric()?.shape;
    let (Type::Numeric(a), Type::Numeric(b)) = (then, otherwise) else {
        let chooses = then == otherwise && !then.is_error() && condition.components() == 1;
        return chooses.then(|| (Shape::Scalar, then.clone()));
    };
    let (scalar, sides) = (common_scalar(a.scalar, b.scalar), common_shape(a.shape, b.shape)?);
    let (condition, shape) = match condition.components() {
        1 => (Shape::Scalar, sides),
        _ if sides.components() == 1 => (condition, condition),
        _ if condition.size() == sides.size() => (sides, sides),
        _ => return None,
    };
    Some((condition, Numeric { scalar, shape }.into()))
}
