//! Expressions.

use litlab_ir::{NumberKind, Type as IrType, eval};

use super::lane::{kind_of, kinds};
use super::place::Place;
use super::{Lowered, Lowerer, Values};
use crate::{BinaryOp, Callee, Expr, ExprKind, Fixity, Numeric, Shape, Type, UnaryOp};

/// For each component of a conversion's result, the operand's component that it comes from.
pub(super) fn picked_components(from: &Type, to: &Type) -> impl Iterator<Item = usize> + use<> {
    let spreads = from.components() == 1;
    let (from_width, to_width) = match (from, to) {
        (
            Type::Numeric(Numeric { shape: Shape::Matrix(_, from), .. }),
            Type::Numeric(Numeric { shape: Shape::Matrix(_, to), .. }),
        ) => (usize::from(*from), usize::from(*to)),
        _ => (1, 1),
    };
    (0..to.components() as usize).map(move |at| if spreads { 0 } else { at / to_width * from_width + at % to_width })
}

fn kind(ty: &Type) -> NumberKind {
    ty.numeric().map_or(NumberKind::Unsigned, |numeric| kind_of(numeric.scalar))
}

impl Lowerer<'_> {
    pub fn expr(&mut self, expr: &Expr) -> Lowered<Values> {
        self.descend(expr.span, expr.ty.components(), |lowerer| match &expr.kind {
            _ if expr.ty.is_error() => Err(lowerer.unchecked(expr.span)),
            ExprKind::Literal(bits) => Ok(lowerer.literal(*bits, &expr.ty)),
            ExprKind::Variable(_) | ExprKind::Field { .. } | ExprKind::Swizzle { .. } | ExprKind::Index { .. } => {
                lowerer.read(expr)
            }
            ExprKind::Convert { operand, .. } => {
                lowerer.expr(operand).map(|values| lowerer.convert(values, &operand.ty, &expr.ty))
            }
            ExprKind::Construct(parts) => lowerer.construct(parts, &expr.ty),
            ExprKind::Unary(op, operand) => lowerer.unary(*op, operand),
            ExprKind::Binary { op, left, right } => lowerer.binary(*op, left, right),
            ExprKind::Step { op, fixity, target } => lowerer.step(*op, *fixity, target),
            ExprKind::Assign { op, target, value } => lowerer.assign(*op, target, value),
            ExprKind::Conditional { condition, then, otherwise } => lowerer.conditional(condition, then, otherwise),
            ExprKind::Comma(first, second) => lowerer.expr(first).and_then(|_| lowerer.expr(second)),
            ExprKind::Call(call) => match call.callee {
                Callee::Function(id) => lowerer.call(id, call),
                Callee::Intrinsic(intrinsic) => lowerer.intrinsic(intrinsic, call, expr),
                Callee::Method(method) => lowerer.method(method, call, expr),
            },
            ExprKind::Error(_) => Err(lowerer.unchecked(expr.span)),
        })
    }

    fn literal(&mut self, bits: u32, ty: &Type) -> Values {
        let ty = kind(ty).ty();
        Values::from_elem(self.ir.constant(ty, if ty == IrType::Bool { eval::mask(bits != 0) } else { bits }), 1)
    }

    fn read(&mut self, expr: &Expr) -> Lowered<Values> {
        let place = self.place(expr)?;
        Ok(self.load(&place, &expr.ty))
    }

    pub fn convert(&mut self, values: Values, from: &Type, to: &Type) -> Values {
        if from == to {
            return values;
        }
        let from_kinds = kinds(from);
        let mut previous = None;
        let convert = |(at, kind): (usize, NumberKind)| match previous {
            Some((key, value)) if key == (at, kind) => value,
            _ => previous.insert(((at, kind), self.convert_scalar(values[at], from_kinds[at], kind))).1,
        };
        picked_components(from, to).zip(kinds(to)).map(convert).collect()
    }

    fn construct(&mut self, parts: &[Expr], ty: &Type) -> Lowered<Values> {
        let mut given = Vec::new();
        for part in parts {
            given.extend(self.expr(part)?.into_iter().zip(kinds(&part.ty)));
        }
        if given.is_empty() {
            return Ok(self.zeros(ty));
        }
        Ok(given.into_iter().zip(kinds(ty)).map(|((value, from), to)| self.convert_scalar(value, from, to)).collect())
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr) -> Lowered<Values> {
        let (values, kind) = (self.expr(operand)?, kind(&operand.ty));
        let apply = |value| {
            self.compute(kind, [value], |[x]| match op {
                UnaryOp::Plus => x,
                UnaryOp::Negate => -x,
                UnaryOp::Not | UnaryOp::BitNot => !x,
            })
        };
        Ok(values.into_iter().map(apply).collect())
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Lowered<Values> {
        let (a, b) = (self.expr(left)?, self.expr(right)?);
        Ok(self.operate(op, kind(&left.ty), a, b))
    }

    fn operate(&mut self, op: BinaryOp, kind: NumberKind, a: Values, b: Values) -> Values {
        a.into_iter().zip(b).map(|(a, b)| self.compute(kind, [a, b], |[a, b]| a.binary(op, b))).collect()
    }

    /// Where an assignment goes.
    pub fn target(&mut self, target: &Expr) -> Lowered<Place> {
        let place = self.place(target.behind_scalar_cast())?;
        if place.is_writable() { Ok(place) } else { Err(self.unsupported(target.span, "writing through this cast")) }
    }

    fn step(&mut self, op: BinaryOp, fixity: Fixity, target: &Expr) -> Lowered<Values> {
        let (place, kind) = (self.target(target)?, kind(&target.ty));
        let working = if kind == NumberKind::Bool { NumberKind::Signed } else { kind };
        let old = self.load(&place, &target.ty);
        let step =
            |&value| self.compute(kind, [value], |[x]| x.to(working).binary(op, x.to(working).number(1.0)).to(kind));
        let new: Values = old.iter().map(step).collect();
        self.write_back(target, &place, new.clone(), &target.ty);
        Ok(if fixity == Fixity::Postfix { old } else { new })
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &Expr, value: &Expr) -> Lowered<Values> {
        let mut values = self.expr(value)?;
        let place = self.target(target)?;
        if let Some(op) = op {
            let old = self.load(&place, &target.ty);
            let old = self.convert(old, &target.ty, &value.ty);
            values = self.operate(op, kind(&value.ty), old, values);
        }
        Ok(self.write_back(target, &place, values, &value.ty))
    }

    /// Converts values of type `from` for a target, stores them, and gives them back.
    pub fn write_back(&mut self, target: &Expr, place: &Place, values: Values, from: &Type) -> Values {
        let values = self.convert(values, from, &target.ty);
        let variable = target.behind_scalar_cast();
        let stored = self.convert(values.clone(), &target.ty, &variable.ty);
        self.store(place, &variable.ty, &stored);
        self.mark_target(variable, &stored);
        values
    }

    fn conditional(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Lowered<Values> {
        let (conditions, then, otherwise) = (self.expr(condition)?, self.expr(then)?, self.expr(otherwise)?);
        let sides = then.into_iter().zip(otherwise).zip(conditions.iter().cycle());
        Ok(sides.map(|((a, b), &condition)| if a == b { a } else { self.ir.select(condition, a, b) }).collect())
    }
}
